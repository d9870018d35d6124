/* Three views of one report on the GPUs: their engines, what they waited for, and their gaps. */
#include "widgets/panes/gpu-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/gpu/tables.h"
#include "widgets/panes/pointing.h"
#include "widgets/table/table-view.h"

#define SPACING_PX 12
#define MAX_SENTENCES 8

static const struct
{
  const char *title;
  const char *explanation;
} views[LS_N_GPU_TABLES] = {
  { N_ ("Engines"), N_ ("How busy each GPU and each of its queues is") },
  { N_ ("Idle Time"), N_ ("What the CPU did while a GPU waited for work") },
  { N_ ("Gaps"), N_ ("The longest stretches in which a GPU had no work") },
};

struct _LsGpuPane
{
  LsPane parent_instance;
  LsTableView *view;
  GtkLabel *sentence;
  LsGpuTableKind kind;
  LsGpuReport *report;
};

G_DEFINE_FINAL_TYPE (LsGpuPane, ls_gpu_pane, LS_TYPE_PANE)

/* A gap has no event to reveal, so selecting it zooms too. Either way its edges stay in view. */
static void
point_at_row (LsGpuPane *self, gboolean zooms)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  guint64 index = 0;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  LsPointer pointer = table ? ls_gpu_table_dup_pointer (table, index) : (LsPointer){ 0 };
  gint64 margin_ns = ls_range_length (pointer.range) / 4;

  pointer.range = zooms ? (LsRange){ MAX (pointer.range.start_ns - margin_ns, 0),
                                     MIN (pointer.range.end_ns + margin_ns,
                                          ls_selection_get_capture (selection)->duration_ns) }
                        : (LsRange){ 0 };
  ls_selection_point_at (selection, &pointer);
  g_free (pointer.highlight);
}

static void
on_selection_changed (LsGpuPane *self)
{
  point_at_row (self, self->kind == LS_GPU_TABLE_GAPS);
}

static void
on_activated (LsGpuPane *self)
{
  point_at_row (self, TRUE);
}

static const char *
explain_no_rows (LsGpuPane *self)
{
  gint64 idle_ns = 0, late_ns = 0, unknown_ns = 0;

  for (guint i = 0; i < self->report->devices->len; i++)
    {
      const LsGpuDevice *device = ls_gpu_report_get_device (self->report, i);

      idle_ns = MAX (idle_ns, device->idle_ns);
      late_ns = MAX (late_ns, device->late_ns);
      unknown_ns = MAX (unknown_ns, device->unknown_ns);
    }
  if (self->report->devices->len == 0)
    return ls_pane_explain_narrow_scope (LS_PANE (self));
  if (idle_ns == 0)
    return _ ("No GPU idles between two of its jobs here.");
  if (late_ns > 0)
    return _ ("What the submitting threads did was not measured. Record their slices, the "
              "scheduler or stack samples too.");
  return unknown_ns > 0 ? _ ("Why the GPU idles was not measured: its jobs have no links to the "
                             "calls that submitted them. Record the API calls too.")
                        : _ ("In every gap the next job had already been submitted, so the CPU is "
                             "not the cause.");
}

static void
show_table (LsGpuPane *self)
{
  g_autoptr (LsTable) table = ls_gpu_table_new (self->report, self->kind);

  ls_table_view_set_table (self->view, table);
  if (ls_table_count_rows (table) > 0)
    ls_pane_show_content (LS_PANE (self));
  else
    ls_pane_show_empty (LS_PANE (self), explain_no_rows (self));
}

static void
show_sentences (LsGpuPane *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < MIN (self->report->devices->len, MAX_SENTENCES); i++)
    {
      g_autofree char *sentence = ls_gpu_report_dup_sentence (self->report, i);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", sentence);
    }
  gtk_label_set_text (self->sentence, text->str);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->sentence), text->len > 0 ? text->str : NULL);
}

static gpointer
work (gpointer scope, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (scope, NULL, (const char *const[]){ NULL }, cancellable);

  return ls_gpu_report_new (&inquiry->scope, cancellable);
}

