/* What a view of a capture needs at once. It takes time that grows with its names and lanes, so the
 * loading thread prepares it. */
#pragma once

#include "model/analysis/activity.h"
#include "model/analysis/counts.h"

#define LS_MIN_LARGE_SLICES 500000

typedef struct
{
  LsCapture *capture;
  LsActivity *activity;
  LsCounts counts;        /* at a glance */
  GArray *sampled_events; /* LsSampledEvent */
  GArray *modules;        /* LsModule */
  gboolean has_numbered_names;
  gboolean has_waits; /* the scheduler, or calls that can block */
  gboolean is_large;  /* so that a scan of its events keeps the user waiting */
} LsSurvey;

/* Takes over @capture. */
LsSurvey *ls_survey_new (LsCapture *capture);
void ls_survey_free (LsSurvey *self);

/* Whether there are any slices, jobs or samples to profile. */
gboolean ls_survey_has_calls (const LsSurvey *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSurvey, ls_survey_free)
