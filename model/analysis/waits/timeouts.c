#include "model/analysis/waits/timeouts.h"

#include "model/analysis/knowledge/thread-kinds.h"
#include "model/analysis/waits/circumstances.h"

#define MIN_COUNT 3
#define MIN_SHARE 0.1
#define MIN_LENGTH_NS 1000000
#define LENGTH_TOLERANCE 0.05
#define TIMER_SLACK_NS 200000
/* A thread that sleeps for less may be pacing frames, sound or a simulation. */
#define MIN_UNPACED_NS 100000000

static gboolean
may_have_timed_out (const LsWait *wait)
{
  return !wait->is_cut && wait->waker == 0 && wait->wait_ns >= MIN_LENGTH_NS;
}

static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* The median by time, which many short waits in the same place do not move. */
static gint64
find_typical_length (const GArray *list)
{
  g_autoptr (GArray) lengths = g_array_new (FALSE, FALSE, sizeof (gint64));
  double left_ns = 0;

  for (guint i = 0; i < list->len; i++)
    if (may_have_timed_out (&g_array_index (list, LsWait, i)))
      {
        g_array_append_val (lengths, g_array_index (list, LsWait, i).wait_ns);
        left_ns += (double) g_array_index (list, LsWait, i).wait_ns / 2;
      }
  g_array_sort (lengths, compare_lengths);
  for (guint i = 0; i < lengths->len; i++)
    {
      left_ns -= (double) g_array_index (lengths, gint64, i);
      if (left_ns <= 0)
        return g_array_index (lengths, gint64, i);
    }
  return 0;
}

/* Whether the program's main thread sits out several of the timeouts until this thread wakes it. */
static gboolean
is_depended_on (const LsWaits *waits, const LsLane *thread, const LsTimeouts *timeouts)
{
  const LsWaitRow *row = waits->main_thread ? waits->main_thread->longest : NULL;

  return row != NULL && !row->is_idle && row->longest.wait_ns / 2 >= timeouts->length_ns
         && row->waker_ns >= timeouts->total_ns / 2
         && ls_capture_find_thread (waits->scope.capture, row->waker) == thread;
}

/* The recorder saw the program wait for something that never came, with no work to pace. */
static gboolean
waits_in_vain (const LsWaits *waits, const LsWaitRow *row, const LsTimeouts *timeouts)
{
  return timeouts->first.has_timed_out && row->object.name != NULL && !row->is_idle
         && ls_waits_is_sole_main (waits, row->thread) && !ls_waits_is_working (waits, row->thread);
}

/* @n_tasks is the number of slices of work that the timeouts interrupt. */
static gboolean
may_hold_up_work (const LsWaits *waits, const LsWaitRow *row, const LsTimeouts *timeouts,
                  guint n_tasks)
{
  gboolean is_retried = n_tasks > 0 && timeouts->count >= MIN_COUNT * n_tasks;

  if (ls_waits_get_share (waits, timeouts->total_ns) < MIN_SHARE
      || ls_thread_is_of_system (row->thread)
      || !(ls_program_has_thread (&waits->program, row->thread)
           || (waits->program.clue == LS_PROGRAM_NONE && ls_waits_is_main (waits, row->thread))))
    return FALSE;
  if (timeouts->length_ns < MIN_UNPACED_NS)
    return (is_retried || waits_in_vain (waits, row, timeouts))
           && !ls_group_has_frames (waits->scope.capture, row->thread->group);
  if (n_tasks > 0)
    return is_retried || row->kind != LS_CALL_SLEEP;
  if (ls_waits_is_sole_main (waits, row->thread))
    return !row->is_idle;
  return is_depended_on (waits, row->thread, timeouts);
}

LsTimeouts
ls_timeouts_find (const LsWaits *waits, const LsWaitRow *row, const GArray *list,
                  GCancellable *cancellable)
{
  g_autoptr (GArray) alike = g_array_new (FALSE, FALSE, sizeof (LsWait));
  LsTimeouts self = { .length_ns = find_typical_length (list), .has_wakeups = TRUE };
  gint64 tolerance_ns = (gint64) ((double) self.length_ns * LENGTH_TOLERANCE) + TIMER_SLACK_NS;
  gint64 task_start_ns = LS_NO_TIME;
  guint n_tasks = 0;

  for (guint i = 0; i < list->len; i++)
    {
      const LsWait *wait = &g_array_index (list, LsWait, i);

      if (!may_have_timed_out (wait) || ABS (wait->wait_ns - self.length_ns) > tolerance_ns)
        continue;
      g_array_append_vals (alike, wait, 1);
      self.total_ns = ls_add_durations (self.total_ns, (guint64) wait->wait_ns);
      self.has_wakeups &= wait->has_wakeup;
      n_tasks += wait->work_start_ns != LS_NO_TIME && wait->work_start_ns != task_start_ns;
      task_start_ns = wait->work_start_ns;
    }
  /* Among many waits of any length, a few are alike by chance. */
  if (alike->len < MIN_COUNT || self.total_ns < row->wait_ns / 2 || row->flags != 0
      || ls_call_kind_waits_for_gpu (row->kind))
    return (LsTimeouts){ 0 };
  self.count = alike->len;
  self.first = g_array_index (alike, LsWait, 0);
  self.holds_up_work =
      may_hold_up_work (waits, row, &self, n_tasks)
      && ((self.has_wakeups && n_tasks > 0 && !ls_waits_is_main (waits, row->thread)
           && ls_waits_is_working (waits, row->thread))
          || ls_waits_are_quiet (waits->scope.capture, row->thread, alike, cancellable));
  return self;
}
