/* What was last asked of a program that is being recorded and what came of it, and that in words.
 */
#pragma once

#include "app/record/options.h"
#include "model/analysis/experiments/diagnosis.h"

typedef enum
{
  LS_ERRAND_NONE,
  LS_ERRAND_DETAIL,
  LS_ERRAND_DETAIL_NEEDS_RESTART,
  LS_ERRAND_RENDERDOC,
  LS_ERRAND_RENDERDOC_NEEDS_RESTART,
  LS_ERRAND_RENDERDOC_IS_ABSENT,
} LsErrand;

typedef struct
{
  LsExperiment experiment;
  LsObstacle obstacle;
  gboolean is_answered; /* the program has taken up the experiment */
  guint diagnosis_step; /* from 1; 0 for none */
  LsErrand errand;
  gboolean detail_needs_restart; /* the program says so only once */
} LsSteeringState;

typedef struct
{
  char *text;
  char *restart_option; /* of "lanescope-cli record"; NULL unless a restart would help */
  char *restart_label;
} LsSteeringMessage;

/* Ignores news that is about something else. */
void ls_steering_state_take_news (LsSteeringState *self, LsNews news, const char *text);

/* That of the experiment, or LS_DIAGNOSE_ID. */
const char *ls_steering_state_get_id (const LsSteeringState *self);

LsSteeringMessage ls_steering_state_word (const LsSteeringState *self);
void ls_steering_message_clear (LsSteeringMessage *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsSteeringMessage, ls_steering_message_clear)
