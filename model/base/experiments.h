/* What experiments and their obstacles are called, for programs and for people. */
#pragma once

#include <glib.h>

#include "model/base/experiment-ids.h"

const char *ls_experiment_get_id (LsExperiment experiment);

/* FALSE for NULL and for an unknown id. "none" is known. */
gboolean ls_experiment_parse (const char *id, LsExperiment *experiment);

/* Translated, as in "No Draws". That of LS_EXPERIMENT_NONE is "Baseline". */
const char *ls_experiment_get_title (LsExperiment experiment);

/* A translated line: what it removes, and what that tells. */
const char *ls_experiment_get_question (LsExperiment experiment);

const char *ls_obstacle_get_id (LsObstacle obstacle);
gboolean ls_obstacle_parse (const char *id, LsObstacle *obstacle);

/* A translated sentence, which is empty for LS_OBSTACLE_NONE. */
const char *ls_obstacle_explain (LsObstacle obstacle);

/* Whether starting the program anew, with the experiment that is wanted, removes it. */
gboolean ls_obstacle_yields_to_restart (LsObstacle obstacle);
