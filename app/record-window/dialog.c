#include "app/record-window/dialog.h"

#include <glib/gi18n.h>

#include "app/home-paths.h"
#include "app/record-window/choice-text.h"
#include "app/record-window/control.h"
#include "app/record-window/process-chooser.h"
#include "app/record/absence.h"
#include "app/settings.h"
#include "config.h"
#include "model/base/experiments.h"
#include "model/base/renderdoc.h"

struct _LsRecordDialog
{
  AdwWindow parent_instance;
  GSettings *choices; /* delayed */
  LsRecordRun *run;   /* while it starts */
  GtkFileChooserNative *file_chooser;
  const char *chosen_key; /* that its answer goes to */
  GtkWidget *faulty;
  GtkWidget *complaint; /* beside it */
};

G_DEFINE_FINAL_TYPE (LsRecordDialog, ls_record_dialog, ADW_TYPE_WINDOW)

/* The template child of each has its key for an id. */
static const struct
{
  const char *key;
  const char *property;
} bindings[] = {
  { "record-attaches", "active" },
  { "record-program", "text" },
  { "record-arguments", "text" },
  { "record-folder", "text" },
  { "record-environment", "text" },
  { "record-output-folder", "text" },
  { "record-samples", "active" },
  { "record-waits", "active" },
  { "record-calls", "active" },
  { "record-gpu", "active" },
  { "record-memory", "active" },
  { "record-delay", "value" },
  { "record-duration", "value" },
  { "record-keep-running", "active" },
  { "record-flight", "enable-expansion" },
  { "record-flight-length", "value" },
  { "record-slow-frame", "value" },
};

static const char *const other_children[] = { "launches",     "process", "surroundings",
                                              "collection",   "timing",  "extras",
                                              "experiment",   "detail",  "renderdoc",
                                              "renderdoc-row" };

static const char *const field_children[LS_N_RECORD_FIELDS] = {
  [LS_FIELD_PROGRAM] = "record-program",
  [LS_FIELD_ARGUMENTS] = "record-arguments",
  [LS_FIELD_PROCESS] = "process",
  [LS_FIELD_FOLDER] = "record-folder",
  [LS_FIELD_ENVIRONMENT] = "record-environment",
  [LS_FIELD_COLLECT] = "collection",
  [LS_FIELD_SLOW_FRAME] = "record-slow-frame",
  [LS_FIELD_EXPERIMENT] = "experiment",
  [LS_FIELD_DETAIL] = "detail",
  [LS_FIELD_OUTPUT] = "record-output-folder",
};

static gpointer
get_child (LsRecordDialog *self, const char *id)
{
  return gtk_widget_get_template_child (GTK_WIDGET (self), LS_TYPE_RECORD_DIALOG, id);
}

static LsRecordField
get_target_field (LsRecordDialog *self)
{
  return g_settings_get_boolean (self->choices, "record-attaches") ? LS_FIELD_PROCESS
                                                                   : LS_FIELD_PROGRAM;
}

static void
withdraw_complaint (LsRecordDialog *self)
{
  GtkWidget *complaint = g_steal_pointer (&self->complaint);

  if (complaint == NULL)
    return;
  gtk_widget_remove_css_class (self->faulty, "error");
  gtk_list_box_remove (GTK_LIST_BOX (gtk_widget_get_parent (complaint)), complaint);
}

/* In a row of its own below the field's, which is unfolded and scrolled to. */
static void
complain (LsRecordDialog *self, LsRecordField field, const char *message)
{
  GtkWidget *child = get_child (self, field_children[field]);
  GtkWidget *row = gtk_widget_get_ancestor (child, GTK_TYPE_LIST_BOX_ROW);
  GtkWidget *fold = gtk_widget_get_ancestor (child, ADW_TYPE_EXPANDER_ROW);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", message, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 1, NULL);

  withdraw_complaint (self);
  self->faulty = child;
  self->complaint =
      g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", label, "activatable", FALSE, "focusable", FALSE,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_ALERT, NULL);
  gtk_widget_add_css_class (self->complaint, "complaint");
  if (GTK_IS_EDITABLE (child))
    gtk_widget_add_css_class (child, "error");
  gtk_list_box_insert (GTK_LIST_BOX (gtk_widget_get_parent (row)), self->complaint,
                       gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (row)) + 1);
  if (fold != NULL && fold != child)
    adw_expander_row_set_expanded (ADW_EXPANDER_ROW (fold), TRUE);
  gtk_widget_grab_focus (child);
}

static void
update (LsRecordDialog *self)
{
  static const struct
  {
    const char *id;
    char *(*dup_text) (GSettings *choices);
  } folds[] = {
    { "surroundings", ls_record_choices_dup_surroundings },
    { "collection", ls_record_choices_dup_collection },
    { "timing", ls_record_choices_dup_timing },
    { "record-flight", ls_record_choices_dup_flight },
  };

  withdraw_complaint (self);
  for (gsize i = 0; i < G_N_ELEMENTS (folds); i++)
    {
      g_autofree char *text = folds[i].dup_text (self->choices);
      g_autofree char *markup = g_markup_escape_text (text, -1);

      adw_expander_row_set_subtitle (get_child (self, folds[i].id), markup);
    }
}

