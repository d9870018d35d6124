#include "model/analysis/waits/waits.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/advice.h"
#include "model/analysis/waits/cores.h"
#include "model/base/id-table.h"

#define ROW_FLAGS (LS_WAIT_UNINTERRUPTIBLE | LS_WAIT_FOR_IO)

/* By a row's key, its index plus one; and by its index and a waker, their time. */
typedef struct
{
  LsIdKey key;
  gint64 number;
} Entry;

typedef struct
{
  LsWaits *waits;
  gboolean has_scheduling;
  gboolean has_calls;
  GCancellable *cancellable;

  LsThreadWaits thread;
  GHashTable *rows;
  GHashTable *wakers;
} Gathering;

typedef struct
{
  const LsWaitRow *row;
  GArray *waits;
} Listing;

static LsWaitRow *
find_row (Gathering *self, const LsWait *wait)
{
  GArray *rows = self->waits->rows;
  Entry *entry =
      ls_id_table_ensure (self->rows, wait->place,
                          (guint64) (wait->flags & ROW_FLAGS) << 1 | wait->is_idle, sizeof *entry);

  if (entry->number == 0)
    {
      LsWaitRow row = { self->thread.thread,
                        self->thread.source,
                        wait->place,
                        ls_places_get_call (self->waits->places, wait->place),
                        ls_places_get (self->waits->places, wait->place)->kind,
                        wait->is_idle,
                        wait->flags & ROW_FLAGS };

      entry->number = g_array_append_val (rows, row)->len;
    }
  return &g_array_index (rows, LsWaitRow, entry->number - 1);
}

static void
add_object (LsWaitRow *row, LsWaitObject object, gint64 wait_ns)
{
  row->has_other_objects |= row->object_wait_ns > 0 && object.name != row->object.name;
  if (wait_ns <= row->object_wait_ns)
    return;
  row->object = object;
  row->object_wait_ns = wait_ns;
}

static void
add_wait (const LsWait *wait, gpointer data)
{
  Gathering *self = data;
  LsWaitRow *row = find_row (self, wait);
  Entry *waker;

  row->count++;
  row->n_cut += wait->is_cut;
  row->wait_ns = ls_add_durations (row->wait_ns, (guint64) wait->wait_ns);
  if (wait->wait_ns > row->longest.wait_ns)
    row->longest = *wait;
  if (wait->is_described)
    add_object (row, wait->object, wait->wait_ns);
  self->thread.n_waits++;
  self->thread.wait_ns = ls_add_durations (self->thread.wait_ns, (guint64) wait->wait_ns);
  if (!wait->is_idle)
    self->thread.non_idle_ns = ls_add_durations (self->thread.non_idle_ns, (guint64) wait->wait_ns);
  if (!wait->has_wakeup)
    return;
  waker = ls_id_table_ensure (self->wakers,
                              (guint64) (row - &g_array_index (self->waits->rows, LsWaitRow, 0)),
                              wait->waker, sizeof *waker);
  waker->number += wait->wait_ns;
  if (waker->number > row->waker_ns)
    {
      row->has_waker = TRUE;
      row->waker = wait->waker;
      row->waker_ns = waker->number;
    }
}

/* A filter on the thread keeps it whole; one on events keeps it only for waits that match. */
static LsMatchExtent
judge_thread (const LsScope *scope, const LsLane *thread)
{
  const LsLane *lanes[] = { thread, ls_capture_get_api_lane (scope->capture, thread) };
  LsMatchExtent extent = LS_MATCH_NONE;

  for (guint i = 0; i < G_N_ELEMENTS (lanes); i++)
    if (lanes[i] != NULL && lanes[i]->rows->len > 0)
      extent = MAX (extent, ls_scope_judge_row (scope, ls_lane_get_row (lanes[i], 0)));
  return extent;
}

/* Some recorders tell when a thread leaves its core but not why, which leaves gaps in its states.
 */
static gboolean
knows_waits (const LsThreadWaits *thread, LsLaneTraits traits)
{
  return thread->has_states
         && (thread->time.blocked_ns > 0 || thread->time.unknown_ns == 0
             || (traits & LS_LANE_HAS_GAPLESS_STATES));
}

