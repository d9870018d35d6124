/* Time in which a program is blocked uses no CPU, so no profile of samples shows it. */
#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/knowledge/thread-kinds.h"
#include "model/analysis/waits/circumstances.h"
#include "model/analysis/waits/timeouts.h"
#include "model/base/units.h"

#define MAX_FINDINGS 2
#define MAX_EXAMINED_ROWS 64
#define MIN_SHARE 0.2
/* A thread that draws frames freezes the picture, so less of it matters. */
#define MIN_FREEZE_SHARE 0.03
/* Shorter waits are a program's ordinary rhythm, unless they are for storage or a lock. */
#define MIN_LONG_NS 50000000
/* From so many on, waits that nothing explains are those of an event loop or a heartbeat. */
#define MIN_ROUTINE_COUNT 8

typedef struct
{
  const LsWaits *waits;
  const LsWaitRow *row;
  gboolean is_in_work;
  gboolean is_forced; /* by storage or a lock */

  guint count; /* of the waits that are long enough */
  gint64 total_ns;
  gboolean is_quiet;
} Case;

static gboolean
is_worth_examining (const Case *self)
{
  const LsWaits *waits = self->waits;
  const LsWaitRow *row = self->row;
  gboolean is_main = ls_waits_is_main (waits, row->thread);

  if (row->is_idle || ls_waits_get_share (waits, row->wait_ns) < MIN_FREEZE_SHARE
      || ls_call_kind_waits_for_gpu (row->kind) || ls_group_is_compositor (row->thread->group))
    return FALSE;
  /* Without the scheduler, nothing tells whether the thread that it waits for is busy. */
  if (row->source == LS_WAITS_FROM_CALLS && !self->is_forced && row->kind != LS_CALL_SLEEP
      && row->kind != LS_CALL_IO)
    return FALSE;
  if (ls_waits_is_sole_main (waits, row->thread))
    return TRUE;
  if (ls_program_has_thread (&waits->program, row->thread))
    return self->is_in_work
           || (self->is_forced && (is_main || ls_waits_is_working (waits, row->thread)));
  return is_main && self->is_in_work
         && (waits->program.clue == LS_PROGRAM_NONE
             || ls_group_has_frames (waits->scope.capture, row->thread->group));
}

static gboolean
is_large (const Case *self)
{
  const LsLane *thread = self->row->thread;
  gboolean is_freeze = self->is_in_work && self->row->longest.wait_ns >= MIN_LONG_NS
                       && ls_waits_is_main (self->waits, thread)
                       && ls_group_has_frames (self->waits->scope.capture, thread->group);

  return ls_waits_get_share (self->waits, self->total_ns)
         >= (is_freeze ? MIN_FREEZE_SHARE : MIN_SHARE);
}

static gboolean
is_woken_by_other_program (const Case *self)
{
  const LsLane *waker = ls_capture_find_thread (self->waits->scope.capture, self->row->waker);
  const LsGroup *group = self->row->thread->group;

  return waker != NULL && waker->group != group && waker->group->kind == LS_GROUP_PROCESS
         && group->kind == LS_GROUP_PROCESS && !ls_thread_is_of_system (waker);
}

static gboolean
examine (Case *self, GCancellable *cancellable)
{
  g_autoptr (GArray) list = ls_waits_list (self->waits, self->row, cancellable);
  LsTimeouts timeouts = ls_timeouts_find (self->waits, self->row, list, cancellable);

  if (timeouts.holds_up_work || (timeouts.count >= MIN_ROUTINE_COUNT && !self->is_forced))
    return FALSE;
  for (guint i = 0; i < list->len; i++)
    if (self->is_forced || g_array_index (list, LsWait, i).wait_ns >= MIN_LONG_NS)
      {
        self->total_ns =
            ls_add_durations (self->total_ns, (guint64) g_array_index (list, LsWait, i).wait_ns);
        g_array_index (list, LsWait, self->count++) = g_array_index (list, LsWait, i);
      }
  if (!is_large (self)
      || (self->count >= MIN_ROUTINE_COUNT && !self->is_in_work && !self->is_forced
          && self->row->kind == LS_CALL_OTHER))
    return FALSE;
  self->is_quiet = ls_waits_are_quiet (self->waits->scope.capture, self->row->thread,
                                       g_array_set_size (list, self->count), cancellable);
  return self->is_quiet || self->is_forced
         || (self->is_in_work && is_woken_by_other_program (self));
}

