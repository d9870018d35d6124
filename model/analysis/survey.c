#include "model/analysis/survey.h"

#include "model/analysis/samples.h"

LsSurvey *
ls_survey_new (LsCapture *capture)
{
  LsSurvey *self = g_new (LsSurvey, 1);

  *self = (LsSurvey){ capture, ls_activity_new (capture), ls_counts_compute (capture, LS_RANGE_ALL),
                      ls_sampled_events_list (capture) };
  return self;
}

void
ls_survey_free (LsSurvey *self)
{
  ls_capture_unref (self->capture);
  g_free (self->activity);
  g_array_unref (self->sampled_events);
  g_free (self);
}
