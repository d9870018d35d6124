/* Threads that have work queue for a core while every core is busy. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/busy.h"
#include "model/analysis/knowledge/thread-kinds.h"
#include "model/analysis/waits/circumstances.h"
#include "model/analysis/waits/cores.h"
#include "model/base/units.h"

#define MIN_QUEUED_SHARE 0.1
/* A hundred threads on one core each run for very little, but do want it for long. */
#define MIN_RUNNING_SHARE 0.002

typedef struct
{
  const LsLane *thread;
  gint64 queued_ns; /* runnable while all cores are busy */
  LsWait longest;
} Queueing;

static Queueing
measure_thread (const LsWaits *waits, const LsLane *thread, const GArray *full,
                GCancellable *cancellable)
{
  const LsCapture *capture = waits->scope.capture;
  g_auto (LsRowScan) scan = ls_row_scan_start (&waits->scope, ls_thread_find_states (thread));
  Queueing result = { thread };

  while (!g_cancellable_is_cancelled (cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      if (g_str_equal (ls_capture_get_name (capture, scan.block->label[i]), "runnable"))
        {
          LsRange span = { scan.block->start_ns[i], scan.block->end_ns[i] };
          gint64 queued_ns = ls_spans_measure (full, span);

          result.queued_ns += queued_ns;
          if (queued_ns > result.longest.wait_ns)
            result.longest = (LsWait){ ls_row_scan_get_id (&scan, i), span, queued_ns };
        }
  return result;
}

static gboolean
wants_core (const LsWaits *waits, const LsThreadWaits *thread)
{
  return thread->time.runnable_ns > 0
         && ls_waits_get_share (waits, thread->time.running_ns) >= MIN_RUNNING_SHARE
         && !ls_thread_is_of_system (thread->thread)
         && (waits->program.clue == LS_PROGRAM_NONE
             || ls_program_has_thread (&waits->program, thread->thread));
}

static LsFinding
describe (const LsWaits *waits, const Queueing *worst, gint64 full_ns, double all_queued_ns)
{
  g_autofree char *thread = ls_thread_dup_mention (worst->thread);
  g_autofree char *full = ls_format_duration (full_ns);
  g_autofree char *range = ls_format_duration (waits->measured_ns);
  g_autofree char *queued = ls_format_duration (worst->queued_ns);

  return (LsFinding){
    .title = g_strdup_printf (ngettext ("More threads want to run than %u core can take",
                                        "More threads want to run than %u cores can take",
                                        waits->n_cores),
                              waits->n_cores),
    .evidence =
        g_strdup_printf (_ ("No core is free for %1$s of %2$s, and on average %3$.1f working "
                            "threads then wait for one. Thread %4$s waits longest: %5$s."),
                         full, range, all_queued_ns / (double) full_ns, thread, queued),
    .next_step =
        g_strdup (_ ("See in the lanes of the cores who takes them. If it is other programs, close "
                     "those. If it is yours, do less work, or keep to one busy thread for each "
                     "core and raise the priority of the urgent one.")),
    .stake_ns = worst->queued_ns,
    .pointer = ls_wait_get_pointer (waits->scope.capture, &worst->longest),
  };
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsWaits *waits = ls_inquiry_get (inquiry, &ls_waits_analysis);
  g_autoptr (GArray) full = NULL;
  Queueing worst = { 0 };
  double all_queued_ns = 0;
  LsFinding finding;

  if (waits == NULL || waits->n_cores == 0)
    return;
  full = ls_cores_dup_full_spans (waits->scope.capture, waits->scope.range, inquiry->cancellable);
  for (guint i = 0; full->len > 0 && i < waits->threads->len; i++)
    {
      const LsThreadWaits *thread = &g_array_index (waits->threads, LsThreadWaits, i);
      Queueing queueing = { 0 };

      if (wants_core (waits, thread))
        queueing = measure_thread (waits, thread->thread, full, inquiry->cancellable);
      all_queued_ns += (double) queueing.queued_ns;
      if (queueing.queued_ns > worst.queued_ns)
        worst = queueing;
    }
  if (ls_waits_get_share (waits, worst.queued_ns) < MIN_QUEUED_SHARE)
    return;
  finding = describe (waits, &worst, ls_spans_measure (full, waits->scope.range), all_queued_ns);
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_too_many_threads = { "too-many-threads", check };