static char *
dup_waker_sentence (const Case *self)
{
  const LsWaitRow *row = self->row;
  g_autofree char *waker =
      ls_finding_dup_name (ls_capture_get_name (self->waits->scope.capture, row->waker));

  if (row->source == LS_WAITS_FROM_CALLS)
    return g_strdup (_ ("That is the time inside the call, as there are no scheduler data."));
  if (row->flags & LS_WAIT_FOR_IO)
    return g_strdup (_ ("The kernel says that it waits for storage."));
  if (row->waker_ns < row->wait_ns / 2)
    return row->longest.is_cut ? g_strdup (_ ("The wait goes on beyond the time in view.")) : NULL;
  return row->waker ? g_strdup_printf (_ ("Thread %s wakes it."), waker)
                    : g_strdup (_ ("A timer or a device wakes it."));
}

static char *
dup_evidence (const Case *self)
{
  g_autofree char *count = ls_format_count (self->count);
  g_autofree char *share = ls_format_share (ls_waits_get_share (self->waits, self->total_ns));
  g_autofree char *place = ls_wait_row_dup_place_sentence (self->waits, self->row);
  g_autofree char *waker = dup_waker_sentence (self);
  g_autofree char *figures = g_strdup_printf (
      self->is_quiet ? ngettext (
          "%1$s wait takes %2$s of the time, while the rest of its process does next to nothing.",
          "%1$s waits take %2$s of the time, while the rest of its process does next to nothing.",
          self->count)
                     : ngettext ("%1$s wait takes %2$s of the time.",
                                 "%1$s waits take %2$s of the time.", self->count),
      count, share);

  return g_strjoin (" ", figures, place, waker, NULL);
}

static const char *
choose_next_step (const Case *self)
{
  const LsWaitRow *row = self->row;

  if (row->flags & LS_WAIT_FOR_IO)
    return _ ("Read or write less, in larger pieces, or on another thread ahead of need.");
  if (self->is_forced)
    return _ ("Find the thread that holds the lock, and have it hold the lock for less time.");
  if (row->waker != 0 && row->waker_ns >= row->wait_ns / 2)
    return _ ("Look at what the thread that wakes it does, or waits for, during that time.");
  if (row->call == NULL)
    return ls_advise (
        self->waits->scope.capture, LS_LACKS_WAIT_STACKS,
        _ ("Unless it is meant to wait for input, record stacks at context switches to find the "
           "call. Faster code will not shorten this time."));
  if (row->kind == LS_CALL_SLEEP)
    return _ ("Remove or shorten the sleep, or wait for the event itself instead.");
  return _ ("Check what that call waits for, and whether it runs into a timeout. Faster code will "
            "not shorten this time.");
}

static LsFinding
describe (const Case *self)
{
  g_autofree char *thread = ls_thread_dup_mention (self->row->thread);
  g_autofree char *call = self->row->call ? ls_finding_dup_name (self->row->call) : NULL;
  g_autofree char *total = ls_format_duration (self->total_ns);

  return (LsFinding){
    .title =
        call ? g_strdup_printf (_ ("Thread %1$s is blocked for %2$s in %3$s"), thread, total, call)
             : g_strdup_printf (_ ("Thread %1$s is blocked for %2$s"), thread, total),
    .evidence = dup_evidence (self),
    .next_step = g_strdup (choose_next_step (self)),
    .stake_ns = self->total_ns,
    .pointer = ls_wait_get_pointer (self->waits->scope.capture, &self->row->longest),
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
      Case subject = { waits, row, row->longest.work_start_ns != LS_NO_TIME,
                       (row->flags & LS_WAIT_FOR_IO)
                           || ls_places_get (waits->places, row->place)->is_contended };

      if (!is_worth_examining (&subject))
        continue;
      n_examined++;
      if (examine (&subject, inquiry->cancellable))
        {
          LsFinding finding = describe (&subject);

          g_array_append_val (findings, finding);
        }
    }
}

const LsRule ls_rule_long_wait = { "long-wait", check };
