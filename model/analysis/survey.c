#include "model/analysis/survey.h"

#include "model/analysis/modules.h"
#include "model/analysis/profile/numbered.h"
#include "model/analysis/samples.h"
#include "model/analysis/waits/wait-scan.h"

LsSurvey *
ls_survey_new (LsCapture *capture)
{
  LsSurvey *self = g_new (LsSurvey, 1);

  *self = (LsSurvey){ capture,
                      ls_activity_new (capture),
                      ls_counts_glance (capture),
                      ls_sampled_events_list (capture),
                      ls_modules_list (capture),
                      ls_capture_has_numbered_names (capture) };
  self->has_waits =
      ls_capture_has_scheduling (capture) || ls_capture_has_blocking_calls (capture, NULL);
  self->is_large = self->counts.slices >= LS_MIN_LARGE_SLICES;
  return self;
}

void
ls_survey_free (LsSurvey *self)
{
  ls_capture_unref (self->capture);
  g_free (self->activity);
  g_array_unref (self->sampled_events);
  g_array_unref (self->modules);
  g_free (self);
}

gboolean
ls_survey_has_calls (const LsSurvey *self)
{
  return ls_capture_has_source (self->capture, ls_capture_choose_source (self->capture));
}
