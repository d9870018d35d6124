#include "app/save-selection.h"

#include <glib/gi18n.h>

#include "app/recent-files.h"
#include "app/save-selection-choices.h"
#include "app/save-selection-job.h"
#include "app/saving.h"
#include "config.h"
#include "model/base/text.h"
#include "model/store/native-file.h"
#include "widgets/job.h"
#include "widgets/lane-chooser.h"

#define PROGRESS_INTERVAL_MS 100
#define MAX_FILTER_CHARACTERS 80

struct _LsSaveSelection
{
  AdwWindow parent_instance;
  LsSaveChoices choices;
  LsLaneChooser *chooser;
  GtkFileChooserNative *file_chooser;
  LsSaveJob *job; /* the latest */
  GCancellable *running;
  guint progress_timer;

  /* Template children. */
  GtkWidget *save;
  GtkWidget *rows;
  AdwComboRow *time;
  AdwComboRow *lanes;
  GtkPopover *lane_popover;
  AdwActionRow *filter_row;
  GtkSwitch *filters;
  AdwComboRow *format;
  GtkSwitch *anonymizes;
  GtkLabel *status;
  GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE (LsSaveSelection, ls_save_selection, ADW_TYPE_WINDOW)

static LsWindow *
get_window (LsSaveSelection *self)
{
  return LS_WINDOW (gtk_window_get_transient_for (GTK_WINDOW (self)));
}

static const char *
get_suffix (LsSaveSelection *self)
{
  return adw_combo_row_get_selected (self->format) == LS_SAVE_NATIVE ? LS_NATIVE_SUFFIX
                                                                     : LS_CHROME_JSON_SUFFIX;
}

static LsScope
dup_scope (LsSaveSelection *self)
{
  const LsSaveChoices *choices = &self->choices;
  g_autoptr (GBytes) chosen = ls_lane_chooser_dup_lanes (self->chooser);
  GBytes *lanes[] = { NULL, choices->shown_lanes, chosen, choices->selected.lanes };

  return ls_scope_copy (
      &(LsScope){ choices->selected.capture,
                  ls_save_choices_get_range (choices, adw_combo_row_get_selected (self->time)),
                  lanes[adw_combo_row_get_selected (self->lanes)],
                  gtk_switch_get_active (self->filters) ? choices->selected.matcher : NULL });
}

static void
show_status (LsSaveSelection *self, const char *text, gboolean is_error)
{
  gtk_label_set_text (self->status, text);
  (is_error ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self->status),
                                                                       "error");
}

static gboolean
show_progress (gpointer data)
{
  LsSaveSelection *self = data;

  if (ls_progress_get (&self->job->progress) < 0)
    gtk_progress_bar_pulse (self->progress);
  else
    gtk_progress_bar_set_fraction (self->progress, ls_progress_get (&self->job->progress));
  return G_SOURCE_CONTINUE;
}

static void
set_saving (LsSaveSelection *self, gboolean is_saving)
{
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  if (is_saving)
    self->progress_timer = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress, self);
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->progress), is_saving);
  gtk_widget_set_sensitive (self->rows, !is_saving);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "selection.save", !is_saving);
}

static void
announce (LsSaveSelection *self)
{
  g_autoptr (GFile) file = g_file_new_for_path (self->job->path);
  g_autofree char *basename = g_file_get_basename (file);
  g_autofree char *name = ls_text_dup_line (basename, 0);
  g_autofree char *size = g_format_size ((guint64) self->job->size_bytes);
  g_autofree char *markup = g_markup_printf_escaped (_ ("Saved “%1$s” (%2$s)"), name, size);
  g_autofree char *report = ls_anonymizer_dup_report (self->job->options.anonymizer);
  g_autofree char *report_markup = report ? g_markup_escape_text (report, -1) : NULL;

  ls_recent_files_add (file);
  ls_window_add_toast (get_window (self), adw_toast_new (markup));
  if (report != NULL)
    ls_window_add_toast (get_window (self), adw_toast_new (report_markup));
}

