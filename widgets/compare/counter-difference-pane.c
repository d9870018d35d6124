/* The figures of each counter on both sides. */
#include "widgets/compare/counter-difference-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/counter-differences.h"
#include "widgets/compare/pair-table-query.h"
#include "widgets/table/table-view.h"

struct _LsCounterDifferencePane
{
  LsPairPane parent_instance;
  LsTableView *view;
};

G_DEFINE_FINAL_TYPE (LsCounterDifferencePane, ls_counter_difference_pane, LS_TYPE_PAIR_PANE)

static void
on_selection_changed (LsCounterDifferencePane *self)
{
  LsComparing *comparing = ls_pair_pane_get_comparing (LS_PAIR_PANE (self));
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);

  for (LsSide side = 0; table != NULL && side < LS_N_SIDES; side++)
    {
      const LsCounterFigures *figures =
          ls_counter_difference_table_get_figures (table, index, side);

      ls_selection_set_event (ls_comparing_get_selection (comparing, side),
                              figures && figures->first_point.row ? &figures->first_point : NULL,
                              TRUE);
    }
}

static const char *
show_table (LsPairPane *pane, LsTable *table)
{
  gboolean has_a = ls_counter_difference_table_has_side (table, LS_SIDE_A);
  gboolean has_b = ls_counter_difference_table_has_side (table, LS_SIDE_B);

  ls_table_view_set_table (LS_COUNTER_DIFFERENCE_PANE (pane)->view, table);
  if (!has_a && !has_b)
    return _ ("Neither A nor B has counters. Record both with counter events, GPU metrics or a "
              "frame log’s telemetry.");
  if (!has_a)
    return _ ("A has no counters. Record it as B was, with counter events, GPU metrics or a frame "
              "log’s telemetry.");
  if (!has_b)
    return _ ("B has no counters. Record it as A was, with counter events, GPU metrics or a frame "
              "log’s telemetry.");
  if (ls_table_count_rows (table) == 0)
    return _ ("No counter of A or B lies in the selected lanes and matches the filter. Clear the "
              "selection or the filter.");
  return NULL;
}

static void
refresh (LsPane *pane)
{
  static const LsPairTableQuery query = { ls_counter_difference_table_new, show_table };

  ls_pair_pane_start_table_query (LS_PAIR_PANE (pane), &query);
}

static void
set_up (LsPairPane *pane)
{
  LsCounterDifferencePane *self = LS_COUNTER_DIFFERENCE_PANE (pane);

  self->view = ls_table_view_new (_ ("Counter differences"));
  ls_pane_set_content (LS_PANE (pane), GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
}

static void
ls_counter_difference_pane_class_init (LsCounterDifferencePaneClass *klass)
{
  LS_PAIR_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
}

static void
ls_counter_difference_pane_init (LsCounterDifferencePane *self)
{
}
