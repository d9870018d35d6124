/* The window's actions that ask something of the program which is being recorded. */
#include <glib/gi18n.h>

#include "app/record-window/control-private.h"
#include "app/record-window/dialog.h"
#include "model/base/experiments.h"

/* NULL unless there is one that takes orders now. */
static LsRecordRun *
get_steerable_run (LsWindow *window)
{
  LsRecordRun *run = ls_window_get_recording (window);

  return run != NULL && ls_record_run_get_request (run)->can_steer
                 && !ls_record_run_get_state (run)->is_stopping
             ? run
             : NULL;
}

void
ls_window_update_steering_actions (LsWindow *window)
{
  LsRecordRun *run = get_steerable_run (window);
  const LsRecordState *state = run != NULL ? ls_record_run_get_state (run) : NULL;
  gboolean is_recording = run != NULL && state->is_recording;

  g_simple_action_set_state (
      ls_window_get_action (window, "run-experiment"),
      g_variant_new_string (run != NULL ? ls_steering_state_get_id (&state->steering) : "none"));
  g_simple_action_set_enabled (ls_window_get_action (window, "detail-frames"),
                               is_recording && ls_record_run_get_request (run)->times_gpu);
  g_simple_action_set_enabled (ls_window_get_action (window, "capture-in-renderdoc"), is_recording);
  g_simple_action_set_enabled (ls_window_get_action (window, "restart-recording"), run != NULL);
}

static void
run_experiment (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const char *id = g_variant_get_string (parameter, NULL);
  gboolean diagnoses = g_str_equal (id, LS_DIAGNOSE_ID);
  LsRecordRun *run = get_steerable_run (window);
  LsExperiment experiment = LS_EXPERIMENT_NONE;

  if (!diagnoses && !ls_experiment_parse (id, &experiment))
    return;
  if (ls_window_get_recording (window) == NULL)
    ls_record_dialog_present (window, id);
  else if (run == NULL)
    ls_window_add_toast (window,
                         adw_toast_new (_ ("This recording takes no experiment. Stop it first.")));
  /* Its button is a toggle, so a second click ends it. */
  else if (diagnoses && ls_record_run_get_state (run)->steering.diagnosis_step == 0)
    ls_record_run_diagnose (run);
  else
    ls_record_run_set_experiment (run, experiment);
  /* A finding may have asked, and the answer comes there. */
  ls_window_show_live_view (window);
}

static void
detail_frames (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_record_run_detail_frames (get_steerable_run (window));
}

static void
capture_in_renderdoc (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_record_run_capture_in_renderdoc (get_steerable_run (window));
}

static void
restart (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_auto (LsSteeringMessage) message =
      ls_steering_state_word (&ls_record_run_get_state (get_steerable_run (window))->steering);

  if (message.restart_option != NULL)
    ls_window_restart_recording (window, message.restart_option);
}

void
ls_window_add_steering_actions (LsWindow *window)
{
  static const GActionEntry actions[] = {
    { "run-experiment", run_experiment, "s", "'none'" },
    { "detail-frames", detail_frames },
    { "capture-in-renderdoc", capture_in_renderdoc },
    { "restart-recording", restart },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
