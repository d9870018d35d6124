#include "widgets/paint/pair-image.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/paint/lane-pairs.h"
#include "widgets/paint/painter.h"
#include "widgets/paint/painting.h"

#define HEADLINE_FONT LS_DEFAULT_FONT_FAMILY " Bold 15px"
#define MAX_HEADLINE_LINES 3
#define LABEL_HEIGHT_PX 28
#define BADGE_SIZE_PX 20

/* Returns the height that it takes. */
static int
paint_headline (const LsPainting *sheet, const char *headline, int width_px)
{
  g_autoptr (PangoLayout) text = pango_cairo_create_layout (sheet->cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (HEADLINE_FONT);
  g_autofree char *line = ls_text_dup_line (headline, 0);
  int height_px;

  pango_layout_set_font_description (text, font);
  pango_layout_set_width (text, (width_px - 2 * LS_TEXT_MARGIN_PX) * PANGO_SCALE);
  pango_layout_set_wrap (text, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_height (text, -MAX_HEADLINE_LINES);
  pango_layout_set_ellipsize (text, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (text, line, -1);
  pango_layout_get_pixel_size (text, NULL, &height_px);
  ls_painting_set_color (sheet, sheet->theme->text, 1);
  cairo_move_to (sheet->cr, LS_TEXT_MARGIN_PX, LS_TEXT_MARGIN_PX);
  pango_cairo_show_layout (sheet->cr, text);
  return height_px + 2 * LS_TEXT_MARGIN_PX;
}

static char *
dup_note (const LsImagePair *pair, LsSide side)
{
  g_autofree char *duration = ls_format_duration (pair->sides[side].capture->duration_ns);
  g_autofree char *shift = ls_format_duration (ABS (pair->offset_ns));

  if (side == LS_SIDE_A || pair->offset_ns == 0)
    return g_steal_pointer (&duration);
  return g_strdup_printf (pair->offset_ns > 0 ? _ ("%s, shifted right by %s")
                                              : _ ("%s, shifted left by %s"),
                          duration, shift);
}

static void
paint_label (const LsPainting *sheet, const LsImagePair *pair, LsSide side, int y_px, int width_px)
{
  const LsTheme *theme = sheet->theme;
  const char *letter = side == LS_SIDE_A ? "A" : "B";
  g_autofree char *title = ls_text_dup_line (pair->sides[side].title, 0);
  g_autofree char *note = dup_note (pair, side);
  double middle_px = y_px + LABEL_HEIGHT_PX / 2.0;
  double letter_px = ls_lettering_measure (sheet->lettering, LS_TEXT_BOLD, letter, BADGE_SIZE_PX);
  double x_px = 2 * LS_TEXT_MARGIN_PX + BADGE_SIZE_PX;

  ls_painting_fill (sheet, theme->group_background, 0, y_px, width_px, LABEL_HEIGHT_PX);
  ls_painting_fill (sheet, theme->muted_text, 0, y_px, width_px, 1);
  ls_painting_fill (sheet, side == LS_SIDE_A ? theme->cpu : theme->gpu, LS_TEXT_MARGIN_PX,
                    middle_px - BADGE_SIZE_PX / 2.0, BADGE_SIZE_PX, BADGE_SIZE_PX);
  ls_painting_write (sheet, LS_TEXT_BOLD, theme->background, letter,
                     LS_TEXT_MARGIN_PX + (BADGE_SIZE_PX - letter_px) / 2, middle_px, BADGE_SIZE_PX);
  x_px += ls_painting_write (sheet, LS_TEXT_BOLD, theme->text, title, x_px, middle_px,
                             width_px - x_px - LS_TEXT_MARGIN_PX)
          + 2 * LS_TEXT_MARGIN_PX;
  ls_painting_write (sheet, LS_TEXT_SMALL, theme->muted_text, note, x_px, middle_px,
                     width_px - x_px - LS_TEXT_MARGIN_PX);
}

/* Of both captures, from the start of A. */
static LsRange
find_extent (const LsImagePair *pair)
{
  return (LsRange){ MIN (pair->offset_ns, 0),
                    MAX (pair->sides[LS_SIDE_A].capture->duration_ns,
                         pair->offset_ns + pair->sides[LS_SIDE_B].capture->duration_ns) };
}

/* The view and the overview reach beyond the capture of @side wherever the other one does. */
static void
set_scale (LsScene *scene, const LsImagePair *pair, LsSide side, LsRange range)
{
  LsRange extent = find_extent (pair);
  gint64 shift_ns = side == LS_SIDE_B ? pair->offset_ns : 0;
  gboolean is_all = range.start_ns == 0 && range.end_ns >= LS_RANGE_ALL.end_ns;
  gint64 start_ns = is_all ? extent.start_ns : MIN (range.start_ns, extent.end_ns);

  scene->viewport = ls_viewport_make (ls_range_length (extent), 1);
  ls_viewport_fit (
      &scene->viewport,
      (LsRange){ start_ns - extent.start_ns, MIN (range.end_ns, extent.end_ns) - extent.start_ns },
      0);
  scene->viewport.start_ns += extent.start_ns - shift_ns;
  scene->overview_extent = (LsRange){ extent.start_ns - shift_ns, extent.end_ns - shift_ns };
}

static void
paint_side (const LsPainting *sheet, LsScene scene, int y_px)
{
  cairo_surface_t *surface = ls_image_paint_still (scene);

  cairo_set_source_surface (sheet->cr, surface, 0, y_px);
  cairo_paint (sheet->cr);
  cairo_surface_destroy (surface);
}

static void
paint_sides (const LsPainting *sheet, const LsImagePair *pair, const LsImageOptions *options,
             int top_px)
{
  int height_px =
      MAX ((options->height_px - top_px) / LS_N_SIDES - LABEL_HEIGHT_PX, LS_LANES_TOP_PX);
  g_autoptr (LsLayout) a =
      ls_layout_new (pair->sides[LS_SIDE_A].capture, height_px - LS_LANES_TOP_PX);
  g_autoptr (LsLayout) b =
      ls_layout_new (pair->sides[LS_SIDE_B].capture, height_px - LS_LANES_TOP_PX);

  ls_layout_set_side (a, LS_SIDE_A);
  ls_layout_set_side (b, LS_SIDE_B);
  ls_layouts_line_up (a, b);
  for (LsSide side = LS_SIDE_A; side < LS_N_SIDES; side++)
    {
      int y_px = top_px + (int) side * (LABEL_HEIGHT_PX + height_px);
      LsScene scene = { .capture = pair->sides[side].capture,
                        .layout = side == LS_SIDE_A ? a : b,
                        .filtered = pair->sides[side].filtered,
                        .theme = sheet->theme };

      set_scale (&scene, pair, side, options->range);
      ls_scene_resize (&scene, options->width_px, height_px);
      paint_label (sheet, pair, side, y_px, options->width_px);
      paint_side (sheet, scene, y_px + LABEL_HEIGHT_PX);
    }
}

static cairo_surface_t *
render (gconstpointer data, const LsImageOptions *options)
{
  const LsImagePair *pair = data;
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, options->width_px, options->height_px);
  LsPainting sheet = { .theme = ls_theme_get (options->is_dark),
                       .cr = cairo_create (surface),
                       .lettering = ls_lettering_new (LS_DEFAULT_FONT_FAMILY) };

  ls_painting_fill (&sheet, sheet.theme->background, 0, 0, options->width_px, options->height_px);
  paint_sides (&sheet, pair, options, paint_headline (&sheet, pair->headline, options->width_px));
  ls_lettering_free (sheet.lettering);
  cairo_destroy (sheet.cr);
  return surface;
}

gboolean
ls_pair_image_save_png (const LsImagePair *pair, const LsImageOptions *options, const char *path,
                        GError **error)
{
  return ls_image_save_rendering (render, pair, options, path, error);
}
