#include "app/record-window/control-private.h"

#include <glib/gi18n.h>

#include "app/home-paths.h"
#include "app/recent-files.h"
#include "app/record-window/dialog.h"
#include "model/analysis/summary/notices.h"
#include "model/base/renderdoc.h"

#define CONTROL_KEY "record-control"

/* The window owns it. */
typedef struct
{
  LsRecordBar *bar;
  char *folder; /* of the latest capture, fit for a label */
  gboolean is_asking;
  gboolean closes;      /* when the recording is over */
  char *restart_option; /* NULL unless it is then to start anew */
  GFile *baseline;      /* what a run that was restarted with an experiment is compared with */
} Control;

static void
free_control (gpointer data)
{
  Control *self = data;

  g_object_unref (self->bar);
  g_free (self->folder);
  g_free (self->restart_option);
  g_clear_object (&self->baseline);
  g_free (self);
}

static Control *
get_control (LsWindow *window)
{
  return g_object_get_data (G_OBJECT (window), CONTROL_KEY);
}

LsRecordRun *
ls_window_get_recording (LsWindow *window)
{
  LsRecordRun *run = ls_record_bar_get_run (get_control (window)->bar);

  return run != NULL && !ls_record_run_get_state (run)->is_over ? run : NULL;
}

static void
enable (LsWindow *window, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (ls_window_get_action (window, name), is_enabled);
}

static void
update_actions (LsWindow *window)
{
  LsRecordRun *run = ls_window_get_recording (window);
  const LsRecordState *state = run ? ls_record_run_get_state (run) : NULL;
  gboolean goes_on = run != NULL && !state->is_stopping;

  enable (window, "record", run == NULL);
  enable (window, "stop-recording", goes_on);
  enable (window, "save-recording", goes_on && state->is_recording && !state->is_saving);
  ls_window_update_steering_actions (window);
}

static void
show_pane (LsCapturePage *page, const char *name)
{
  g_signal_handlers_disconnect_by_func (page, show_pane, (gpointer) name);
  if (ls_capture_page_get_view (page) != NULL)
    ls_pane_deck_show (ls_capture_view_get_deck (ls_capture_page_get_view (page)), name);
}

static void
open_capture (LsWindow *window, GFile *file, const char *pane)
{
  LsCapturePage *page = ls_capture_page_new (file);

  if (pane != NULL)
    g_signal_connect (page, "settled", G_CALLBACK (show_pane), (gpointer) pane);
  ls_window_add_page (window, page);
}

static void
on_saved (LsWindow *window, GFile *file, LsRecordRun *run)
{
  Control *self = get_control (window);
  const LsRecordState *state = ls_record_run_get_state (run);
  gboolean is_experiment =
      ls_record_request_has_extra (ls_record_run_get_request (run), "--experiment");
  g_autofree char *folder = g_path_get_dirname (g_file_peek_path (file));

  g_free (self->folder);
  self->folder = ls_path_dup_shortened (folder);
  ls_recent_files_add (file);
  if (self->restart_option != NULL && !is_experiment)
    g_set_object (&self->baseline, file);
  if (self->closes || self->restart_option != NULL)
    return;
  ls_record_bar_make_room (self->bar);
  if (is_experiment && self->baseline != NULL)
    ls_window_compare (window, self->baseline, file);
  else
    open_capture (window, file, state->wanted_pane);
}

static void
show_error (LsWindow *window, const GError *error)
{
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  ls_window_add_toast (window, adw_toast_new (markup));
}

static void
on_renderdoc_frame (LsWindow *window, GFile *file)
{
  g_autoptr (GError) error = NULL;

  if (!ls_renderdoc_open (g_file_peek_path (file), NULL, &error))
    show_error (window, error);
}

static void
start_anew (LsWindow *window, LsRecordRun *ended)
{
  g_autofree char *option = g_steal_pointer (&get_control (window)->restart_option);
  g_autoptr (GError) error = NULL;
  LsRecordRequest *request =
      ls_record_request_repeat (ls_record_run_get_request (ended), option, &error);
  g_autoptr (LsRecordRun) run = request != NULL ? ls_record_run_new (request, &error) : NULL;

  if (run != NULL)
    ls_window_follow_recording (window, run);
  else
    show_error (window, error);
}