static void
add_thread (Gathering *self, const LsLane *lane, LsMatchExtent extent)
{
  LsWaits *waits = self->waits;
  LsThreadWaits *thread = &self->thread;
  LsLaneTraits traits = (LsLaneTraits) ls_thread_get_facts (waits->scope.capture, lane).traits;
  LsWaitScan scan = { &waits->scope,     &waits->program, waits->places, waits->objects,
                      self->cancellable, add_wait,        self };

  *thread =
      (LsThreadWaits){ lane, .has_states = self->has_scheduling && (traits & LS_LANE_HAS_STATES),
                       .time.unknown_ns = ls_range_length (waits->scope.range) };
  if (thread->has_states)
    thread->time = ls_thread_time_measure (lane, waits->scope.range);
  thread->source = knows_waits (thread, traits) ? LS_WAITS_FROM_SCHEDULER
                   : self->has_calls            ? LS_WAITS_FROM_CALLS
                                                : LS_WAITS_NOT_MEASURED;
  ls_wait_scan_thread (&scan, lane, thread->source);
  g_hash_table_remove_all (self->rows);
  g_hash_table_remove_all (self->wakers);
  if (thread->source == LS_WAITS_FROM_CALLS && thread->n_waits == 0)
    thread->source = LS_WAITS_NOT_MEASURED;
  waits->source = MAX (waits->source, thread->source);
  waits->n_threads_from_calls += thread->source == LS_WAITS_FROM_CALLS;
  if (extent == LS_MATCH_ALL || thread->n_waits > 0)
    g_array_append_val (waits->threads, *thread);
}

static int
compare_rows (gconstpointer first, gconstpointer second)
{
  gint64 a_ns = ((const LsWaitRow *) first)->wait_ns;
  gint64 b_ns = ((const LsWaitRow *) second)->wait_ns;

  return (a_ns < b_ns) - (a_ns > b_ns);
}

static int
compare_with_thread (const void *lane, const void *thread)
{
  return (int) ((const LsLane *) lane)->index
         - (int) ((const LsThreadWaits *) thread)->thread->index;
}

const LsThreadWaits *
ls_waits_find_thread (const LsWaits *self, const LsLane *thread)
{
  if (thread == NULL || self->threads->len == 0)
    return NULL;
  return bsearch (thread, self->threads->data, self->threads->len, sizeof (LsThreadWaits),
                  compare_with_thread);
}

static void
rank_rows (LsWaits *self)
{
  g_array_sort (self->rows, compare_rows);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (self->rows, LsWaitRow, i);
      LsThreadWaits *thread = (LsThreadWaits *) ls_waits_find_thread (self, row->thread);

      if (thread->longest == NULL || (thread->longest->is_idle && !row->is_idle))
        thread->longest = row;
      if (self->program_longest == NULL && !row->is_idle
          && ls_program_has_thread (&self->program, row->thread))
        self->program_longest = row;
    }
}

static void
add_to (gint64 *sum_ns, gint64 more_ns)
{
  *sum_ns = ls_add_durations (MAX (*sum_ns, 0), (guint64) more_ns);
}

static void
sum_up (LsWaits *self)
{
  const LsCapture *capture = self->scope.capture;

  self->cpu_ns = self->program_cpu_ns = self->program_wait_ns = LS_NO_TIME;
  for (guint i = 0; i < self->threads->len; i++)
    {
      const LsThreadWaits *thread = &g_array_index (self->threads, LsThreadWaits, i);
      gboolean is_of_program = ls_program_has_thread (&self->program, thread->thread);

      if (thread->has_states)
        add_to (&self->cpu_ns, thread->time.running_ns);
      if (is_of_program && thread->has_states)
        add_to (&self->program_cpu_ns, thread->time.running_ns);
      if (is_of_program && thread->source != LS_WAITS_NOT_MEASURED)
        add_to (&self->program_wait_ns, thread->non_idle_ns);
    }
  self->main_thread = ls_waits_find_thread (self, self->program.main_thread);
  self->measured_ns =
      ls_range_overlap (self->scope.range, ls_cores_find_start (capture), capture->duration_ns);
  self->n_cores = ls_cores_count (capture);
  self->cores_busy_share = NAN;
  if (self->n_cores > 0 && self->measured_ns > 0)
    self->cores_busy_share = (double) ls_cores_measure_busy (capture, self->scope.range)
                             / (double) self->measured_ns / self->n_cores;
}

