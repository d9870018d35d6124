#include "widgets/paint/picture/sheet.h"

#include "model/base/text.h"

#define MAX_PARAGRAPH_CHARACTERS 2000

void
ls_sheet_write (LsSheet *self, LsParagraph paragraph, const char *text)
{
  const LsPainting *painting = &self->painting;
  g_autoptr (PangoLayout) layout = ls_lettering_new_layout (painting->lettering, paragraph.style);
  g_autoptr (PangoFontDescription) font =
      pango_font_description_copy (pango_layout_get_font_description (layout));
  g_autofree char *line =
      ls_text_dup_line (ls_lettering_rewrite (painting->lettering, text), MAX_PARAGRAPH_CHARACTERS);
  int x_px = LS_SHEET_MARGIN_PX + paragraph.indent_px;
  int height_px;

  if (paragraph.size_px > 0)
    pango_font_description_set_absolute_size (font, paragraph.size_px * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_width (
      layout,
      MAX (self->width_px - x_px - LS_SHEET_MARGIN_PX - paragraph.reserved_px, 1) * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_height (layout, -paragraph.max_lines);
  pango_layout_set_text (layout, line, -1);
  pango_layout_get_pixel_size (layout, NULL, &height_px);
  ls_painting_set_color (painting, paragraph.color, 1);
  cairo_move_to (painting->cr, x_px, self->y_px);
  pango_cairo_show_layout (painting->cr, layout);
  cairo_new_path (painting->cr);
  self->y_px += height_px;
}

void
ls_sheet_add_rule (LsSheet *self)
{
  ls_painting_fill (&self->painting, self->painting.theme->border, 0, self->y_px++, self->width_px,
                    1);
}

double
ls_sheet_add_bar (LsSheet *self, double x_px, const char *title, const char *note)
{
  const LsPainting *painting = &self->painting;
  double middle_px = self->y_px + LS_SHEET_BAR_PX / 2.0;
  double right_px = self->width_px - LS_SHEET_MARGIN_PX;

  ls_painting_fill (painting, painting->theme->group_background, 0, self->y_px, self->width_px,
                    LS_SHEET_BAR_PX);
  ls_painting_fill (painting, painting->theme->border, 0, self->y_px, self->width_px, 1);
  x_px += ls_painting_write (painting, LS_TEXT_BOLD, painting->theme->text, title, x_px, middle_px,
                             right_px - x_px)
          + LS_SHEET_MARGIN_PX;
  if (note != NULL)
    x_px += ls_painting_write (painting, LS_TEXT_SMALL, painting->theme->muted_text, note, x_px,
                               middle_px, right_px - x_px);
  self->y_px += LS_SHEET_BAR_PX;
  return self->bar_end_px = x_px;
}

void
ls_sheet_write_extent (const LsSheet *self, const char *text)
{
  double right_px = self->width_px - LS_SHEET_MARGIN_PX;

  ls_painting_write_aside (&self->painting, self->painting.theme->muted_text, text, right_px,
                           self->y_px - LS_SHEET_BAR_PX / 2.0,
                           right_px - self->bar_end_px - LS_SHEET_MARGIN_PX);
}
