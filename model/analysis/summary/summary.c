#include "model/analysis/summary/summary.h"

#include <glib/gi18n.h>

#include "model/analysis/experiments/trials.h"
#include "model/analysis/summary/notices.h"
#include "model/base/units.h"

static char *
dup_experiment_note (LsInquiry *inquiry)
{
  g_autofree char *titles = ls_experiments_dup_titles (inquiry);
  const LsInquiry *unaltered = ls_inquiry_get_unaltered (inquiry);
  g_autofree char *start = ls_format_duration (unaltered->scope.range.start_ns);
  g_autofree char *end = ls_format_duration (unaltered->scope.range.end_ns);

  if (titles == NULL)
    return NULL;
  if (unaltered == inquiry)
    return g_strdup_printf (_ ("These figures include frames that were altered by an experiment "
                               "(%s), and so do not show the program as it is."),
                            titles);
  return g_strdup_printf (_ ("The totals include frames that were altered by an experiment (%s). "
                             "Findings on speed are about the plain frames from %s to %s."),
                          titles, start, end);
}

LsSummary *
ls_summary_new (LsInquiry *inquiry)
{
  GArray *findings = ls_findings_list (inquiry);
  g_autoptr (LsSummary) self = NULL;

  if (findings == NULL)
    return NULL;
  self = g_new (LsSummary, 1);
  *self = (LsSummary){ ls_verdict_make (inquiry, findings),
                       findings,
                       .system = ls_system_describe (inquiry),
                       .questions = ls_questions_list (inquiry),
                       .program_failure = ls_capture_dup_program_failure (inquiry->scope.capture),
                       .experiment_note = dup_experiment_note (inquiry),
                       .notices = ls_capture_list_notices (inquiry->scope.capture) };
  if (inquiry->scope.lanes != NULL)
    self->scope_note = _ ("The filter and the selected lanes choose which processes are judged, "
                          "but all their events count.");
  ls_times_spent_measure (inquiry, self->times);
  return g_cancellable_is_cancelled (inquiry->cancellable) ? NULL : g_steal_pointer (&self);
}

void
ls_summary_free (LsSummary *self)
{
  g_free (self->verdict.sentence);
  g_array_unref (self->findings);
  for (guint i = 0; i < LS_N_TIMES_SPENT; i++)
    g_free (self->times[i].note);
  g_array_unref (self->system);
  g_array_unref (self->questions);
  g_free (self->program_failure);
  g_free (self->experiment_note);
  g_ptr_array_unref (self->notices);
  g_free (self);
}

char *
ls_time_spent_dup_words (const LsTimeSpent *self)
{
  g_autofree char *duration = self->time_ns != LS_NO_TIME ? ls_format_duration (self->time_ns)
                                                          : g_strdup (_ ("not measured"));

  return self->note ? g_strdup_printf ("%s (%s)", duration, self->note)
                    : g_steal_pointer (&duration);
}

const char *
ls_ability_get_title (LsAbility ability)
{
  if (ability == LS_ANSWERS)
    return _ ("This capture can answer");
  return ability == LS_ANSWERS_IN_PART ? _ ("It answers in part") : _ ("It cannot answer");
}