LsWaits *
ls_waits_new (const LsScope *scope, GCancellable *cancellable)
{
  const LsCapture *capture = scope->capture;
  g_autoptr (LsWaits) self = g_atomic_rc_box_new0 (LsWaits);
  g_autoptr (GHashTable) rows = ls_id_table_new (g_free);
  g_autoptr (GHashTable) wakers = ls_id_table_new (g_free);
  Gathering gathering = { self, ls_capture_has_scheduling (capture), .cancellable = cancellable,
                          .rows = rows, .wakers = wakers };

  self->scope = ls_scope_copy (scope);
  self->scope.range = (LsRange){ CLAMP (scope->range.start_ns, 0, capture->duration_ns),
                                 CLAMP (scope->range.end_ns, 0, capture->duration_ns) };
  self->program = ls_program_choose_in (scope);
  self->rows = g_array_new (FALSE, FALSE, sizeof (LsWaitRow));
  self->threads = g_array_new (FALSE, FALSE, sizeof (LsThreadWaits));
  self->places = ls_places_new (capture);
  self->objects = ls_wait_objects_new (capture);
  gathering.has_calls = ls_capture_has_blocking_calls (capture, self->places);
  for (guint i = 0; i < capture->lanes->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      LsMatchExtent extent =
          lane->kind == LS_LANE_THREAD ? judge_thread (scope, lane) : LS_MATCH_NONE;

      if (extent != LS_MATCH_NONE)
        add_thread (&gathering, lane, extent);
    }
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  rank_rows (self);
  sum_up (self);
  return g_steal_pointer (&self);
}

LsWaits *
ls_waits_ref (LsWaits *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_waits (gpointer data)
{
  LsWaits *self = data;

  g_array_unref (self->rows);
  g_array_unref (self->threads);
  ls_places_free (self->places);
  ls_wait_objects_free (self->objects);
  ls_scope_clear (&self->scope);
}

void
ls_waits_unref (LsWaits *self)
{
  g_atomic_rc_box_release_full (self, clear_waits);
}

static void
list_wait (const LsWait *wait, gpointer data)
{
  Listing *listing = data;

  if (wait->place == listing->row->place && wait->is_idle == listing->row->is_idle
      && (wait->flags & ROW_FLAGS) == listing->row->flags)
    g_array_append_vals (listing->waits, wait, 1);
}

static int
compare_starts (gconstpointer first, gconstpointer second)
{
  gint64 a_ns = ((const LsWait *) first)->span.start_ns;
  gint64 b_ns = ((const LsWait *) second)->span.start_ns;

  return (a_ns > b_ns) - (a_ns < b_ns);
}

GArray *
ls_waits_list (const LsWaits *self, const LsWaitRow *row, GCancellable *cancellable)
{
  Listing listing = { row, g_array_new (FALSE, FALSE, sizeof (LsWait)) };

  ls_wait_scan_thread (&(LsWaitScan){ &self->scope, &self->program, self->places, self->objects,
                                      cancellable, list_wait, &listing },
                       row->thread, row->source);
  if (row->source == LS_WAITS_FROM_CALLS)
    g_array_sort (listing.waits, compare_starts);
  return listing.waits;
}

const char *
ls_waits_explain_source (const LsWaits *self)
{
  if (self->source == LS_WAITS_NOT_MEASURED && self->cpu_ns != LS_NO_TIME)
    return _ (
        "Waits were not measured: the capture tells when threads ran, but not why they stopped.");
  if (self->source == LS_WAITS_NOT_MEASURED)
    return _ ("Waits were not measured: these threads have neither scheduler data nor calls that "
              "are known to block.");
  if (self->source == LS_WAITS_FROM_CALLS)
    return _ ("No scheduler data on waits: this is the time in calls that are known to block, and "
              "other waits are missing.");
  if (self->n_threads_from_calls > 0)
    return _ (
        "Some threads lack scheduler data: theirs is the time in calls that are known to block.");
  return NULL;
}

const char *
ls_waits_get_recipe (const LsCapture *capture)
{
  return ls_advise (
      capture, LS_LACKS_WAITS,
      _ ("Record the scheduler: “sudo perf record --switch-events -e context-switches -c 1 -g”, "
         "“trace-cmd record -e sched_switch -e sched_waking”, the same two events in Perfetto, "
         "or “xperf -on PROC_THREAD+LOADER+CSWITCH+DISPATCHER -stackwalk CSwitch”."));
}

static gpointer
compute (LsInquiry *inquiry)
{
  return ls_waits_new (&inquiry->scope, inquiry->cancellable);
}

const LsAnalysis ls_waits_analysis = { compute, (GDestroyNotify) ls_waits_unref };
