#include "widgets/panes/hotspot-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/profile/ranking-table.h"

struct _LsHotspotPane
{
  LsProfilePane parent_instance;
  LsTableView *view;
  GtkDropDown *grouping;
};

typedef struct
{
  LsProfile *profile;
  GArray *events;
  gboolean is_quick;
} Query;

G_DEFINE_FINAL_TYPE (LsHotspotPane, ls_hotspot_pane, LS_TYPE_PROFILE_PANE)

static void start_query (LsHotspotPane *self, gboolean may_be_quick);

static gpointer
run_query (gpointer input, GCancellable *cancellable, GError **error)
{
  const Query *query = input;
  LsRanking *ranking = query->is_quick
                           ? ls_ranking_new_quick (query->profile, cancellable)
                           : ls_ranking_new (query->profile, query->events, cancellable);

  return ranking ? ls_ranking_table_new (ranking) : NULL;
}

/* A large capture shows its stored totals first, and the statistics after a scan. */
static void
show_result (gpointer owner, gpointer result, const GError *error)
{
  LsHotspotPane *self = owner;
  g_autoptr (LsTable) table = result;
  const LsRanking *ranking = ls_ranking_table_get_ranking (table);

  ls_table_view_set_table (self->view, table);
  ls_profile_pane_show (LS_PROFILE_PANE (self), ranking->rows->len > 0);
  if (!ranking->has_statistics && ls_ranking_can_be_quick (ranking->profile))
    start_query (self, FALSE);
}

static void
free_query (gpointer data)
{
  Query *query = data;

  ls_profile_unref (query->profile);
  g_array_unref (query->events);
  g_free (query);
}

static void
start_query (LsHotspotPane *self, gboolean may_be_quick)
{
  static const LsJobClass job = { run_query, show_result, free_query,
                                  (GDestroyNotify) ls_table_unref };
  Query query = { ls_profile_pane_new_profile (LS_PROFILE_PANE (self)),
                  g_array_ref (ls_choices_get_events (ls_pane_get_choices (LS_PANE (self)))) };

  query.is_quick = may_be_quick && ls_ranking_can_be_quick (query.profile);
  ls_pane_start (LS_PANE (self), &job, g_memdup2 (&query, sizeof query));
}

static void
refresh (LsPane *pane)
{
  LsHotspotPane *self = LS_HOTSPOT_PANE (pane);

  gtk_drop_down_set_selected (self->grouping,
                              ls_choices_get (ls_pane_get_choices (pane))->grouping);
  start_query (self, ls_choices_is_capture_large (ls_pane_get_choices (pane)));
}

static void
on_grouping_chosen (LsHotspotPane *self)
{
  LsChoices *choices = ls_pane_get_choices (LS_PANE (self));
  LsProfileOptions options = *ls_choices_get (choices);

  options.grouping = gtk_drop_down_get_selected (self->grouping);
  if (options.grouping != ls_choices_get (choices)->grouping)
    ls_choices_set (choices, &options);
}

static void
set_up (LsPane *pane)
{
  LsHotspotPane *self = LS_HOTSPOT_PANE (pane);

  const char *groupings[LS_N_GROUPINGS + 1] = { _ ("Group: function"), _ ("Group: module"),
                                                _ ("Group: thread"), _ ("Group: category") };

  self->view = ls_profile_pane_add_table (LS_PROFILE_PANE (self), "hotspots");
  self->grouping = GTK_DROP_DOWN (gtk_drop_down_new_from_strings (groupings));
  gtk_widget_set_halign (GTK_WIDGET (self->grouping), GTK_ALIGN_START);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->grouping),
                               _ ("What a row stands for. A group expands to its functions."));
  g_signal_connect_object (self->grouping, "notify::selected", G_CALLBACK (on_grouping_chosen),
                           self, G_CONNECT_SWAPPED);
  ls_pane_set_tools (pane, GTK_WIDGET (self->grouping));
}

static LsCallPath *
dup_path (const LsTable *table, guint64 index)
{
  return ls_ranking_dup_path (ls_ranking_table_get_ranking (table), (guint) index);
}

static void
ls_hotspot_pane_class_init (LsHotspotPaneClass *klass)
{

  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PROFILE_PANE_CLASS (klass)->dup_path = dup_path;
}

static void
ls_hotspot_pane_init (LsHotspotPane *self)
{
}
