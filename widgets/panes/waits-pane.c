/* Where threads are blocked, and how each one's time divides. */
#include "widgets/panes/waits-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/waits/circumstances.h"
#include "model/analysis/waits/wait-tables.h"
#include "model/base/units.h"
#include "widgets/panes/pointing.h"
#include "widgets/table/table-view.h"

#define TOOL_SPACING_PX 12
#define MAX_SEARCHED_ROWS 10000

typedef struct
{
  LsWaits *waits;
  LsTable *all_waits;
  LsTable *real_waits; /* without idling */
  LsTable *threads;
} Answer;

struct _LsWaitsPane
{
  LsPane parent_instance;
  Answer *answer; /* NULL until the first has come */
  GtkStack *views;
  LsTableView *wait_view;
  LsTableView *thread_view;
  GtkToggleButton *calls_button;
  GtkToggleButton *threads_button;
  GtkCheckButton *idle_button;
  GtkLabel *note;
  LsRange wanted; /* around the longest wait of the row to select, once that is there */
};

G_DEFINE_FINAL_TYPE (LsWaitsPane, ls_waits_pane, LS_TYPE_PANE)

static void
free_answer (gpointer data)
{
  Answer *answer = data;

  ls_table_unref (answer->all_waits);
  ls_table_unref (answer->real_waits);
  ls_table_unref (answer->threads);
  ls_waits_unref (answer->waits);
  g_free (answer);
}

static void
free_scope (gpointer scope)
{
  ls_scope_clear (scope);
  g_free (scope);
}

static gpointer
work (gpointer scope, GCancellable *cancellable, GError **error)
{
  LsWaits *waits = ls_waits_new (scope, cancellable);

  if (waits == NULL)
    return NULL;
  return g_memdup2 (&(Answer){ waits, ls_wait_table_new (waits, TRUE),
                               ls_wait_table_new (waits, FALSE), ls_thread_time_table_new (waits) },
                    sizeof (Answer));
}

static void
explain_no_rows (LsWaitsPane *self)
{
  const LsWaits *waits = self->answer->waits;
  gboolean is_narrowed =
      waits->scope.matcher != NULL || waits->scope.lanes != NULL
      || ls_range_length (waits->scope.range) < waits->scope.capture->duration_ns;
  g_autofree char *reason = NULL;

  if (is_narrowed)
    reason = g_strdup (ls_pane_explain_narrow_scope (LS_PANE (self)));
  else if (waits->source == LS_WAITS_NOT_MEASURED)
    reason = g_strjoin ("\n", ls_waits_explain_source (waits),
                        ls_waits_get_recipe (waits->scope.capture), NULL);
  ls_pane_show_empty (LS_PANE (self), reason ? reason : _ ("No thread is ever blocked."));
}

/* Where all is idling, hiding it would leave nothing to look at. */
static void
show_answer (LsWaitsPane *self)
{
  const Answer *answer = self->answer;
  gboolean shows_threads = gtk_toggle_button_get_active (self->threads_button);
  guint64 n_real = ls_table_count_rows (answer->real_waits);
  guint64 n_idle = ls_table_count_rows (answer->all_waits) - n_real;
  LsTable *waits = n_real == 0 || gtk_check_button_get_active (self->idle_button)
                       ? answer->all_waits
                       : answer->real_waits;
  const char *note = answer->waits->source != LS_WAITS_NOT_MEASURED
                         ? ls_waits_explain_source (answer->waits)
                         : NULL;
  g_autofree char *count = ls_format_count (n_idle);
  g_autofree char *label = g_strdup_printf (_ ("Show idling (%s)"), count);
  g_autofree char *tip =
      note ? g_strjoin ("\n", note, ls_waits_get_recipe (answer->waits->scope.capture), NULL)
           : NULL;

  if (note == NULL && n_real == 0 && n_idle > 0 && !shows_threads)
    note = _ (
        "The capture cannot tell any of these from idling. Filter to a thread to see its waits.");
  gtk_label_set_text (self->note, note ? note : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), tip ? tip : note);
  gtk_check_button_set_label (self->idle_button, label);
  gtk_widget_set_visible (GTK_WIDGET (self->idle_button),
                          !shows_threads && n_real > 0 && n_idle > 0);
  ls_table_view_set_table (shows_threads ? self->thread_view : self->wait_view,
                           shows_threads ? answer->threads : waits);
  gtk_stack_set_visible_child (self->views,
                               GTK_WIDGET (shows_threads ? self->thread_view : self->wait_view));
  if (ls_table_count_rows (shows_threads ? answer->threads : waits) > 0)
    ls_pane_show_content (LS_PANE (self));
  else
    explain_no_rows (self);
}

static void
select_wanted_row (LsWaitsPane *self)
{
  const LsTable *table = self->answer ? self->answer->real_waits : NULL;

  if (table == NULL || ls_range_length (self->wanted) == 0 || ls_pane_is_busy (LS_PANE (self)))
    return;
  for (guint64 i = 0; i < MIN (ls_table_count_rows (table), MAX_SEARCHED_ROWS); i++)
    {
      LsRange range = ls_wait_get_surroundings (self->answer->waits->scope.capture,
                                                &ls_wait_table_get_row (table, i)->longest);

      if (range.start_ns == self->wanted.start_ns && range.end_ns == self->wanted.end_ns)
        ls_table_view_center_row (self->wait_view, i);
    }
  self->wanted = (LsRange){ 0 };
}

