/* The stretches in which a process ran under an experiment. They are the slices of an async lane: a
 * name starts with the experiment's id, and the category is that of the obstacle, if there was one.
 */
#pragma once

#include "model/base/experiments.h"
#include "model/store/capture.h"

#define LS_EXPERIMENT_LANE_NAME "Experiments"
#define LS_MAX_EXPERIMENT_SPANS 4096

typedef struct
{
  LsRange range;
  LsExperiment experiment; /* none only with an obstacle: what an earlier one made lingers */
  LsObstacle obstacle;
} LsExperimentSpan;

char *ls_experiment_span_dup_name (const LsExperimentSpan *self);
const char *ls_experiment_span_get_category (const LsExperimentSpan *self);
/* Whether the program may have run differently, if only in part. */
gboolean ls_experiment_span_alters (const LsExperimentSpan *self);

gboolean ls_lane_has_experiments (const LsLane *lane);
/* That of @group, or for NULL the first. NULL if there is none. */
const LsLane *ls_capture_find_experiment_lane (const LsCapture *capture, const LsGroup *group);
/* An array of LsExperimentSpan in order, without overlap. @lane may be NULL. */
GArray *ls_experiment_spans_list (const LsCapture *capture, const LsLane *lane);
