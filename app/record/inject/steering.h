/* What the recorder asks of a program's current frame: an experiment, or per-draw detail. It
 * changes only between frames, and is all off once the recording is over. Any thread. */
#pragma once

#include <stdbool.h>

#include "model/base/experiment-ids.h"
#include "model/import/recording/draw-records.h"

/* After each present. Takes up the recorder's latest orders. */
void ls_steering_end_frame (void);

/* From 1. */
uint32_t ls_steering_get_frame (void);

LsExperiment ls_steering_get_experiment (void);

/* Whether the experiment is the one that the program started with, and has never been off. */
bool ls_steering_is_from_start (void);

/* Says why the current experiment does not apply. Only the first reason counts until it changes. */
void ls_steering_report_obstacle (LsObstacle obstacle);

/* The experiment applies after all, and so begins anew. */
void ls_steering_withdraw_obstacle (void);

bool ls_steering_is_detailed (void);

/* Whether this or a later frame was chosen for detail before the program started. */
bool ls_steering_plans_detail (void);

/* Says, once for each pair, what is not measured and why. */
void ls_steering_report_gap (LsDrawPart part, LsDrawGap gap);