static void
on_done (gpointer owner, gpointer result, const GError *error)
{
  LsSaveSelection *self = owner;
  g_autofree char *details = ls_anonymizer_dup_details (self->job->options.anonymizer);

  set_saving (self, FALSE);
  if (error != NULL)
    show_status (self, error->message, TRUE);
  else if (self->job->path == NULL)
    show_status (
        self,
        details ? details
                : _ ("Found no user name, home folder, host name or environment value to remove."),
        FALSE);
  else
    {
      announce (self);
      gtk_window_destroy (GTK_WINDOW (self));
    }
}

static void
start (LsSaveSelection *self, const char *path)
{
  static const LsJobClass class = { ls_save_job_run, on_done, ls_save_job_release };
  LsSaveOptions options = {
    dup_scope (self), adw_combo_row_get_selected (self->format),
    g_ptr_array_ref (ls_notebook_get_notes (self->choices.dossier->notebook)),
    self->choices.view ? g_variant_ref (self->choices.view) : NULL,
    gtk_switch_get_active (self->anonymizes) ? ls_anonymizer_new () : NULL
  };

  g_clear_pointer (&self->job, ls_save_job_release);
  self->job = ls_save_job_new (get_window (self), &options, path);
  ls_job_start (&self->running, &class, self, g_atomic_rc_box_acquire (self->job));
}

static void
update (LsSaveSelection *self)
{
  g_auto (LsScope) scope = dup_scope (self);
  g_autofree char *time = ls_scope_dup_time_text (&scope);
  g_autofree char *lanes = ls_scope_dup_lanes_text (&scope);

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->time), time);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->lanes), lanes);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->format),
                               adw_combo_row_get_selected (self->format) == LS_SAVE_NATIVE
                                   ? _ ("Small enough to attach")
                                   : _ ("Larger; also opens in Perfetto"));
  ls_job_cancel (&self->running);
  show_status (self,
               gtk_switch_get_active (self->anonymizes)
                   ? _ ("Looking for what to remove…")
                   : _ ("Names, paths and arguments are saved as they are."),
               FALSE);
  if (gtk_switch_get_active (self->anonymizes))
    start (self, NULL);
}

static void
on_lanes_chosen (LsSaveSelection *self)
{
  adw_combo_row_set_selected (self->lanes, LS_SAVE_CHOSEN_LANES);
  update (self);
}

static void
on_place_chosen (LsSaveSelection *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->file_chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;
  g_autofree char *path = file ? ls_file_dup_path_with_suffix (file, get_suffix (self)) : NULL;

  if (path == NULL)
    return;
  start (self, path);
  set_saving (self, TRUE);
  show_status (self, _ ("Saving…"), FALSE);
}

static void
ask_where (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsSaveSelection *self = LS_SAVE_SELECTION (widget);
  const LsDossier *dossier = self->choices.dossier;
  /* Translators: ends the suggested name of a file that holds a part of a capture. */
  g_autofree char *ending = g_strconcat (_ ("-part"), get_suffix (self), NULL);
  g_autofree char *name = ls_title_dup_file_name (dossier->title, ending);
  g_autoptr (GFile) folder = g_file_get_parent (dossier->file);

  if (self->file_chooser != NULL)
    return;
  self->file_chooser = gtk_file_chooser_native_new (
      _ ("Save Selection As"), GTK_WINDOW (self), GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
  if (g_file_peek_path (dossier->file) != NULL
      && !g_str_has_prefix (g_file_peek_path (dossier->file), "/dev/"))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (self->file_chooser), folder, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->file_chooser), name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->file_chooser), TRUE);
  g_signal_connect_object (self->file_chooser, "response", G_CALLBACK (on_place_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->file_chooser));
}

/* Stops a save, and else closes the dialog. */
static void
cancel (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsSaveSelection *self = LS_SAVE_SELECTION (widget);

  if (self->progress_timer == 0)
    gtk_window_close (GTK_WINDOW (self));
  else
    {
      set_saving (self, FALSE);
      update (self);
    }
}

