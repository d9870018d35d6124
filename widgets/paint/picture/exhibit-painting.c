/* Paints a pane into a picture. */
#include <glib/gi18n.h>

#include "model/analysis/findings/finding.h"
#include "widgets/paint/flame.h"
#include "widgets/paint/frame-histogram.h"
#include "widgets/paint/frame-plot.h"
#include "widgets/paint/picture/sheet.h"

#define GAP_PX 6
#define KEY_WIDTH_PX 16
#define KEY_HEIGHT_PX 12
#define MIN_FLAME_BOX_PX 3
#define MAX_FINDINGS 3
#define MAX_FINDING_PX 96
#define PLOT_HEIGHT_PX 170
#define PLOT_SHARE 0.62

/* From the right edge, as far as there is room after @free_px. */
static void
paint_trend_keys (const LsSheet *sheet, gboolean is_time, double free_px)
{
  const LsPainting *painting = &sheet->painting;
  double middle_px = sheet->y_px - LS_SHEET_BAR_PX / 2.0;
  double right_px = sheet->width_px - LS_SHEET_MARGIN_PX;

  for (int i = LS_N_TREND_KEYS - 1; i >= 0; i--)
    {
      const LsTrendKey *key = &ls_trend_keys[i];
      double width_px = ls_painting_write_aside (
          painting, painting->theme->muted_text, _ (is_time ? key->title : key->title_for_counts),
          right_px, middle_px, right_px - free_px - KEY_WIDTH_PX - GAP_PX);

      if (width_px == 0)
        return;
      right_px = floor (right_px - width_px) - KEY_WIDTH_PX - GAP_PX / 2.0;
      ls_flame_paint_change (painting->cr, painting->theme, &key->example,
                             (cairo_rectangle_t){ right_px, middle_px - KEY_HEIGHT_PX / 2.0,
                                                  KEY_WIDTH_PX, KEY_HEIGHT_PX });
      right_px -= LS_SHEET_MARGIN_PX;
    }
}

/* Levels that have only slivers in view are not worth their height. */
static guint
find_useful_depth (const LsExhibit *self, int width_px)
{
  for (guint32 i = self->tree->n_nodes - 1; i > 0; i--)
    {
      const LsCallNode *node = &self->tree->nodes[i];
      double overlap = fmin ((double) (node->offset + node->total.value), self->start + self->span)
                       - fmax ((double) node->offset, self->start);

      if (overlap / self->span * width_px >= MIN_FLAME_BOX_PX)
        return node->depth;
    }
  return 1;
}

static void
paint_flame (const LsExhibit *self, LsSheet *sheet, int room_px)
{
  const LsPainting *painting = &sheet->painting;
  LsTreeSearch search = { self->tree, self->marks };
  int width_px = sheet->width_px - 2 * LS_SHEET_MARGIN_PX;
  int depth = (int) MIN (find_useful_depth (self, width_px), G_MAXINT / LS_FLAME_ROW_PX);
  int n_rows = MIN (depth, (room_px - 2 * GAP_PX) / LS_FLAME_ROW_PX);
  int first = MIN ((int) self->first_depth, depth - n_rows);
  LsFlame flame = { self->tree,
                    self->marks ? &search : NULL,
                    painting->theme,
                    width_px,
                    n_rows * LS_FLAME_ROW_PX,
                    first * LS_FLAME_ROW_PX,
                    self->start,
                    self->span,
                    self->selected_node,
                    .difference = self->difference };

  if (n_rows <= 0)
    return;
  if (n_rows < depth && self->difference == NULL)
    {
      g_autofree char *extent =
          g_strdup_printf (_ ("levels %d to %d of %d"), first + 1, first + n_rows, depth);

      ls_sheet_write_extent (sheet, extent);
    }
  cairo_save (painting->cr);
  cairo_translate (painting->cr, LS_SHEET_MARGIN_PX, sheet->y_px + GAP_PX);
  cairo_rectangle (painting->cr, 0, 0, flame.width_px, flame.height_px);
  cairo_clip (painting->cr);
  ls_flame_paint (&flame, painting->cr, painting->lettering);
  cairo_restore (painting->cr);
  sheet->y_px += flame.height_px + 2 * GAP_PX;
}

static void
paint_findings (const GArray *findings, LsSheet *sheet, int room_px)
{
  const LsTheme *theme = sheet->painting.theme;
  int end_px = sheet->y_px + room_px;

  for (guint i = 0;
       i < MIN (findings->len, MAX_FINDINGS) && (i == 0 || sheet->y_px + MAX_FINDING_PX <= end_px);
       i++)
    {
      const LsFinding *finding = &g_array_index (findings, LsFinding, i);
      g_autofree char *advice = g_strdup_printf (_ ("Next: %s"), finding->next_step);

      sheet->y_px += GAP_PX;
      ls_sheet_write (sheet, (LsParagraph){ LS_TEXT_BOLD, theme->text, 1 }, finding->title);
      ls_sheet_write (sheet, (LsParagraph){ LS_TEXT_REGULAR, theme->text, 2 }, finding->evidence);
      ls_sheet_write (sheet, (LsParagraph){ LS_TEXT_REGULAR, theme->muted_text, 2 }, advice);
    }
  sheet->y_px = MIN (sheet->y_px + (findings->len > 0 ? GAP_PX : 0), end_px);
}

static void
paint_plots (const LsFrameOverlay *overlay, LsSheet *sheet, int height_px)
{
  const LsPainting *painting = &sheet->painting;
  LsChart chart = { painting->cr, painting->lettering, painting->theme,
                    (int) (sheet->width_px * PLOT_SHARE), height_px };
  g_autoptr (LsFramePlot) plot = ls_frame_plot_new (overlay, LS_AXIS_NUMBER, chart.width_px);

  cairo_save (chart.cr);
  cairo_translate (chart.cr, 0, sheet->y_px);
  ls_frame_plot_paint (plot, &chart, NULL, 0);
  cairo_translate (chart.cr, chart.width_px, 0);
  chart.width_px = sheet->width_px - chart.width_px;
  ls_frame_histogram_paint (overlay, &chart);
  cairo_restore (chart.cr);
  sheet->y_px += height_px;
}

void
ls_exhibit_paint (const LsExhibit *self, const char *title, LsSheet *sheet, int room_px)
{
  cairo_t *cr = sheet->painting.cr;
  int end_px = sheet->y_px + room_px;
  double free_px;

  cairo_save (cr);
  cairo_rectangle (cr, 0, sheet->y_px, sheet->width_px, room_px);
  cairo_clip (cr);
  free_px = ls_sheet_add_bar (sheet, LS_SHEET_MARGIN_PX, title, self->caption);
  if (self->difference != NULL)
    paint_trend_keys (sheet, self->difference->is_time, free_px);
  if (self->overlay != NULL)
    paint_plots (self->overlay, sheet, MIN (PLOT_HEIGHT_PX, end_px - sheet->y_px));
  if (self->outline != NULL)
    ls_exhibit_paint_table (self, sheet, end_px - sheet->y_px);
  else if (self->tree != NULL)
    paint_flame (self, sheet, end_px - sheet->y_px);
  else if (self->findings != NULL)
    paint_findings (self->findings, sheet, end_px - sheet->y_px);
  cairo_restore (cr);
}