/* The list has each LsExperiment, and then the diagnosis. */
static const char *
get_experiment_id (guint position)
{
  return position < LS_N_EXPERIMENTS ? ls_experiment_get_id (position) : LS_DIAGNOSE_ID;
}

static void
explain_experiment (LsRecordDialog *self)
{
  AdwComboRow *row = get_child (self, "experiment");
  guint position = adw_combo_row_get_selected (row);
  g_autofree char *markup = g_markup_escape_text (
      position == LS_EXPERIMENT_NONE ? _ ("You can also switch them while you record")
      : position < LS_N_EXPERIMENTS  ? ls_experiment_get_question (position)
                                     : _ ("Runs each in turn after the delay, then stops"),
      -1);

  withdraw_complaint (self);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (row), markup);
}

/* The row's own label would give way to the long subtitle. */
static void
set_up_title (GtkSignalListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);

  gtk_expression_bind (
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT,
                                   gtk_property_expression_new (GTK_TYPE_LIST_ITEM, NULL, "item"),
                                   "string"),
      label, "label", item);
  gtk_list_item_set_child (item, label);
}

static void
set_up_extras (LsRecordDialog *self, const char *experiment)
{
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  const char *absence = ls_renderdoc_explain_absence ();
  g_autofree char *markup = absence != NULL ? g_markup_escape_text (absence, -1) : NULL;
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  guint chosen = 0;

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_title), NULL);
  gtk_string_list_append (titles, C_ ("experiment", "Off"));
  for (guint position = 1; position <= LS_N_EXPERIMENTS; position++)
    {
      gtk_string_list_append (titles, position < LS_N_EXPERIMENTS
                                          ? ls_experiment_get_title (position)
                                          : _ ("Diagnose"));
      chosen = g_str_equal (get_experiment_id (position), experiment) ? position : chosen;
    }
  g_object_set (get_child (self, "experiment"), "factory", factory, "model", titles, "selected",
                chosen, NULL);
  adw_expander_row_set_expanded (get_child (self, "extras"), chosen != 0);
  explain_experiment (self);
  if (chosen != 0)
    g_settings_set_boolean (self->choices, "record-attaches", FALSE);
  if (markup != NULL)
    g_object_set (get_child (self, "renderdoc-row"), "subtitle", markup, "sensitive", FALSE, NULL);
}

static LsRecordRequest *
make_request (LsRecordDialog *self, GError **error)
{
  const char *name = NULL;
  int pid = ls_process_chooser_get_chosen (get_child (self, "process"), &name);
  g_autoptr (LsRecordRequest) request = ls_record_request_new (self->choices, pid, name, error);
  g_autofree char *frames = g_strdup (gtk_editable_get_text (get_child (self, "detail")));

  if (request != NULL && get_target_field (self) == LS_FIELD_PROGRAM
      && !ls_record_request_add_extras (
          request, get_experiment_id (adw_combo_row_get_selected (get_child (self, "experiment"))),
          g_strstrip (frames), gtk_switch_get_active (get_child (self, "renderdoc")), error))
    return NULL;
  return g_steal_pointer (&request);
}

static void
focus_target (LsRecordDialog *self)
{
  gtk_widget_grab_focus (get_child (self, field_children[get_target_field (self)]));
}

static void
set_run (LsRecordDialog *self, LsRecordRun *run)
{
  if (self->run != NULL)
    g_signal_handlers_disconnect_by_data (self->run, self);
  g_set_object (&self->run, run);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.record", run == NULL);
}

static void
on_run_changed (LsRecordDialog *self, LsRecordRun *run)
{
  const LsRecordState *state = ls_record_run_get_state (run);

  if (state->has_started)
    {
      g_settings_apply (self->choices);
      ls_window_follow_recording (LS_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self))),
                                  run);
      gtk_window_destroy (GTK_WINDOW (self));
    }
  else if (state->is_over)
    {
      g_autofree char *output = ls_record_run_dup_output (run);
      g_autofree char *message = g_strjoin ("\n", state->failure, *output ? output : NULL, NULL);

      set_run (self, NULL);
      complain (self, get_target_field (self), message);
    }
}

static void
record (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsRecordDialog *self = LS_RECORD_DIALOG (widget);
  g_autoptr (GError) error = NULL;
  g_autoptr (LsRecordRun) run = NULL;
  LsRecordRequest *request;

  /* A number that is being typed counts too. */
  if (GTK_IS_TEXT (gtk_window_get_focus (GTK_WINDOW (self))))
    {
      GtkWidget *parent = gtk_widget_get_parent (gtk_window_get_focus (GTK_WINDOW (self)));

      if (GTK_IS_SPIN_BUTTON (parent))
        gtk_spin_button_update (GTK_SPIN_BUTTON (parent));
    }
  request = make_request (self, &error);
  run = request ? ls_record_run_new (request, &error) : NULL;
  if (run == NULL)
    {
      complain (self,
                error->domain == LS_RECORD_FIELD_ERROR ? (LsRecordField) error->code
                                                       : get_target_field (self),
                error->message);
      return;
    }
  withdraw_complaint (self);
  set_run (self, run);
  g_signal_connect_swapped (run, "changed", G_CALLBACK (on_run_changed), self);
}