static void
show_evidence (LsPane *pane, const char *id, const LsPointer *pointer)
{
  LsWaitsPane *self = LS_WAITS_PANE (pane);

  gtk_check_button_set_active (self->idle_button, FALSE);
  gtk_toggle_button_set_active (
      g_str_equal (id, "too-many-threads") ? self->threads_button : self->calls_button, TRUE);
  self->wanted = pointer->range;
  select_wanted_row (self);
}

static void
finish (gpointer pane, gpointer answer, const GError *error)
{
  LsWaitsPane *self = pane;

  g_clear_pointer (&self->answer, free_answer);
  self->answer = answer;
  show_answer (self);
  select_wanted_row (self);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { work, finish, free_scope, free_answer };
  LsScope scope = ls_selection_dup_scope (ls_pane_get_selection (pane));

  ls_pane_start (pane, &job, g_memdup2 (&scope, sizeof scope));
}

static void
on_tool_toggled (LsWaitsPane *self)
{
  if (self->answer != NULL)
    show_answer (self);
}

/* A thread stands for its longest wait. */
static void
point_at_selected (LsWaitsPane *self, LsTableView *view, gboolean zooms)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (view, &index);
  const LsThreadWaits *thread =
      table && view == self->thread_view ? ls_thread_time_table_get_thread (table, index) : NULL;
  const LsWaitRow *row = thread  ? thread->longest
                         : table ? ls_wait_table_get_row (table, index)
                                 : NULL;
  g_autofree char *term =
      table ? ls_filter_dup_lane_term (thread ? thread->thread : row->thread) : NULL;
  LsPointer pointer =
      row ? ls_wait_get_pointer (ls_selection_get_capture (selection), &row->longest)
          : (LsPointer){ 0 };

  if (!zooms)
    pointer.range = (LsRange){ 0 };
  ls_pane_set_filter_term (LS_PANE (self), term);
  ls_selection_point_at (selection, &pointer);
}

static void
on_selection_changed (LsTableView *view, LsWaitsPane *self)
{
  point_at_selected (self, view, FALSE);
}

static void
on_activated (LsTableView *view, LsWaitsPane *self)
{
  point_at_selected (self, view, TRUE);
}

static LsTableView *
add_view (LsWaitsPane *self, const char *name)
{
  LsTableView *view = ls_table_view_new (name);

  ls_table_view_set_extra_menu (view, ls_pane_get_filter_menu (LS_PANE (self)));
  gtk_stack_add_child (self->views, GTK_WIDGET (view));
  g_signal_connect (view, "selection-changed", G_CALLBACK (on_selection_changed), self);
  g_signal_connect (view, "activated", G_CALLBACK (on_activated), self);
  return view;
}

static GtkWidget *
create_tools (LsWaitsPane *self)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, TOOL_SPACING_PX);
  GtkWidget *choice = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *waits_button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("By Call"), "active", TRUE, "tooltip-text",
                    _ ("Blocked time by thread, call and stack"), NULL);

  self->calls_button = GTK_TOGGLE_BUTTON (waits_button);
  self->threads_button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("By Thread"), "group", waits_button,
                    "tooltip-text", _ ("Each thread’s running, runnable and blocked time"), NULL);
  self->idle_button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "visible", FALSE, "tooltip-text",
                    _ ("Also list the waits of threads that have nothing to do"), NULL);
  self->note = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                             "hexpand", TRUE, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->note), "dim-label");
  gtk_widget_add_css_class (choice, "linked");
  gtk_box_append (GTK_BOX (choice), waits_button);
  gtk_box_append (GTK_BOX (choice), GTK_WIDGET (self->threads_button));
  gtk_box_append (GTK_BOX (tools), choice);
  gtk_box_append (GTK_BOX (tools), GTK_WIDGET (self->idle_button));
  gtk_box_append (GTK_BOX (tools), GTK_WIDGET (self->note));
  g_signal_connect_object (self->threads_button, "toggled", G_CALLBACK (on_tool_toggled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->idle_button, "toggled", G_CALLBACK (on_tool_toggled), self,
                           G_CONNECT_SWAPPED);
  return tools;
}

static void
set_up (LsPane *pane)
{
  LsWaitsPane *self = LS_WAITS_PANE (pane);

  self->views = GTK_STACK (gtk_stack_new ());
  self->wait_view = add_view (self, _ ("Waits"));
  self->thread_view = add_view (self, _ ("Threads"));
  ls_pane_set_content (pane, GTK_WIDGET (self->views));
  ls_pane_set_tools (pane, create_tools (self));
}

static gboolean
suits (const LsSurvey *survey)
{
  return survey->has_waits;
}

static void
ls_waits_pane_dispose (GObject *object)
{
  g_clear_pointer (&LS_WAITS_PANE (object)->answer, free_answer);
  G_OBJECT_CLASS (ls_waits_pane_parent_class)->dispose (object);
}

static void
ls_waits_pane_class_init (LsWaitsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_waits_pane_dispose;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
  LS_PANE_CLASS (klass)->show_evidence = show_evidence;
}

static void
ls_waits_pane_init (LsWaitsPane *self)
{
}
