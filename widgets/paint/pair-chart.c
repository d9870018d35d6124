#include "widgets/paint/pair-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP_PX 6
#define SWATCH_PX 10
#define TICK_PX 3
#define SOLID_OPACITY 0.55
#define OUTLINE_PX 1.5

/* A single outlier is often what the user looks for. */
#define MIN_STEP_PX 2

double
ls_chart_find_y (int height_px, double level)
{
  return LS_CHART_TOP_PX
         + round ((1 - CLAMP (level, 0, 1)) * ls_chart_find_inner_height (height_px));
}

void
ls_chart_set_color (const LsChart *self, LsColor color, double opacity)
{
  cairo_set_source_rgba (self->cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, opacity);
}

LsColor
ls_chart_get_side_color (const LsChart *self, LsSide side)
{
  return side == LS_SIDE_A ? self->theme->cpu : self->theme->gpu;
}

static void
paint_path (const LsChart *self, LsSide side, double line_px)
{
  ls_chart_set_color (self, ls_chart_get_side_color (self, side),
                      side == LS_SIDE_A ? SOLID_OPACITY : 1);
  cairo_set_line_width (self->cr, line_px);
  cairo_set_line_join (self->cr, CAIRO_LINE_JOIN_BEVEL);
  if (side == LS_SIDE_A)
    cairo_fill (self->cr);
  else
    cairo_stroke (self->cr);
}

static double
write_heading (const LsChart *self, LsTextStyle style, const char *text, double x_px)
{
  ls_chart_set_color (self, self->theme->text, 1);
  return x_px
         + ceil (ls_lettering_draw (self->lettering, self->cr, style, text, x_px,
                                    LS_CHART_HEADING_Y_PX, self->width_px - x_px));
}

double
ls_chart_paint_heading (const LsChart *self, const char *title)
{
  double x_px;

  ls_chart_set_color (self, self->theme->background, 1);
  cairo_rectangle (self->cr, 0, 0, self->width_px, self->height_px);
  cairo_fill (self->cr);
  x_px = write_heading (self, LS_TEXT_BOLD, title, GAP_PX + 2);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      x_px += 2 * GAP_PX;
      cairo_rectangle (self->cr, x_px, LS_CHART_HEADING_Y_PX - SWATCH_PX / 2.0, SWATCH_PX,
                       SWATCH_PX);
      paint_path (self, side, OUTLINE_PX);
      x_px = write_heading (self, LS_TEXT_REGULAR, side == LS_SIDE_A ? _ ("A") : _ ("B"),
                            x_px + SWATCH_PX + 4);
    }
  return x_px + 2 * GAP_PX;
}

void
ls_chart_paint_level (const LsChart *self, double level, const char *label)
{
  double y_px = ls_chart_find_y (self->height_px, level);
  double room_px = LS_CHART_LEFT_PX - GAP_PX;
  double text_px = ceil (ls_lettering_measure (self->lettering, LS_TEXT_SMALL, label, room_px));

  ls_chart_set_color (self, level > 0 ? self->theme->border : self->theme->muted_text, 0.7);
  cairo_rectangle (self->cr, LS_CHART_LEFT_PX, y_px, ls_chart_find_inner_width (self->width_px), 1);
  cairo_fill (self->cr);
  ls_chart_set_color (self, self->theme->muted_text, 1);
  ls_lettering_draw (self->lettering, self->cr, LS_TEXT_SMALL, label, fmax (room_px - text_px, 0),
                     y_px, room_px + 1);
}

void
ls_chart_paint_tick (const LsChart *self, double x_px, const char *label, double *free_px)
{
  double base_px = ls_chart_find_y (self->height_px, 0);
  double text_px =
      ceil (ls_lettering_measure (self->lettering, LS_TEXT_SMALL, label, self->width_px));
  double start_px =
      fmin (round (LS_CHART_LEFT_PX + x_px - text_px / 2), self->width_px - text_px - 2);

  if (start_px < *free_px)
    return;
  ls_chart_set_color (self, self->theme->muted_text, 1);
  cairo_rectangle (self->cr, LS_CHART_LEFT_PX + floor (x_px), base_px + 1, 1, TICK_PX);
  cairo_fill (self->cr);
  ls_lettering_draw (self->lettering, self->cr, LS_TEXT_SMALL, label, start_px,
                     base_px + LS_CHART_BOTTOM_PX / 2.0 + 1, text_px + 1);
  *free_px = start_px + text_px + GAP_PX;
}

void
ls_chart_paint_steps (const LsChart *self, LsSide side, const double *levels, guint count)
{
  double step_px = (double) ls_chart_find_inner_width (self->width_px) / count;
  double base_px = ls_chart_find_y (self->height_px, 0);

  /* A line lies on the middle of its pixels, and a fill between them. */
  double shift_px = side == LS_SIDE_A ? 0 : 0.5;

  for (guint i = 0, end = 1; i < count; i = end++)
    {
      double y_px =
          fmin (ls_chart_find_y (self->height_px, levels[i]), base_px - MIN_STEP_PX) + shift_px;
      double left_px = LS_CHART_LEFT_PX + round (i * step_px) + shift_px;
      double right_px;

      while (end < count && levels[end] == levels[i])
        end++;
      right_px = LS_CHART_LEFT_PX + round (end * step_px) + shift_px;
      if (levels[i] < 0)
        continue;
      if (i == 0 || levels[i - 1] < 0)
        cairo_move_to (self->cr, left_px, base_px);
      cairo_line_to (self->cr, left_px, y_px);
      cairo_line_to (self->cr, right_px, y_px);
      if (end == count || levels[end] < 0)
        cairo_line_to (self->cr, right_px, base_px);
    }
  paint_path (self, side, step_px > 1 ? OUTLINE_PX : 1);
}
