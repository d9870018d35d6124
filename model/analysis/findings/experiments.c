/* What the experiments showed. They test what the other rules can only infer, so this comes first.
 */
#include "model/analysis/experiments/diagnosis.h"
#include "model/analysis/findings/rules.h"

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsDiagnosis *diagnosis = ls_inquiry_get (inquiry, &ls_diagnosis_analysis);
  LsFinding finding;

  if (diagnosis == NULL)
    return;
  finding = (LsFinding){ .title = g_strdup (diagnosis->title),
                         .evidence = g_strdup (diagnosis->evidence),
                         .next_step = g_strdup (diagnosis->next_step),
                         .stake_ns = LS_NO_STAKE,
                         .pointer.pane = "experiments",
                         .is_urgent = TRUE,
                         .experiment = diagnosis->experiment };
  if (diagnosis->decisive != NULL)
    finding.pointer.range = diagnosis->decisive->span.range;
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_experiments = { "experiments", check, .sees_experiments = TRUE };
