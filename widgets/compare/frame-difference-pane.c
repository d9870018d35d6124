/* Both sides' frames: their figures, their times in order, and their histograms. */
#include "widgets/compare/frame-difference-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/frame-differences.h"
#include "widgets/compare/frame-histogram-view.h"
#include "widgets/compare/frame-plot-view.h"
#include "widgets/compare/pair-table-query.h"
#include "widgets/table/table-view.h"

#define TABLE_WIDTH_PX 470
#define MIN_PLOT_WIDTH_PX 290
#define MIN_HISTOGRAM_WIDTH_PX 200
#define HISTOGRAM_SHARE 0.35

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
measure_parts (GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum, int *natural,
               int *minimum_baseline, int *natural_baseline)
{
  *minimum = 0;
  for (GtkWidget *part = gtk_widget_get_first_child (box); part != NULL;
       part = gtk_widget_get_next_sibling (part))
    {
      int part_px;

      gtk_widget_measure (part, orientation, -1, &part_px, NULL, NULL, NULL);
      *minimum = MAX (*minimum, part_px);
    }
  *natural = *minimum;
}

/* The figures come first: a narrow pane leaves out the histogram, and then the plot. */
static void
allocate_parts (GtkWidget *box, int width_px, int height_px, int baseline)
{
  int charts_px = width_px - TABLE_WIDTH_PX >= MIN_PLOT_WIDTH_PX ? width_px - TABLE_WIDTH_PX : 0;
  int histogram_px = charts_px * HISTOGRAM_SHARE >= MIN_HISTOGRAM_WIDTH_PX
                         ? (int) (charts_px * HISTOGRAM_SHARE)
                         : 0;
  const int widths_px[] = { charts_px - histogram_px, histogram_px, width_px - charts_px };
  GtkWidget *part = gtk_widget_get_first_child (box);
  int x_px = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (widths_px); i++)
    {
      gtk_widget_set_child_visible (part, widths_px[i] > 0);
      if (widths_px[i] > 0)
        gtk_widget_size_allocate (part, &(GtkAllocation){ x_px, 0, widths_px[i], height_px }, -1);
      x_px += widths_px[i];
      part = gtk_widget_get_next_sibling (part);
    }
}

static void
set_up (LsPairPane *pane)
{
  LsFrameDifferencePane *self = LS_FRAME_DIFFERENCE_PANE (pane);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->plot = ls_frame_plot_view_new (ls_pair_pane_get_comparing (pane));
  self->histogram = g_object_new (LS_TYPE_FRAME_HISTOGRAM_VIEW, NULL);
  self->view = ls_table_view_new (_ ("Frame differences"));
  gtk_widget_set_layout_manager (box, gtk_custom_layout_new (NULL, measure_parts, allocate_parts));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->plot));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->histogram));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->view));
  ls_pane_set_content (LS_PANE (pane), box);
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
