#include "widgets/panes/hotspot-pane.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/analysis/samples.h"
#include "model/base/text.h"
#include "widgets/job.h"
#include "widgets/panes/hotspot-columns.h"
#include "widgets/panes/hotspot-list.h"

#define MAX_EVENT_CHARACTERS 24

struct _LsHotspotPane
{
  AdwBin parent_instance;
  LsSelection *selection;
  LsHotspotList *list;
  GCancellable *query;
  GArray *events; /* LsSampledEvent, as in the chooser */

  GtkStack *stack; /* template children */
  GtkColumnView *table;
  GtkLabel *empty_label;
  GtkWidget *controls;
  GtkToggleButton *api_button;
  GtkToggleButton *gpu_button;
  GtkToggleButton *samples_button;
  GtkDropDown *event_chooser;
};

typedef struct
{
  LsCapture *capture;
  LsHotspotSource source;
  LsRange range;
  LsHotspotOrder order;
  gboolean descending;
  guint32 event;
} Query;

G_DEFINE_FINAL_TYPE (LsHotspotPane, ls_hotspot_pane, ADW_TYPE_BIN)

static LsHotspotSource
get_source (const LsHotspotPane *self)
{
  if (gtk_toggle_button_get_active (self->samples_button))
    return LS_SOURCE_SAMPLES;
  if (gtk_toggle_button_get_active (self->gpu_button))
    return LS_SOURCE_GPU;
  return gtk_toggle_button_get_active (self->api_button) ? LS_SOURCE_API : LS_SOURCE_CPU;
}

static gpointer
run_query (gpointer input, GCancellable *cancellable, GError **error)
{
  const Query *query = input;
  GArray *hotspots =
      query->source == LS_SOURCE_SAMPLES
          ? ls_samples_compute_hotspots (query->capture, query->event, query->range, cancellable)
          : ls_hotspots_compute (query->capture, query->source, query->range, cancellable);

  if (hotspots != NULL)
    ls_hotspots_sort (hotspots, query->order, query->descending);
  return hotspots;
}

static const char *
explain_emptiness (const LsHotspotPane *self)
{
  if (!ls_capture_has_source (ls_selection_get_capture (self->selection), get_source (self)))
    return ls_hotspot_source_explain_absence (get_source (self));
  if (ls_range_length (ls_selection_get_range (self->selection)) == 0)
    return _ ("The slices of this kind are in a part of the file that could not be read.");
  return _ ("Nothing of this kind runs in the selected range. Drag over another, or press Escape "
            "for the whole capture.");
}

static void
show_result (gpointer owner, gpointer result, const GError *error)
{
  LsHotspotPane *self = owner;
  GArray *hotspots = result;

  if (hotspots->len == 0)
    gtk_label_set_text (self->empty_label, explain_emptiness (self));
  gtk_stack_set_visible_child_name (self->stack, hotspots->len > 0 ? "table" : "empty");
  ls_hotspot_list_replace (self->list, hotspots);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->table)), 0);
  ls_selection_note_capture_read (self->selection);
}

static void
free_query (gpointer query)
{
  ls_capture_unref (((Query *) query)->capture);
  g_free (query);
}

static void
refresh (LsHotspotPane *self)
{
  static const LsJobClass job = { run_query, show_result, free_query,
                                  (GDestroyNotify) g_array_unref };
  Query query = { ls_capture_ref (ls_selection_get_capture (self->selection)), get_source (self),
                  ls_selection_get_range (self->selection) };

  if (ls_range_length (query.range) == 0)
    query.range = LS_RANGE_ALL;
  if (gtk_drop_down_get_selected (self->event_chooser) < self->events->len)
    query.event = g_array_index (self->events, LsSampledEvent,
                                 gtk_drop_down_get_selected (self->event_chooser))
                      .label;
  gtk_widget_set_visible (GTK_WIDGET (self->event_chooser),
                          query.source == LS_SOURCE_SAMPLES && self->events->len > 1);
  query.order = ls_hotspot_columns_get_order (self->table, &query.descending);
  ls_job_start (&self->query, &job, self, g_memdup2 (&query, sizeof query));
}

static void
ls_hotspot_pane_dispose (GObject *object)
{
  LsHotspotPane *self = LS_HOTSPOT_PANE (object);

  /* Taking the columns out of the table changes its sorter. */
  if (self->table != NULL)
    g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->table), self);
  if (self->event_chooser != NULL)
    g_signal_handlers_disconnect_by_data (self->event_chooser, self);
  g_clear_pointer (&self->events, g_array_unref);
  ls_job_cancel (&self->query);
  /* Otherwise both the template and the bin would unparent it. */
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_HOTSPOT_PANE);
  G_OBJECT_CLASS (ls_hotspot_pane_parent_class)->dispose (object);
  g_clear_object (&self->list);
  g_clear_object (&self->selection);
}

static void
ls_hotspot_pane_class_init (LsHotspotPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_hotspot_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/hotspot-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, stack);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, table);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, empty_label);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, controls);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, api_button);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, gpu_button);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, samples_button);
  gtk_widget_class_bind_template_child (widget_class, LsHotspotPane, event_chooser);
}

static void
ls_hotspot_pane_init (LsHotspotPane *self)
{
  g_autoptr (GtkNoSelection) rows = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->list = ls_hotspot_list_new ();
  rows = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->list)));
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (rows));
  ls_hotspot_columns_add (self->table);
}

static void
offer_events (LsHotspotPane *self, const LsCapture *capture)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);

  for (guint i = 0; i < self->events->len; i++)
    {
      g_autofree char *name = ls_text_dup_line (
          ls_capture_get_name (capture, g_array_index (self->events, LsSampledEvent, i).label),
          MAX_EVENT_CHARACTERS);

      gtk_string_list_append (names, name);
    }
  gtk_drop_down_set_model (self->event_chooser, G_LIST_MODEL (names));
  gtk_widget_set_visible (GTK_WIDGET (self->samples_button), self->events->len > 0);
}

void
ls_hotspot_pane_set_up (LsHotspotPane *self, LsSelection *selection, GArray *sampled_events)
{
  const LsCapture *capture = ls_selection_get_capture (selection);
  GtkToggleButton *const buttons[LS_N_SOURCES] = { NULL, self->api_button, self->gpu_button,
                                                   self->samples_button };
  LsHotspotSource first_source = ls_capture_choose_source (capture);

  self->selection = g_object_ref (selection);
  self->events = g_array_ref (sampled_events);
  offer_events (self, capture);
  for (LsHotspotSource source = LS_SOURCE_API; source < LS_N_SOURCES; source++)
    gtk_toggle_button_set_active (buttons[source], source == first_source);
  for (LsHotspotSource source = LS_SOURCE_API; source < LS_N_SOURCES; source++)
    g_signal_connect_object (buttons[source], "toggled", G_CALLBACK (refresh), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "range-changed", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->table), "changed",
                           G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->event_chooser, "notify::selected", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  refresh (self);
}

GtkWidget *
ls_hotspot_pane_get_controls (LsHotspotPane *self)
{
  return self->controls;
}
