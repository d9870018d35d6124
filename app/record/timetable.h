/* The timetable of a diagnosis: a baseline, then each experiment with a baseline after it. */
#pragma once

#include <glib.h>

#include "model/base/experiment-ids.h"

#define LS_N_DIAGNOSIS_STEPS (2 * (LS_N_EXPERIMENTS - 1) + 1)

/* It begins with zeros but for @step_ns. Its owner fills in the last two as the step goes on. */
typedef struct
{
  gint64 step_ns;
  guint step;
  gint64 since_ns; /* the step's first frame; 0 before it */
  guint64 n_frames;
  gboolean is_obstructed;
} LsTimetable;

/* TRUE if it has gone on to the next step, which after the last is LS_N_DIAGNOSIS_STEPS. */
gboolean ls_timetable_advance (LsTimetable *self, gint64 now_ns);

/* Steps count from 0. */
static inline LsExperiment
ls_timetable_get_experiment (guint step)
{
  return step % 2 == 1 && step < LS_N_DIAGNOSIS_STEPS ? (step + 1) / 2 : LS_EXPERIMENT_NONE;
}
