/* Both sides' frames: their figures, their times in order, and their histograms. */
#include "widgets/compare/frame-difference-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/frame-differences.h"
#include "widgets/compare/frame-histogram-view.h"
#include "widgets/compare/frame-plot-view.h"
#include "widgets/compare/pair-table-query.h"
#include "widgets/table/table-view.h"

/* The parts of the width that each takes. */
#define PLOT_PARTS 10
#define HISTOGRAM_PARTS 5
#define TABLE_PARTS 9

struct _LsFrameDifferencePane
{
  LsPairPane parent_instance;
  LsFramePlotView *plot;
  LsChartWidget *histogram;
  LsTableView *view;
};

G_DEFINE_FINAL_TYPE (LsFrameDifferencePane, ls_frame_difference_pane, LS_TYPE_PAIR_PANE)

static const char *
explain_absence (LsPairPane *pane, gboolean has_a, gboolean has_b)
{
  LsSelection *selection =
      ls_comparing_get_selection (ls_pair_pane_get_comparing (pane), has_a ? LS_SIDE_B : LS_SIDE_A);
  const LsFrameSet *set = ls_selection_get_frames (selection);

  if (set != NULL && ls_frame_set_has_frames (set))
    return has_a ? _ (
               "No frame of B lies in its selection and matches the filter. Widen or clear them.")
                 : _ ("No frame of A lies in its selection and matches the filter. Widen or clear "
                      "them.");
  if (!has_a && !has_b)
    return _ ("Neither A nor B has frames to compare. Record present calls, profiler steps or a "
              "frame log, or choose a slice that marks each frame.");
  return has_a ? _ ("B has no frames. Record it with present calls, profiler steps or a frame log, "
                    "or choose a slice that marks each of its frames.")
               : _ ("A has no frames. Record it with present calls, profiler steps or a frame log, "
                    "or choose a slice that marks each of its frames.");
}

static const char *
show_table (LsPairPane *pane, LsTable *table)
{
  LsFrameDifferencePane *self = LS_FRAME_DIFFERENCE_PANE (pane);
  const LsFrameOverlay *overlay = ls_frame_difference_table_get_overlay (table);
  gboolean has_a = overlay->sides[LS_SIDE_A].set != NULL;
  gboolean has_b = overlay->sides[LS_SIDE_B].set != NULL;

  ls_frame_plot_view_set_table (self->plot, table);
  ls_chart_widget_set_table (self->histogram, table);
  ls_table_view_set_table (self->view, table);
  return has_a && has_b ? NULL : explain_absence (pane, has_a, has_b);
}

static void
refresh (LsPane *pane)
{
  static const LsPairTableQuery query = { ls_frame_difference_table_new, show_table };

  ls_pair_pane_start_table_query (LS_PAIR_PANE (pane), &query);
}

static void
set_up (LsPairPane *pane)
{
  LsFrameDifferencePane *self = LS_FRAME_DIFFERENCE_PANE (pane);
  GtkGrid *grid =
      g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-homogeneous", TRUE, NULL);

  self->plot = ls_frame_plot_view_new (ls_pair_pane_get_comparing (pane));
  self->histogram = g_object_new (LS_TYPE_FRAME_HISTOGRAM_VIEW, NULL);
  self->view = ls_table_view_new (_ ("Frame differences"));
  gtk_grid_attach (grid, GTK_WIDGET (self->plot), 0, 0, PLOT_PARTS, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->histogram), PLOT_PARTS, 0, HISTOGRAM_PARTS, 1);
  gtk_grid_attach (grid, GTK_WIDGET (self->view), PLOT_PARTS + HISTOGRAM_PARTS, 0, TABLE_PARTS, 1);
  ls_pane_set_content (LS_PANE (pane), GTK_WIDGET (grid));
}

static void
ls_frame_difference_pane_class_init (LsFrameDifferencePaneClass *klass)
{
  LS_PAIR_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
}

static void
ls_frame_difference_pane_init (LsFrameDifferencePane *self)
{
}
