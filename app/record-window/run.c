#include "app/record-window/run.h"

#include <glib/gi18n.h>
#include <sys/socket.h>

#include "app/record-window/output-tail.h"
#include "app/record-window/recorder-process.h"
#include "app/record/live-reading.h"
#include "model/base/experiments.h"
#include "model/base/renderdoc.h"
#include "model/base/text.h"

#define MAX_READINGS (LS_LIVE_KEPT_SECONDS * 1000 / LS_LIVE_INTERVAL_MS + 1)
#define MAX_NEWS_CHARACTERS 1000
#define TRIM_INTERVAL_SECONDS 2

struct _LsRecordRun
{
  GObject parent_instance;
  LsRecordRequest *request;
  LsRecordState state;
  LsRecorderProcess recorder;
  GCancellable *listening;
  guint trim_timer;
};

G_DEFINE_FINAL_TYPE (LsRecordRun, ls_record_run, G_TYPE_OBJECT)

static guint changed_signal;
static guint saved_signal;
static guint renderdoc_signal;

/* A recorder that has gone takes none, and the run learns of that from its news. */
static void
send_command (LsRecordRun *self, const char *command, const char *argument)
{
  g_autofree char *line = g_strdup_printf ("%s %s\n", command, argument);

  send (self->recorder.control_fd, line, strlen (line), MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void
keep_text (char **slot, const char *text)
{
  g_free (*slot);
  *slot = ls_text_dup_line (text, MAX_NEWS_CHARACTERS);
}

static void
take_capture (LsRecordRun *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  self->state.is_saving = FALSE;
  self->state.n_saved++;
  g_signal_emit (self, saved_signal, 0, file);
  self->state.wanted_pane = NULL;
}

static void
take_reading (LsRecordRun *self, const char *text)
{
  LsLiveReading reading;

  if (!ls_live_reading_parse (&reading, text))
    return;
  if (self->state.readings->len == MAX_READINGS)
    g_array_remove_index (self->state.readings, 0);
  g_array_append_val (self->state.readings, reading);
}

/* Shows what has been measured, unless the recording is about to be saved anyway. */
static void
take_detail (LsRecordRun *self, const char *text)
{
  if (!g_str_equal (text, LS_DETAIL_MEASURED))
    return;
  self->state.steering.errand = LS_ERRAND_NONE;
  self->state.wanted_pane = "draws";
  if (!self->state.is_stopping)
    ls_record_run_save_now (self);
}

static void
take_renderdoc_frame (LsRecordRun *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_signal_emit (self, renderdoc_signal, 0, file);
  if (!self->state.is_stopping)
    ls_record_run_save_now (self);
}

static void
take_news (LsRecordRun *self, LsNews news, const char *text)
{
  LsRecordState *state = &self->state;

  ls_steering_state_take_news (&state->steering, news, text);
  switch (news)
    {
    case LS_NEWS_STARTED:
    case LS_NEWS_RECORDING:
      state->has_started = TRUE;
      state->is_recording = news == LS_NEWS_RECORDING;
      state->since_us = g_get_monotonic_time ();
      break;
    case LS_NEWS_NOTICE:
      g_ptr_array_add (state->notices, ls_text_dup_line (text, MAX_NEWS_CHARACTERS));
      break;
    case LS_NEWS_EXIT_STATUS:
      keep_text (&state->exit_status, text);
      break;
    case LS_NEWS_ENDED:
      keep_text (&state->ending, text);
      break;
    case LS_NEWS_SAVING:
      state->is_saving = TRUE;
      state->is_stopping |= !self->request->is_flight && !g_str_equal (text, LS_SAVING_LATEST);
      break;
    case LS_NEWS_SAVED:
      take_capture (self, text);
      break;
    case LS_NEWS_FAILED:
      state->is_saving = FALSE;
      keep_text (&state->failure, text);
      break;
    case LS_NEWS_LIVE:
      take_reading (self, text);
      break;
    case LS_NEWS_DIAGNOSIS:
      state->wanted_pane = state->steering.diagnosis_step > 0 ? "experiments" : state->wanted_pane;
      break;
    case LS_NEWS_DETAIL:
      take_detail (self, text);
      break;
    case LS_NEWS_RENDERDOC:
      take_renderdoc_frame (self, text);
      break;
    default:
      break;
    }
}

static void
take_line (LsRecordRun *self, const char *line)
{
  static const char *const ids[LS_N_NEWS] = { LS_NEWS_IDS };
  g_auto (GStrv) parts = g_strsplit (line, " ", 2);
  g_autofree char *text = g_strv_length (parts) == 2 ? g_strcompress (parts[1]) : NULL;

  for (LsNews news = 0; news < LS_N_NEWS && text != NULL; news++)
    if (g_str_equal (parts[0], ids[news]))
      take_news (self, news, text);
}

static char *
explain_silent_failure (LsRecordRun *self)
{
  if (g_subprocess_get_if_signaled (self->recorder.process))
    return g_strdup_printf (_ ("The recorder was ended by signal %d. If it left a “.part” file in "
                               "the folder for captures, that file can be opened."),
                            g_subprocess_get_term_sig (self->recorder.process));
  return g_strdup_printf (_ ("The recorder exited with status %d and saved nothing."),
                          g_subprocess_get_exit_status (self->recorder.process));
}

static void
on_exited (GObject *recorder, GAsyncResult *result, gpointer data)
{
  g_autoptr (LsRecordRun) self = NULL;

  /* It fails only when it is cancelled, and then the run has gone. */
  if (!g_subprocess_wait_finish (G_SUBPROCESS (recorder), result, NULL))
    return;
  self = g_object_ref (data);
  self->state.is_over = TRUE;
  g_clear_handle_id (&self->trim_timer, g_source_remove);
  if (self->state.failure == NULL
      && (self->state.n_saved == 0 || !g_subprocess_get_successful (self->recorder.process)))
    self->state.failure = explain_silent_failure (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_line (GObject *stream, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *line =
      g_data_input_stream_read_line_finish (G_DATA_INPUT_STREAM (stream), result, NULL, &error);
  g_autoptr (LsRecordRun) self = NULL;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  self = g_object_ref (data);
  if (line == NULL)
    {
      g_subprocess_wait_async (self->recorder.process, self->listening, on_exited, self);
      return;
    }
  take_line (self, line);
  g_signal_emit (self, changed_signal, 0);
  g_data_input_stream_read_line_async (self->recorder.news, G_PRIORITY_DEFAULT, self->listening,
                                       on_line, self);
}

static gboolean
trim_output (gpointer self)
{
  ls_output_tail_trim (LS_RECORD_RUN (self)->recorder.output_fd);
  return G_SOURCE_CONTINUE;
}

static LsExperiment
find_first_experiment (const LsRecordRequest *request)
{
  for (LsExperiment experiment = LS_EXPERIMENT_NONE + 1; experiment < LS_N_EXPERIMENTS;
       experiment++)
    {
      g_autofree char *option =
          g_strconcat ("--experiment=", ls_experiment_get_id (experiment), NULL);

      if (ls_record_request_has_extra (request, option))
        return experiment;
    }
  return LS_EXPERIMENT_NONE;
}

LsRecordRun *
ls_record_run_new (LsRecordRequest *request, GError **error)
{
  g_autoptr (LsRecordRun) self = g_object_new (LS_TYPE_RECORD_RUN, NULL);

  self->request = request;
  self->state.steering.experiment = find_first_experiment (request);
  if (!ls_recorder_process_start (&self->recorder, request, error))
    {
      g_prefix_error (error, "%s ", _ ("Cannot start the recorder."));
      return NULL;
    }
  self->trim_timer = g_timeout_add_seconds (TRIM_INTERVAL_SECONDS, trim_output, self);
  g_data_input_stream_read_line_async (self->recorder.news, G_PRIORITY_DEFAULT, self->listening,
                                       on_line, self);
  return g_steal_pointer (&self);
}

const LsRecordRequest *
ls_record_run_get_request (LsRecordRun *self)
{
  return self->request;
}

const LsRecordState *
ls_record_run_get_state (LsRecordRun *self)
{
  return &self->state;
}

void
ls_record_run_stop (LsRecordRun *self)
{
  self->state.is_stopping = TRUE;
  g_subprocess_send_signal (self->recorder.process, SIGINT);
  g_signal_emit (self, changed_signal, 0);
}

void
ls_record_run_quit (LsRecordRun *self)
{
  self->state.is_stopping = TRUE;
  send_command (self, "quit", "");
  g_signal_emit (self, changed_signal, 0);
}

void
ls_record_run_save_now (LsRecordRun *self)
{
  send_command (self, "save", "");
}

static void
steer (LsRecordRun *self, LsExperiment experiment, guint diagnosis_step)
{
  LsSteeringState *steering = &self->state.steering;

  /* The program answers only to a change. */
  if (experiment != steering->experiment || steering->diagnosis_step > 0)
    *steering =
        (LsSteeringState){ experiment, .detail_needs_restart = steering->detail_needs_restart };
  steering->diagnosis_step = diagnosis_step;
  steering->errand = LS_ERRAND_NONE;
  g_signal_emit (self, changed_signal, 0);
}

void
ls_record_run_set_experiment (LsRecordRun *self, LsExperiment experiment)
{
  send_command (self, "experiment", ls_experiment_get_id (experiment));
  self->state.wanted_pane = NULL;
  steer (self, experiment, 0);
}

void
ls_record_run_diagnose (LsRecordRun *self)
{
  send_command (self, "diagnose", "");
  steer (self, LS_EXPERIMENT_NONE, 1);
}

void
ls_record_run_detail_frames (LsRecordRun *self)
{
  LsSteeringState *steering = &self->state.steering;

  send_command (self, "detail", "3");
  steering->errand =
      steering->detail_needs_restart ? LS_ERRAND_DETAIL_NEEDS_RESTART : LS_ERRAND_DETAIL;
  g_signal_emit (self, changed_signal, 0);
}

void
ls_record_run_capture_in_renderdoc (LsRecordRun *self)
{
  LsErrand *errand = &self->state.steering.errand;

  if (ls_renderdoc_explain_absence () != NULL)
    *errand = LS_ERRAND_RENDERDOC_IS_ABSENT;
  else if (!ls_record_request_has_extra (self->request, "--renderdoc"))
    *errand = LS_ERRAND_RENDERDOC_NEEDS_RESTART;
  else
    {
      *errand = LS_ERRAND_RENDERDOC;
      send_command (self, "renderdoc", "");
    }
  g_signal_emit (self, changed_signal, 0);
}

char *
ls_record_run_dup_output (LsRecordRun *self)
{
  return ls_output_tail_dup_text (self->recorder.output_fd);
}

static void
ls_record_run_finalize (GObject *object)
{
  LsRecordRun *self = LS_RECORD_RUN (object);

  g_cancellable_cancel (self->listening);
  g_clear_handle_id (&self->trim_timer, g_source_remove);
  g_clear_object (&self->listening);
  ls_recorder_process_clear (&self->recorder);
  g_array_unref (self->state.readings);
  g_clear_pointer (&self->request, ls_record_request_free);
  g_ptr_array_unref (self->state.notices);
  g_free (self->state.exit_status);
  g_free (self->state.ending);
  g_free (self->state.failure);
  G_OBJECT_CLASS (ls_record_run_parent_class)->finalize (object);
}

static void
ls_record_run_class_init (LsRecordRunClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_record_run_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_RECORD_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  saved_signal = g_signal_new ("saved", LS_TYPE_RECORD_RUN, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_FILE);
  renderdoc_signal = g_signal_new ("renderdoc", LS_TYPE_RECORD_RUN, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_FILE);
}

static void
ls_record_run_init (LsRecordRun *self)
{
  self->state.readings = g_array_new (FALSE, FALSE, sizeof (LsLiveReading));
  self->listening = g_cancellable_new ();
  self->state.notices = g_ptr_array_new_with_free_func (g_free);
}
