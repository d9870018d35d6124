#include "widgets/paint/painting.h"

#include <string.h>

void
ls_painting_set_color (const LsPainting *self, LsColor color, double opacity)
{
  cairo_set_source_rgba (self->cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, opacity);
}

void
ls_painting_fill (const LsPainting *self, LsColor color, double x_px, double y_px, double width_px,
                  double height_px)
{
  ls_painting_set_color (self, color, 1);
  cairo_rectangle (self->cr, x_px, y_px, width_px, height_px);
  cairo_fill (self->cr);
}

void
ls_painting_copy_line (const LsPainting *self, const LsColor *line, int top_device_px,
                       int bottom_device_px)
{
  gsize stride = (gsize) cairo_image_surface_get_stride (self->surface);
  guint8 *pixels = cairo_image_surface_get_data (self->surface)
                   + sizeof *line * (gsize) (self->scene->header_width_px * self->scale);
  int bottom = MIN (bottom_device_px, self->bottom_px * self->scale);

  for (int y = MAX (top_device_px, self->top_px * self->scale); y < bottom; y++)
    memcpy (pixels + stride * (gsize) y, line, sizeof *line * self->cells.width_px);
}

double
ls_painting_write (const LsPainting *self, LsTextStyle style, LsColor color, const char *text,
                   double x_px, double middle_y_px, double width_px)
{
  ls_painting_set_color (self, color, 1);
  return ls_lettering_draw (self->lettering, self->cr, style, text, x_px, middle_y_px, width_px);
}

double
ls_painting_write_aside (const LsPainting *self, LsColor color, const char *text, double right_px,
                         double middle_y_px, double width_px)
{
  double needed_px = ls_lettering_measure (self->lettering, LS_TEXT_SMALL, text, width_px);

  return needed_px <= width_px ? ls_painting_write (
             self, LS_TEXT_SMALL, color, text, right_px - needed_px, middle_y_px, needed_px + 1)
                               : 0;
}
