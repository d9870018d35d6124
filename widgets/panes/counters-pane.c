/* The figures of each counter in the scope. */
#include "widgets/panes/counters-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/counters.h"
#include "widgets/panes/table-query.h"
#include "widgets/table/table-view.h"

/* A maximum is shown with about this many points on either side. */
#define NEIGHBOURS 20

struct _LsCountersPane
{
  LsPane parent_instance;
  LsTableView *view;
};

G_DEFINE_FINAL_TYPE (LsCountersPane, ls_counters_pane, LS_TYPE_PANE)

static const LsCounterFigures *
get_selected (LsCountersPane *self)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);

  return table ? ls_counter_table_get_figures (table, index) : NULL;
}

static void
on_selection_changed (LsCountersPane *self)
{
  const LsCounterFigures *figures = get_selected (self);
  g_autofree char *term = figures ? ls_filter_dup_lane_term (figures->lane) : NULL;

  ls_pane_set_filter_term (LS_PANE (self), term);
  if (figures != NULL)
    ls_selection_set_event (ls_pane_get_selection (LS_PANE (self)),
                            figures->first_point.row ? &figures->first_point : NULL, TRUE);
}

static void
on_activated (LsCountersPane *self)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  const LsLocatedEvent *point = &get_selected (self)->highest_point;
  LsRange extent;
  gint64 margin_ns;

  if (point->row == NULL)
    return;
  extent = ls_row_get_root (point->row)->extent;
  margin_ns = MIN (ls_range_length (extent) / point->row->n_events + 1, LS_TIME_MAX / NEIGHBOURS)
              * NEIGHBOURS;
  ls_selection_zoom_to (selection, (LsRange){ MAX (point->event.start_ns - margin_ns, 0),
                                              MIN (point->event.start_ns + margin_ns,
                                                   point->row->capture->duration_ns) });
  ls_selection_set_event (selection, point, TRUE);
}

static void
show_table (LsPane *pane, LsTable *table)
{
  ls_table_view_set_table (LS_COUNTERS_PANE (pane)->view, table);
}

static void
refresh (LsPane *pane)
{
  static const LsTableQuery query = { ls_counter_table_new, show_table };

  ls_pane_start_table_query (pane, &query);
}

static void
set_up (LsPane *pane)
{
  LsCountersPane *self = LS_COUNTERS_PANE (pane);

  self->view = ls_table_view_new (_ ("Counters"));
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (pane));
  ls_pane_set_content (pane, GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
}

static gboolean
suits (const LsSurvey *survey)
{
  return survey->counts.counter_points > 0;
}

static void
ls_counters_pane_class_init (LsCountersPaneClass *klass)
{
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_counters_pane_init (LsCountersPane *self)
{
}
