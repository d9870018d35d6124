/* Time in drivers and libraries, by the call and the own function that caused it. */
#include "widgets/panes/drivers-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/drivers/driver-table.h"
#include "model/analysis/modules.h"
#include "widgets/panes/module-chooser.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/view-bar.h"
#include "widgets/table/table-view.h"

struct _LsDriversPane
{
  LsPane parent_instance;
  LsTableView *view;
  LsViewBar bar;
  GtkDropDown *order_menu;
  GtkDropDown *basis_menu;
  GtkWidget *modules_button;
  char *caption; /* while the selected row has no note */
};

G_DEFINE_FINAL_TYPE (LsDriversPane, ls_drivers_pane, LS_TYPE_PANE)

typedef struct
{
  LsScope scope;
  LsDriverBasis basis;
  LsDriverOrder order;
  GStrv own_modules;
} Request;

typedef struct
{
  LsDrivers *drivers;
  LsTable *table;
} Answer;

static void
free_request (gpointer data)
{
  Request *request = data;

  ls_scope_clear (&request->scope);
  g_strfreev (request->own_modules);
  g_free (request);
}

static void
free_answer (gpointer data)
{
  Answer *answer = data;

  g_clear_pointer (&answer->table, ls_table_unref);
  g_clear_pointer (&answer->drivers, ls_drivers_unref);
  g_free (answer);
}

static gpointer
work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  Answer *answer = g_new0 (Answer, 1);

  answer->drivers = ls_drivers_new (&request->scope, request->basis,
                                    (const char *const *) request->own_modules, cancellable);
  if (answer->drivers != NULL)
    answer->table = ls_driver_table_new (answer->drivers, request->order);
  return answer;
}

static void
finish (gpointer owner, gpointer result, const GError *error)
{
  LsDriversPane *self = owner;
  Answer *answer = result;

  const char *reason = ls_drivers_explain_absence (answer->drivers);

  g_free (self->caption);
  self->caption = ls_drivers_dup_caption (answer->drivers);
  ls_view_bar_set_caption (&self->bar, self->caption);
  gtk_widget_set_visible (self->modules_button, answer->drivers->basis == LS_BASIS_SAMPLES);
  ls_table_view_set_table (self->view, answer->table);
  if (ls_table_count_rows (answer->table) > 0)
    ls_pane_show_content (owner);
  else
    ls_pane_show_empty (owner, reason ? reason : ls_pane_explain_narrow_scope (owner));
  free_answer (answer);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { work, finish, free_request, free_answer };
  LsDriversPane *self = LS_DRIVERS_PANE (pane);
  Request request = { ls_selection_dup_scope (ls_pane_get_selection (pane)),
                      gtk_drop_down_get_selected (self->basis_menu) > 0 ? LS_BASIS_CALLS
                                                                        : LS_BASIS_ANY,
                      gtk_drop_down_get_selected (self->order_menu),
                      g_strdupv (ls_choices_get (ls_pane_get_choices (pane))->own_modules) };

  ls_pane_start (pane, &job, g_memdup2 (&request, sizeof request));
}

static void
on_selection_changed (LsDriversPane *self)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  g_autofree char *term = table ? ls_driver_table_dup_term (table, index) : NULL;
  const char *note = table ? ls_driver_table_get_note (table, index) : "";

  /* Its column is too narrow for most notes. */
  ls_view_bar_set_caption (&self->bar, *note != '\0' ? note : self->caption);

  ls_pane_set_filter_term (LS_PANE (self), term);
  ls_selection_set_highlight (ls_pane_get_selection (LS_PANE (self)), term, 0);
}

static void
on_activated (LsDriversPane *self)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  const LsCharge *charge = ls_driver_table_get_charge (table, index);
  g_autofree char *term = ls_driver_table_dup_term (table, index);

  ls_selection_point_at (ls_pane_get_selection (LS_PANE (self)),
                         &(LsPointer){ charge->example_span, TRUE, charge->example, term });
}

static gboolean
has_time_samples (const LsCapture *capture, const GArray *events)
{
  for (guint i = 0; i < events->len; i++)
    {
      LsSampledKind kind = ls_sampled_kind_of_name (
          ls_capture_get_name (capture, g_array_index (events, LsSampledEvent, i).label));

      if (kind >= LS_SAMPLED_CLOCK && kind <= LS_SAMPLED_TICKS)
        return TRUE;
    }
  return FALSE;
}

static void
add_tools (LsDriversPane *self)
{
  LsChoices *choices = ls_pane_get_choices (LS_PANE (self));
  LsCapture *capture = ls_selection_get_capture (ls_pane_get_selection (LS_PANE (self)));
  gboolean has_samples = has_time_samples (capture, ls_choices_get_events (choices));

  self->bar = ls_view_bar_make (LS_PANE (self));
  self->order_menu =
      ls_view_bar_add_menu (&self->bar, _ ("What the tree starts from"),
                            (const char *const[]){ has_samples ? _ ("By module") : _ ("By API"),
                                                   _ ("By own function"), NULL });
  self->basis_menu =
      ls_view_bar_add_menu (&self->bar, _ ("What the time is taken from"),
                            (const char *const[]){ _ ("Samples"), _ ("API calls"), NULL });
  gtk_widget_set_visible (GTK_WIDGET (self->basis_menu),
                          has_samples && ls_capture_has_source (capture, LS_SOURCE_API));
  self->modules_button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("My Code"), "tooltip-text",
                    _ ("Choose the modules that count as your own"), "popover",
                    ls_module_chooser_new (choices, capture), "visible", has_samples, NULL);
  ls_view_bar_add (&self->bar, self->modules_button);
  g_signal_connect_object (choices, "changed", G_CALLBACK (ls_pane_invalidate), self,
                           G_CONNECT_SWAPPED);
}

static void
set_up (LsPane *pane)
{
  LsDriversPane *self = LS_DRIVERS_PANE (pane);

  add_tools (self);
  self->view = ls_table_view_new (_ ("Drivers"));
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (pane));
  ls_pane_set_content (pane, GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
}

static gboolean
suits (const LsSurvey *survey)
{
  gboolean has_library = FALSE;

  for (guint i = 0; i < survey->modules->len && !has_library; i++)
    has_library = !g_array_index (survey->modules, LsModule, i).is_program;
  return survey->counts.api_calls > 0
         || (has_library && has_time_samples (survey->capture, survey->sampled_events));
}

static void
ls_drivers_pane_finalize (GObject *object)
{
  g_free (LS_DRIVERS_PANE (object)->caption);
  G_OBJECT_CLASS (ls_drivers_pane_parent_class)->finalize (object);
}

static void
ls_drivers_pane_class_init (LsDriversPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_drivers_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_drivers_pane_init (LsDriversPane *self)
{
}