static void
on_file_chosen (LsRecordDialog *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->file_chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;
  g_autofree char *text =
      file && g_file_peek_path (file) ? ls_path_dup_shortened (g_file_peek_path (file)) : NULL;

  if (text != NULL)
    gtk_editable_set_text (get_child (self, self->chosen_key), text);
}

/* @parameter is the key of a path. */
static void
choose_file (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsRecordDialog *self = LS_RECORD_DIALOG (widget);
  gboolean is_program = g_str_equal (g_variant_get_string (parameter, NULL), "record-program");

  if (self->file_chooser != NULL)
    return;
  self->chosen_key = g_intern_string (g_variant_get_string (parameter, NULL));
  self->file_chooser = gtk_file_chooser_native_new (
      is_program ? _ ("Choose a Program") : _ ("Choose a Folder"), GTK_WINDOW (self),
      is_program ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
      _ ("_Choose"), NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->file_chooser), TRUE);
  g_signal_connect_object (self->file_chooser, "response", G_CALLBACK (on_file_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->file_chooser));
}

/* Not left to dispose, as others may hold the dialog for longer than it is there. */
static void
ls_record_dialog_unrealize (GtkWidget *widget)
{
  LsRecordDialog *self = LS_RECORD_DIALOG (widget);

  set_run (self, NULL);
  withdraw_complaint (self);
  g_signal_handlers_disconnect_by_data (self->choices, self);
  if (self->file_chooser != NULL)
    gtk_native_dialog_hide (GTK_NATIVE_DIALOG (self->file_chooser));
  g_clear_object (&self->file_chooser);
  GTK_WIDGET_CLASS (ls_record_dialog_parent_class)->unrealize (widget);
}

static void
ls_record_dialog_finalize (GObject *object)
{
  g_object_unref (LS_RECORD_DIALOG (object)->choices);
  G_OBJECT_CLASS (ls_record_dialog_parent_class)->finalize (object);
}

static void
ls_record_dialog_class_init (LsRecordDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_record_dialog_finalize;
  widget_class->unrealize = ls_record_dialog_unrealize;
  g_type_ensure (LS_TYPE_PROCESS_CHOOSER);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/record-dialog.ui");
  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    gtk_widget_class_bind_template_child_full (widget_class, bindings[i].key, FALSE, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (other_children); i++)
    gtk_widget_class_bind_template_child_full (widget_class, other_children[i], FALSE, 0);
  gtk_widget_class_bind_template_callback (widget_class, withdraw_complaint);
  gtk_widget_class_bind_template_callback (widget_class, explain_experiment);
  gtk_widget_class_install_action (widget_class, "dialog.record", NULL, record);
  gtk_widget_class_install_action (widget_class, "dialog.choose", "s", choose_file);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

/* The wheel scrolls the dialog, and must not change a number that passes under the pointer. */
static void
ignore_wheel (GtkWidget *spin_button)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (spin_button);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
offer_default_folder (GSettings *choices)
{
  g_autofree char *chosen = g_settings_get_string (choices, "record-output-folder");
  g_autofree char *folder = ls_record_dup_default_folder ();
  g_autofree char *shortened = ls_path_dup_shortened (folder);

  if (*chosen == '\0')
    g_settings_set_string (choices, "record-output-folder", shortened);
}

static void
ls_record_dialog_init (LsRecordDialog *self)
{
  self->choices = ls_settings_new ();
  g_settings_delay (self->choices);
  offer_default_folder (self->choices);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (bindings); i++)
    {
      GtkWidget *child = get_child (self, bindings[i].key);

      g_settings_bind (self->choices, bindings[i].key, child, bindings[i].property,
                       G_SETTINGS_BIND_NO_SENSITIVITY);
      if (GTK_IS_SPIN_BUTTON (child))
        ignore_wheel (child);
    }
  g_signal_connect_swapped (self->choices, "changed", G_CALLBACK (update), self);
  g_signal_connect_data (self->choices, "changed::record-attaches", G_CALLBACK (focus_target), self,
                         NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  update (self);
}

static void
explain_absence (LsWindow *window)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Cannot Record"), _ (LS_RECORDER_ABSENCE));

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

void
ls_record_dialog_present (LsWindow *window, const char *experiment)
{
  LsRecordDialog *self;

  if (!HAS_RECORDER)
    {
      explain_absence (window);
      return;
    }
  self = g_object_new (LS_TYPE_RECORD_DIALOG, "transient-for", window, NULL);
  set_up_extras (self, experiment);
  gtk_window_present (GTK_WINDOW (self));
  focus_target (self);
}
