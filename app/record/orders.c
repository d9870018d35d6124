#include "app/record/orders.h"

#include <glib/gi18n.h>

#include "app/record/flight.h"
#include "app/record/timetable.h"
#include "model/base/experiments.h"
#include "model/import/recording/draw-records.h"

/* The draws of a frame arrive when the GPU is done with it, which is at most this much later. */
#define DETAIL_LAG_FRAMES 4
/* By then an earlier experiment is off, and does not stray into the diagnosis. */
#define SWITCH_FRAMES 4

struct _LsOrders
{
  LsSession *session;
  LsRingOrders *shared;
  LsExperiment experiment; /* the ring's copy is the program's to damage */
  LsTimetable timetable;
  gboolean is_diagnosing;
  gboolean is_holding; /* the journal, for the capture of the diagnosis */
  gboolean has_presented;
  gboolean has_answered;
  gboolean has_detail;
  guint n_frames_to_detail_end; /* 0 unless draws are arriving */
};

static void
order (LsOrders *self, LsExperiment experiment)
{
  self->experiment = experiment;
  self->shared->experiment = experiment;
}

LsOrders *
ls_orders_new (LsSession *session, LsRingOrders *shared)
{
  LsOrders *self = g_new0 (LsOrders, 1);

  self->session = session;
  self->shared = shared;
  order (self, session->options->experiment);
  memcpy (shared->detail_frames, session->options->detail_frames, sizeof shared->detail_frames);
  if (session->options->diagnoses)
    ls_orders_diagnose (self);
  return self;
}

/* What was asked for on the command line must not be left undone in silence. */
static void
tell_what_is_undone (const LsOrders *self)
{
  const LsRecordOptions *options = self->session->options;

  if (self->is_diagnosing && options->diagnoses)
    ls_session_take_notice (
        self->session,
        LS_WORDINGS (self->has_presented
                         ? _ ("The recording ended before all experiments had run.")
                         : _ ("No experiment was run, as the program showed no frames.")));
  if (options->experiment != LS_EXPERIMENT_NONE && !self->has_answered)
    ls_session_take_notice (
        self->session, LS_WORDINGS (_ ("The experiment was not run, as the program was not seen "
                                       "to use Vulkan or OpenGL.")));
  if (options->detail_frames[0].first != 0 && !self->has_detail)
    ls_session_take_notice (
        self->session,
        LS_WORDINGS (_ ("No draw was measured. The program may not have reached the frames "
                        "that were chosen for detail.")));
}

void
ls_orders_free (LsOrders *self)
{
  if (self->session->is_recording)
    tell_what_is_undone (self);
  g_free (self);
}

static void
tell_step (const LsOrders *self)
{
  g_autofree char *text = g_strdup_printf (
      "%u %u", self->is_diagnosing ? self->timetable.step + 1 : 0, (guint) LS_N_DIAGNOSIS_STEPS);

  self->session->tell (LS_NEWS_DIAGNOSIS, text);
}

static void
end_diagnosis (LsOrders *self)
{
  self->is_diagnosing = FALSE;
  tell_step (self);
}

void
ls_orders_set_experiment (LsOrders *self, LsExperiment experiment)
{
  if (self->is_diagnosing)
    {
      end_diagnosis (self);
      ls_journal_let_go (self->session->journal);
    }
  order (self, experiment);
}

void
ls_orders_diagnose (LsOrders *self)
{
  order (self, LS_EXPERIMENT_NONE);
  self->timetable = (LsTimetable){ .step_ns = self->session->options->step_ns };
  self->is_diagnosing = TRUE;
  self->is_holding = FALSE;
  tell_step (self);
}

void
ls_orders_request_detail (LsOrders *self, guint n_frames)
{
  self->shared->n_requested_frames = n_frames;
  self->shared->n_detail_requests++;
}

static void
note_experiment (LsOrders *self, const LsEntry *entry)
{
  guint64 experiment = ls_entry_get_number (entry, 0);
  guint64 obstacle = ls_entry_get_number (entry, 1);
  g_autofree char *text = NULL;

  if (experiment >= LS_N_EXPERIMENTS || obstacle >= LS_N_OBSTACLES)
    return;
  self->has_answered = TRUE;
  self->timetable.is_obstructed |= experiment == self->experiment && obstacle != LS_OBSTACLE_NONE;
  text = g_strjoin (" ", ls_experiment_get_id (experiment), ls_obstacle_get_id (obstacle), NULL);
  self->session->tell (LS_NEWS_EXPERIMENT, text);
}

static gboolean
is_detail_too_late (const LsEntry *gap)
{
  return ls_entry_get_number (gap, 0) == LS_DRAW_PART_DRAWS
         && ls_entry_get_number (gap, 1) == LS_DRAW_GAP_RECORDED_ONCE;
}

void
ls_orders_note (LsOrders *self, const LsEntry *entry)
{
  if (entry->kind == LS_ENTRY_PRESENT && self->session->is_recording)
    {
      self->has_presented = TRUE;
      self->timetable.n_frames++;
      if (self->n_frames_to_detail_end > 0 && --self->n_frames_to_detail_end == 0)
        self->session->tell (LS_NEWS_DETAIL, LS_DETAIL_MEASURED);
    }
  else if (entry->kind == LS_ENTRY_EXPERIMENT)
    note_experiment (self, entry);
  else if (entry->kind == LS_ENTRY_DRAW)
    {
      self->has_detail = TRUE;
      self->n_frames_to_detail_end = DETAIL_LAG_FRAMES;
    }
  else if (entry->kind == LS_ENTRY_DRAW_GAP && is_detail_too_late (entry))
    self->session->tell (LS_NEWS_DETAIL, LS_DETAIL_NEEDS_RESTART);
}

/* One that the user asked for meanwhile is a capture of its own, and the recording goes on. */
static void
complete_diagnosis (LsOrders *self)
{
  LsSession *session = self->session;

  end_diagnosis (self);
  session->is_complete |= session->options->diagnoses;
  if (session->flight != NULL && (!session->is_complete || session->options->flight_ns > 0))
    ls_flight_request_held (session->flight);
}

void
ls_orders_poll (LsOrders *self, gint64 now_ns)
{
  if (self->is_diagnosing && !self->is_holding && self->timetable.n_frames >= SWITCH_FRAMES)
    {
      self->is_holding = TRUE;
      ls_journal_hold (self->session->journal, now_ns);
    }
  if (!self->is_diagnosing || !ls_timetable_advance (&self->timetable, now_ns))
    return;
  order (self, ls_timetable_get_experiment (self->timetable.step));
  if (self->timetable.step < LS_N_DIAGNOSIS_STEPS)
    tell_step (self);
  else
    complete_diagnosis (self);
}
