/* A thread that has work, or that others wait for, sits out the same timeout again and again. */
#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/waits/circumstances.h"
#include "model/analysis/waits/timeouts.h"
#include "model/base/units.h"

#define MAX_FINDINGS 2
#define MAX_EXAMINED_ROWS 64
#define MIN_ROW_SHARE 0.1

static const char *
choose_next_step (const LsCapture *capture, const LsWaitRow *row)
{
  if (row->call == NULL)
    return ls_advise (
        capture, LS_LACKS_WAIT_STACKS,
        _ ("Record stacks at context switches to find the call. Then look for a timeout or "
           "sleep of this length, and for why the event that it awaits never comes."));
  if (row->kind == LS_CALL_SLEEP)
    return _ ("If it sleeps to poll for something, wait for that event itself, or sleep for less.");
  return _ ("Look for a timeout of this length there, and for why the event that it awaits never "
            "comes: a missing signal, or a peer that does not answer.");
}

static LsFinding
describe (const LsWaits *waits, const LsWaitRow *row, const LsTimeouts *timeouts)
{
  g_autofree char *thread = ls_thread_dup_mention (row->thread);
  g_autofree char *count = ls_format_count (timeouts->count);
  g_autofree char *length = ls_format_duration (timeouts->length_ns);
  g_autofree char *total = ls_format_duration (timeouts->total_ns);
  g_autofree char *range = ls_format_duration (waits->measured_ns);
  g_autofree char *place = ls_wait_row_dup_place_sentence (waits, row);
  g_autofree char *figures = g_strdup_printf (
      timeouts->first.has_timed_out
          ? _ ("These waits take %1$s of %2$s, and each lasts until its timeout.")
      : timeouts->has_wakeups
          ? _ ("These waits take %1$s of %2$s, and no thread ends them, so a timer does.")
          : _ ("These waits take %1$s of %2$s. Their equal lengths suggest a timer; who ends them "
               "was not recorded."),
      total, range);

  return (LsFinding){
    .title = g_strdup_printf (
        _ ("Thread %1$s waits %2$s times for about %3$s each, as if for a timeout"), thread, count,
        length),
    .evidence = g_strjoin (" ", figures, place, NULL),
    .next_step = g_strdup (choose_next_step (waits->scope.capture, row)),
    .stake_ns = timeouts->total_ns,
    .pointer = ls_wait_get_pointer (waits->scope.capture, &timeouts->first),
  };
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsWaits *waits = ls_inquiry_get (inquiry, &ls_waits_analysis);
  guint limit = findings->len + MAX_FINDINGS;
  guint n_examined = 0;

  for (guint i = 0; waits != NULL && i < waits->rows->len && findings->len < limit
                    && n_examined < MAX_EXAMINED_ROWS;
       i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);
      g_autoptr (GArray) list = NULL;
      LsTimeouts timeouts;

      if (ls_waits_get_share (waits, row->wait_ns) < MIN_ROW_SHARE || row->count == 1
          || (row->is_idle && !ls_program_has_thread (&waits->program, row->thread)))
        continue;
      n_examined++;
      list = ls_waits_list (waits, row, inquiry->cancellable);
      timeouts = ls_timeouts_find (waits, row, list, inquiry->cancellable);
      if (timeouts.holds_up_work)
        {
          LsFinding finding = describe (waits, row, &timeouts);

          g_array_append_val (findings, finding);
        }
    }
}

const LsRule ls_rule_timed_out_waits = { "timed-out-waits", check };
