/* Every event in the scope. The selected row and the timeline's selected event follow each other.
 */
#include "widgets/panes/events-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/events/event-table.h"
#include "model/base/units.h"
#include "model/export/table-order.h"
#include "widgets/panes/table-query.h"
#include "widgets/table/table-view.h"

#define MOMENT_MARGIN_NS 500000
#define NO_EVENT G_MAXUINT64

struct _LsEventsPane
{
  LsPane parent_instance;
  LsTableView *view;
  LsTable *table;
  GCancellable *lookup;
  LsEventId row_event;  /* that of the selected row */
  LsEventId sent_event; /* to the timeline, which has yet to answer */
};

G_DEFINE_FINAL_TYPE (LsEventsPane, ls_events_pane, LS_TYPE_PANE)

/* Either the index or the event is known, and a job finds the other. */
typedef struct
{
  LsTable *table;
  guint64 index;
  LsLocatedEvent event;
  gboolean zooms;
} Lookup;

static void
free_lookup (gpointer data)
{
  ls_table_unref (((Lookup *) data)->table);
  g_free (data);
}

static gpointer
look_up (gpointer input, GCancellable *cancellable, GError **error)
{
  Lookup lookup = *(const Lookup *) input;

  /* A key that is held down asks faster than the answers come. */
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  if (lookup.event.row != NULL ? !ls_event_table_find (lookup.table, &lookup.event, &lookup.index)
                               : !ls_event_table_locate (lookup.table, lookup.index, &lookup.event))
    return NULL;
  ls_table_ref (lookup.table);
  return g_memdup2 (&lookup, sizeof lookup);
}

static void
start_lookup (LsEventsPane *self, const LsJobClass *job, Lookup lookup)
{
  ls_table_ref (lookup.table);
  ls_job_start (&self->lookup, job, self, g_memdup2 (&lookup, sizeof lookup));
}

static void
set_row_event (LsEventsPane *self, const LsLocatedEvent *event)
{
  const char *name = event ? ls_capture_get_name (event->row->capture, event->event.label) : "";
  g_autofree char *term = *name ? ls_filter_dup_term ("name", name) : NULL;

  self->row_event = event ? event->id : NO_EVENT;
  ls_pane_set_filter_term (LS_PANE (self), term);
}

static void
show_in_timeline (gpointer owner, gpointer result, const GError *error)
{
  LsSelection *selection = ls_pane_get_selection (owner);
  Lookup *lookup = result;
  LsRange span;

  if (lookup == NULL)
    {
      ls_selection_set_event (selection, NULL, FALSE);
      return;
    }
  span = (LsRange){ lookup->event.event.start_ns, lookup->event.event.end_ns };
  if (ls_range_length (span) == 0)
    span = (LsRange){ MAX (span.start_ns - MOMENT_MARGIN_NS, 0), span.end_ns + MOMENT_MARGIN_NS };
  set_row_event (owner, &lookup->event);
  LS_EVENTS_PANE (owner)->sent_event = lookup->event.id;
  if (lookup->zooms)
    ls_selection_zoom_to (selection, span);
  ls_selection_set_event (selection, &lookup->event, TRUE);
  free_lookup (lookup);
}

static void
follow_row (LsEventsPane *self, gboolean zooms)
{
  static const LsJobClass job = { look_up, show_in_timeline, free_lookup, free_lookup };
  Lookup lookup = { .zooms = zooms };

  set_row_event (self, NULL);
  lookup.table = ls_table_view_get_selected (self->view, &lookup.index);
  if (lookup.table != NULL)
    start_lookup (self, &job, lookup);
  else
    ls_job_cancel (&self->lookup);
}

static void
on_selection_changed (LsEventsPane *self)
{
  follow_row (self, FALSE);
}

static void
on_activated (LsEventsPane *self)
{
  follow_row (self, TRUE);
}

static void
show_in_table (gpointer owner, gpointer result, const GError *error)
{
  LsEventsPane *self = owner;
  Lookup *lookup = result;

  if (lookup == NULL)
    {
      ls_table_view_unselect (self->view);
      return;
    }
  if (lookup->table == self->table)
    {
      set_row_event (self, &lookup->event);
      ls_table_view_select_row (self->view, lookup->index);
    }
  free_lookup (lookup);
}

static void
follow_timeline (LsEventsPane *self)
{
  static const LsJobClass job = { look_up, show_in_table, free_lookup, free_lookup };
  const LsDetails *details = ls_selection_get_details (ls_pane_get_selection (LS_PANE (self)));

  if (self->table == NULL || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  if (details == NULL)
    ls_table_view_unselect (self->view);
  else if (details->own.id != self->row_event)
    start_lookup (self, &job, (Lookup){ self->table, .event = details->own });
}

/* The timeline answers a row's selection late, when the user may be on the next row already. */
static void
on_event_changed (LsEventsPane *self)
{
  const LsDetails *details = ls_selection_get_details (ls_pane_get_selection (LS_PANE (self)));

  if (details == NULL || details->own.id != self->sent_event)
    follow_timeline (self);
  self->sent_event = NO_EVENT;
}

static void
on_shown (LsEventsPane *self)
{
  guint64 count = ls_table_count_rows (self->table);
  g_autofree char *number = ls_format_count (count);
  g_autofree char *caption =
      count > LS_TABLE_MAX_SORTED_ROWS
          ? g_strdup_printf (_ ("%s events, too many to sort"), number)
          : g_strdup_printf (ngettext ("%s event", "%s events", count), number);

  ls_table_view_set_caption (self->view, caption);
  set_row_event (self, NULL);
  follow_timeline (self);
}

static void
show_table (LsPane *pane, LsTable *table)
{
  LsEventsPane *self = LS_EVENTS_PANE (pane);

  g_clear_pointer (&self->table, ls_table_unref);
  self->table = ls_table_ref (table);
  ls_table_view_set_table (self->view, table);
}

static void
refresh (LsPane *pane)
{
  static const LsTableQuery query = { ls_event_table_new, show_table };

  ls_pane_start_table_query (pane, &query);
}

static void
set_up (LsPane *pane)
{
  LsEventsPane *self = LS_EVENTS_PANE (pane);

  self->view = ls_table_view_new (_ ("Events"));
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (pane));
  ls_pane_set_content (pane, GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (self->view, "shown", G_CALLBACK (on_shown), self);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_timeline), NULL);
  g_signal_connect_object (ls_pane_get_selection (pane), "event-changed",
                           G_CALLBACK (on_event_changed), self, G_CONNECT_SWAPPED);
}

static gboolean
suits (const LsSurvey *survey)
{
  for (guint i = 0; i < survey->capture->rows->len; i++)
    if (ls_row_role_is_listed (ls_capture_get_row (survey->capture, i)->role))
      return TRUE;
  return FALSE;
}

static void
ls_events_pane_dispose (GObject *object)
{
  LsEventsPane *self = LS_EVENTS_PANE (object);

  ls_job_cancel (&self->lookup);
  g_clear_pointer (&self->table, ls_table_unref);
  G_OBJECT_CLASS (ls_events_pane_parent_class)->dispose (object);
}

static void
ls_events_pane_class_init (LsEventsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_events_pane_dispose;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_events_pane_init (LsEventsPane *self)
{
  self->row_event = NO_EVENT;
  self->sent_event = NO_EVENT;
}