/* Not left to dispose, as others may hold the dialog for longer than it is there. */
static void
ls_save_selection_unrealize (GtkWidget *widget)
{
  LsSaveSelection *self = LS_SAVE_SELECTION (widget);

  ls_job_cancel (&self->running);
  g_clear_handle_id (&self->progress_timer, g_source_remove);
  g_clear_pointer (&self->job, ls_save_job_release);
  if (self->file_chooser != NULL)
    gtk_native_dialog_hide (GTK_NATIVE_DIALOG (self->file_chooser));
  g_clear_object (&self->file_chooser);
  GTK_WIDGET_CLASS (ls_save_selection_parent_class)->unrealize (widget);
}

static void
ls_save_selection_finalize (GObject *object)
{
  ls_save_choices_clear (&LS_SAVE_SELECTION (object)->choices);
  G_OBJECT_CLASS (ls_save_selection_parent_class)->finalize (object);
}

static void
ls_save_selection_class_init (LsSaveSelectionClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = ls_save_selection_finalize;
  widget_class->unrealize = ls_save_selection_unrealize;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/save-selection.ui");
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, save);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, rows);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, time);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, lanes);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, lane_popover);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, filter_row);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, filters);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, format);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, anonymizes);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, status);
  gtk_widget_class_bind_template_child (widget_class, LsSaveSelection, progress);
  gtk_widget_class_install_action (widget_class, "selection.save", NULL, ask_where);
  gtk_widget_class_install_action (widget_class, "selection.cancel", NULL, cancel);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "selection.cancel", NULL);
}

static void
ls_save_selection_init (LsSaveSelection *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* What is selected comes first; else what is in view. */
static void
offer_choices (LsSaveSelection *self)
{
  const LsSaveChoices *choices = &self->choices;
  g_autofree char *filter = ls_text_dup_line (choices->filter, MAX_FILTER_CHARACTERS);
  g_autofree char *filter_markup = g_markup_escape_text (filter, -1);
  gboolean is_zoomed =
      choices->in_view.start_ns > 0 || choices->in_view.end_ns < LS_RANGE_ALL.end_ns;

  if (choices->has_selected_time)
    gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (self->time)),
                            _ ("Selected range"));
  if (choices->selected.lanes != NULL)
    gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (self->lanes)),
                            _ ("Selected"));
  adw_combo_row_set_selected (self->time, choices->has_selected_time ? LS_SAVE_SELECTED_TIME
                                          : is_zoomed                ? LS_SAVE_TIME_IN_VIEW
                                                                     : LS_SAVE_ALL_TIME);
  adw_combo_row_set_selected (self->lanes,
                              choices->selected.lanes ? LS_SAVE_SELECTED_LANES : LS_SAVE_ALL_LANES);
  gtk_switch_set_active (self->filters, choices->selected.matcher != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->filter_row), choices->selected.matcher != NULL);
  adw_action_row_set_subtitle (self->filter_row,
                               choices->selected.matcher ? filter_markup : _ ("No filter is set"));
  self->chooser = ls_lane_chooser_new (choices->selected.capture, choices->selected.lanes
                                                                      ? choices->selected.lanes
                                                                      : choices->shown_lanes);
  gtk_popover_set_child (self->lane_popover, GTK_WIDGET (self->chooser));
}

void
ls_save_selection_present (LsWindow *window)
{
  LsSaveSelection *self = g_object_new (LS_TYPE_SAVE_SELECTION, "transient-for", window, NULL);
  gpointer lists[] = { self->time, self->lanes, self->format };
  gpointer switches[] = { self->filters, self->anonymizes };

  self->choices = ls_save_choices_make (ls_window_get_page (window));
  offer_choices (self);
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_signal_connect_object (lists[i], "notify::selected", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (switches); i++)
    g_signal_connect_object (switches[i], "notify::active", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (on_lanes_chosen), self,
                           G_CONNECT_SWAPPED);
  update (self);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (self->save);
}