static void
finish (gpointer pane, gpointer report, const GError *error)
{
  LsGpuPane *self = pane;

  g_clear_pointer (&self->report, ls_gpu_report_unref);
  self->report = report;
  show_sentences (self);
  show_table (self);
}

static void
free_scope (gpointer scope)
{
  ls_scope_clear (scope);
  g_free (scope);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { work, finish, free_scope, (GDestroyNotify) ls_gpu_report_unref };
  LsScope scope = ls_selection_dup_scope (ls_pane_get_selection (pane));

  ls_pane_start (pane, &job, g_memdup2 (&scope, sizeof scope));
}

static void
on_view_chosen (LsGpuPane *self, GVariant *state, GSimpleAction *action)
{
  g_simple_action_set_state (action, state);
  self->kind = (LsGpuTableKind) CLAMP (g_variant_get_int32 (state), 0, LS_N_GPU_TABLES - 1);
  ls_table_view_unselect (self->view);
  if (self->report != NULL)
    show_table (self);
}

/* The tools leave the window with their pane, after which GTK 4.8 takes their action for gone. */
static void
insert_actions (GtkWidget *tools, GParamSpec *spec, GActionGroup *actions)
{
  gtk_widget_insert_action_group (tools, "gpu", NULL);
  gtk_widget_insert_action_group (tools, "gpu", actions);
}

static GtkWidget *
new_tools (LsGpuPane *self)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, SPACING_PX);
  GtkWidget *buttons = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GSimpleAction) action = g_simple_action_new_stateful (
      "view", G_VARIANT_TYPE_INT32, g_variant_new_int32 (LS_GPU_TABLE_ENGINES));

  g_signal_connect_object (action, "change-state", G_CALLBACK (on_view_chosen), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (action));
  gtk_widget_insert_action_group (tools, "gpu", G_ACTION_GROUP (actions));
  g_signal_connect_data (tools, "notify::root", G_CALLBACK (insert_actions), g_object_ref (actions),
                         (GClosureNotify) (GCallback) g_object_unref, 0);
  for (int i = 0; i < LS_N_GPU_TABLES; i++)
    {
      GtkWidget *button = gtk_toggle_button_new_with_label (_ (views[i].title));

      gtk_widget_set_tooltip_text (button, _ (views[i].explanation));
      gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "i", i);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "gpu.view");
      gtk_box_append (GTK_BOX (buttons), button);
    }
  gtk_widget_add_css_class (buttons, "linked");
  self->sentence = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "xalign", 0.0,
                                 "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (tools), buttons);
  gtk_box_append (GTK_BOX (tools), GTK_WIDGET (self->sentence));
  return tools;
}

static void
set_up (LsPane *pane)
{
  LsGpuPane *self = LS_GPU_PANE (pane);

  self->view = ls_table_view_new (_ ("GPU"));
  ls_pane_set_content (pane, GTK_WIDGET (self->view));
  ls_pane_set_tools (pane, new_tools (self));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
}

static void
show_evidence (LsPane *pane, const char *id, const LsPointer *pointer)
{
  gtk_widget_activate_action (ls_pane_get_tools (pane), "gpu.view", "i",
                              g_str_equal (id, "gpu-saturated") ? LS_GPU_TABLE_ENGINES
                                                                : LS_GPU_TABLE_CAUSES);
}

static gboolean
suits (const LsSurvey *survey)
{
  return survey->counts.has_gpu_jobs;
}

static void
ls_gpu_pane_finalize (GObject *object)
{
  g_clear_pointer (&LS_GPU_PANE (object)->report, ls_gpu_report_unref);
  G_OBJECT_CLASS (ls_gpu_pane_parent_class)->finalize (object);
}

static void
ls_gpu_pane_class_init (LsGpuPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_gpu_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
  LS_PANE_CLASS (klass)->show_evidence = show_evidence;
}

static void
ls_gpu_pane_init (LsGpuPane *self)
{
}
