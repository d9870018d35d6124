/* What a view of a capture needs at once. It takes time that grows with the capture, so the loading
 * thread prepares it. */
#pragma once

#include "model/analysis/activity.h"
#include "model/analysis/counts.h"

typedef struct
{
  LsCapture *capture;
  LsActivity *activity;
  LsCounts counts;
  GArray *sampled_events; /* LsSampledEvent */
} LsSurvey;

/* Takes over @capture. */
LsSurvey *ls_survey_new (LsCapture *capture);
void ls_survey_free (LsSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSurvey, ls_survey_free)
