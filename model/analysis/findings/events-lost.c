/* What is missing from a capture can make any other statement about it wrong. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"

static void
check (LsInquiry *inquiry, GArray *findings)
{
  g_autoptr (GArray) problems = ls_capture_dup_problems (inquiry->scope.capture);

  for (guint i = 0; i < problems->len; i++)
    {
      const LsProblem *problem = &g_array_index (problems, LsProblem, i);
      gboolean is_recorder = problem->kind == LS_PROBLEM_LOST_EVENTS;
      LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "capture" };

      if (!is_recorder
          && (!ls_problem_is_loss (problem) || problem->kind >= LS_N_STORED_PROBLEM_KINDS))
        continue;
      finding.title = g_strdup (
          is_recorder ? _ ("The recorder lost events, so figures may be too low")
                      : _ ("Part of the file could not be read, so figures may be too low"));
      finding.evidence = ls_problem_dup_message (problem);
      finding.next_step = g_strdup (
          is_recorder ? _ ("Record again with a larger buffer, fewer kinds of event or a lower "
                           "sampling rate. Until then, do not take a gap for idleness.")
                      : _ ("Copy the file again, or record again and let the recorder finish. "
                           "Until then, do not take a gap for idleness."));
      g_array_append_val (findings, finding);
      return;
    }
}

const LsRule ls_rule_events_lost = { "events-lost", check, .sees_experiments = TRUE };
