/* What each run of an experiment saved, against the plain frames around it. docs/experiments.md has
 * the definitions. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/store/experiment-spans.h"

typedef enum
{
  LS_TRIAL_FASTER,
  LS_TRIAL_SLOWER,
  LS_TRIAL_UNCLEAR,

  /* These were not measured. */
  LS_TRIAL_NOT_APPLIED,
  LS_TRIAL_TOO_FEW,
  LS_TRIAL_NO_BASELINE,
} LsTrialStatus;

/* Means for a frame. Each is NaN where it was not measured. */
typedef struct
{
  guint n_frames;
  double frame_ns;
  double cpu_ns;
  double gpu_ns;
  double wait_ns;
  double pace_ns;
  double capped_share;
} LsTrialMeans;

typedef struct
{
  LsExperimentSpan span;
  LsTrialStatus status;
  LsTrialMeans altered;
  LsTrialMeans baseline;
  double before_ns; /* the frame time of each baseline; NaN where there is none */
  double after_ns;
  gboolean baselines_disagree;
  double saving_ns; /* for each frame; these two are NaN unless it was measured */
  double margin_ns; /* half of its interval */
} LsTrial;

/* An array of LsTrial in order: those of the process whose frames @inquiry judges, with their
 * middles in its range. Their baselines may lie outside it. NULL if cancelled. */
GArray *ls_trials_list (LsInquiry *inquiry);

/* "No Draws, Tiny Scissor": those that may have altered the program in @inquiry's range, or NULL.
 */
char *ls_experiments_dup_titles (LsInquiry *inquiry);

/* Where experiments altered a part of @inquiry's range, an inquiry into the stretch without one
 * that has the most frames. Otherwise, or if none has enough, @inquiry itself, which owns the
 * other. */
LsInquiry *ls_inquiry_get_unaltered (LsInquiry *inquiry);

static inline const LsTrial *
ls_trials_get (const GArray *trials, guint index)
{
  return &g_array_index (trials, LsTrial, index);
}

static inline gboolean
ls_trial_is_measured (const LsTrial *self)
{
  return self != NULL && self->status <= LS_TRIAL_UNCLEAR;
}