void
ls_window_show_live_view (LsWindow *window)
{
  ls_record_bar_show_live_view (get_control (window)->bar);
}

void
ls_window_restart_recording (LsWindow *window, const char *option)
{
  get_control (window)->restart_option = g_strdup (option);
  ls_record_run_quit (ls_window_get_recording (window));
}

static void
announce (LsWindow *window, const LsRecordState *state)
{
  g_autofree char *place = g_strdup_printf (_ ("Saved in %s."), get_control (window)->folder);
  g_autofree char *text = g_strjoin (
      " ", place, ls_exit_status_is_on_request (state->exit_status) ? NULL : state->ending, NULL);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  ls_window_add_toast (window, adw_toast_new (markup));
}

static void
on_changed (LsWindow *window, LsRecordRun *run)
{
  Control *self = get_control (window);
  const LsRecordState *state = ls_record_run_get_state (run);
  gboolean closes = self->closes && state->failure == NULL;

  update_actions (window);
  if (!state->is_over)
    return;
  if (self->restart_option != NULL && !self->closes && state->failure == NULL)
    {
      start_anew (window, run);
      return;
    }
  g_clear_pointer (&self->restart_option, g_free);
  g_clear_object (&self->baseline);
  self->closes = FALSE;
  if (!ls_record_state_has_trouble (state))
    {
      announce (window, state);
      ls_record_bar_set_run (self->bar, NULL);
    }
  if (closes)
    gtk_window_close (GTK_WINDOW (window));
}

void
ls_window_follow_recording (LsWindow *window, LsRecordRun *run)
{
  ls_record_bar_set_run (get_control (window)->bar, run);
  g_signal_connect_object (run, "changed", G_CALLBACK (on_changed), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (run, "saved", G_CALLBACK (on_saved), window, G_CONNECT_SWAPPED);
  g_signal_connect_object (run, "renderdoc", G_CALLBACK (on_renderdoc_frame), window,
                           G_CONNECT_SWAPPED);
  update_actions (window);
}

static void
on_response (LsWindow *window, const char *response, GtkWindow *dialog)
{
  Control *self = get_control (window);

  /* The window may go now, and GTK would leave the dialog pointing at it. */
  gtk_window_set_transient_for (dialog, NULL);
  self->is_asking = FALSE;
  if (!g_str_equal (response, "stop"))
    return;
  self->closes = ls_window_get_recording (window) != NULL;
  if (self->closes)
    ls_record_run_stop (ls_window_get_recording (window));
  else
    gtk_window_close (GTK_WINDOW (window));
}

static void
ask (LsWindow *window, const char *name)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Stop the Recording?"), NULL));

  adw_message_dialog_format_body (
      dialog, _ ("The capture of “%s” is saved first, and will be among the recent files."), name);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Keep Recording"), "stop",
                                    _ ("_Stop and Close"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "stop", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "stop");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), window, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

gboolean
ls_window_recording_lets_close (LsWindow *window)
{
  Control *self = get_control (window);
  LsRecordRun *run = ls_window_get_recording (window);

  if (self->is_asking)
    return FALSE;
  /* Who insists need not wait: the recorder saves without the window. */
  if (run == NULL || self->closes)
    return TRUE;
  self->closes = ls_record_run_get_state (run)->is_stopping;
  self->is_asking = !self->closes;
  if (self->is_asking)
    ask (window, ls_record_run_get_request (run)->name);
  return FALSE;
}

static void
record (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_record_dialog_present (window, "none");
}

static void
stop (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_record_run_stop (ls_window_get_recording (window));
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_record_run_save_now (ls_window_get_recording (window));
}

/* Others may hold the window for longer than it is there. */
static void
let_go (LsWindow *window)
{
  ls_record_bar_set_run (get_control (window)->bar, NULL);
}

void
ls_window_add_record_actions (LsWindow *window, LsRecordBar *bar)
{
  static const GActionEntry actions[] = { { "record", record },
                                          { "stop-recording", stop },
                                          { "save-recording", save } };

  g_object_set_data_full (G_OBJECT (window), CONTROL_KEY,
                          g_memdup2 (&(Control){ g_object_ref (bar) }, sizeof (Control)),
                          free_control);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
  ls_window_add_steering_actions (window);
  g_signal_connect (window, "unrealize", G_CALLBACK (let_go), NULL);
  update_actions (window);
}
