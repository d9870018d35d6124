#include "model/analysis/waits/circumstances.h"

#include "model/analysis/waits/open-slices.h"
#include "model/query/nearest.h"

#include <glib/gi18n.h>

#include "model/analysis/gpu/busy.h"
#include "model/analysis/knowledge/thread-kinds.h"

#define MIN_WORKING_SHARE 0.05
#define MAX_QUIET_SHARE 0.1
#define N_PROBES 32
#define MAX_NAMED_CALLERS 3
#define MARGIN_DIVISOR 4

double
ls_waits_get_share (const LsWaits *self, gint64 time_ns)
{
  return MIN ((double) time_ns / (double) MAX (self->measured_ns, 1), 1);
}

gboolean
ls_waits_is_main (const LsWaits *self, const LsLane *thread)
{
  return thread == self->program.main_thread || ls_thread_is_main (thread);
}

gboolean
ls_waits_is_sole_main (const LsWaits *self, const LsLane *thread)
{
  return thread == self->program.main_thread && self->program.clue == LS_PROGRAM_ONLY_PROCESS;
}

gboolean
ls_waits_is_working (const LsWaits *self, const LsLane *thread)
{
  const LsThreadWaits *waits = ls_waits_find_thread (self, thread);

  return waits != NULL && ls_waits_get_share (self, waits->time.running_ns) >= MIN_WORKING_SHARE;
}

gboolean
ls_group_has_frames (const LsCapture *capture, const LsGroup *group)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_FRAMES
        && ls_capture_get_lane (capture, i)->group == group)
      return TRUE;
  return FALSE;
}

const LsLane *
ls_capture_find_thread (const LsCapture *capture, guint32 label)
{
  for (guint i = 0; label != 0 && i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      g_autofree char *name = lane->name && lane->id
                                  ? g_strdup_printf ("%s (%s)", lane->name, lane->id)
                                  : g_strdup (lane->name ? lane->name : lane->id);

      if (lane->kind == LS_LANE_THREAD
          && g_strcmp0 (name, ls_capture_get_name (capture, label)) == 0)
        return lane;
    }
  return NULL;
}

/* Without the scheduler, any slice may be work. */
static gint64
measure_work (const LsLane *lane, LsRange range)
{
  LsScope scope = ls_scope_of_range (ls_lane_get_row (lane, 0)->capture, range);
  gint64 work_ns = 0;

  if (ls_thread_find_states (lane) != NULL)
    return ls_thread_time_measure (lane, range).running_ns;
  for (guint row = 0; row < lane->rows->len; row++)
    {
      g_auto (LsRowScan) scan = ls_row_scan_start (&scope, ls_lane_get_row (lane, row));

      while (scan.row->role == LS_ROW_NESTED && scan.row->depth == 0 && ls_row_scan_next (&scan))
        for (guint i = scan.first; i < scan.last; i++)
          work_ns += ls_range_overlap (range, scan.block->start_ns[i], scan.block->end_ns[i]);
    }
  return work_ns;
}

static double
measure_others (const LsCapture *capture, const LsLane *thread, LsRange range,
                GCancellable *cancellable)
{
  const LsLane *owner = NULL;
  double work_ns = 0;

  for (guint i = 0; i < capture->lanes->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      g_autoptr (GArray) jobs =
          lane->kind == LS_LANE_GPU ? ls_gpu_dup_busy_spans (&lane, 1, range, cancellable) : NULL;

      owner = lane->kind == LS_LANE_API ? owner : lane;
      if (jobs != NULL)
        work_ns += (double) ls_spans_measure (jobs, range);
      else if (owner != NULL && owner != thread && owner->kind == LS_LANE_THREAD
               && lane->group == thread->group && lane->rows->len > 0
               && (lane == owner || ls_thread_find_states (owner) == NULL)
               && !ls_thread_is_of_system (owner))
        work_ns += (double) measure_work (lane, range);
    }
  return MIN (work_ns / (double) MAX (ls_range_length (range), 1), 1);
}

gboolean
ls_waits_are_quiet (const LsCapture *capture, const LsLane *thread, const GArray *waits,
                    GCancellable *cancellable)
{
  double total_ns = 0;
  double passed_ns = 0;
  double share = 0;
  guint n_probed = 0;

  for (guint i = 0; i < waits->len; i++)
    total_ns += (double) g_array_index (waits, LsWait, i).wait_ns;
  for (guint i = 0; i < waits->len && total_ns > 0; i++)
    {
      const LsWait *wait = &g_array_index (waits, LsWait, i);
      guint n_due;

      passed_ns += (double) wait->wait_ns;
      n_due = (guint) (passed_ns / total_ns * N_PROBES);
      if (n_due > n_probed)
        share += measure_others (capture, thread, wait->span, cancellable) * (n_due - n_probed)
                 / N_PROBES;
      n_probed = n_due;
    }
  return share <= MAX_QUIET_SHARE;
}

char *
ls_thread_dup_mention (const LsLane *thread)
{
  g_autofree char *title = ls_lane_dup_title (thread);

  /* The kernel keeps only 15 bytes of a name, and Android the last ones. */
  if (ls_thread_is_main (thread) && thread->group->name != NULL
      && g_str_has_suffix (thread->group->name, title))
    return ls_finding_dup_name (thread->group->name);
  return ls_finding_dup_name (title);
}

char *
ls_wait_row_dup_place_sentence (const LsWaits *waits, const LsWaitRow *row)
{
  g_autofree char *callers = ls_places_dup_callers (waits->places, row->place, MAX_NAMED_CALLERS);
  g_autofree char *call = row->call ? ls_finding_dup_name (row->call) : NULL;
  g_autofree char *object =
      row->object.name && !row->has_other_objects ? ls_finding_dup_name (row->object.name) : NULL;

  if (call == NULL)
    return g_strdup (_ ("The capture does not tell in which call."));
  if (object != NULL && callers != NULL)
    return g_strdup_printf (_ ("It waits for %1$s in %2$s, called from %3$s."), object, call,
                            callers);
  return callers ? g_strdup_printf (_ ("It waits in %1$s, called from %2$s."), call, callers)
                 : g_strdup_printf (_ ("It waits in %s."), call);
}

LsRange
ls_wait_get_surroundings (const LsCapture *capture, const LsWait *wait)
{
  gint64 margin_ns = ls_range_length (wait->span) / MARGIN_DIVISOR;

  return (LsRange){ MAX (wait->span.start_ns - margin_ns, 0),
                    MIN (wait->span.end_ns + margin_ns, capture->duration_ns) };
}

/* A blocked state without a stack says less than the slice that it lies in. */
LsPointer
ls_wait_get_pointer (const LsCapture *capture, const LsWait *wait)
{
  const LsRow *row = ls_capture_get_row (capture, ls_event_id_get_row (wait->id));
  LsPointer pointer = { ls_wait_get_surroundings (capture, wait), TRUE, wait->id, .pane = "waits" };
  g_autoptr (LsOpenSlices) open = NULL;
  const GArray *slices;
  LsEvent state;

  if (row->role != LS_ROW_STATES || !ls_capture_get_event (capture, wait->id, &state)
      || state.stack != 0)
    return pointer;
  open = ls_open_slices_new (capture, row->lane);
  slices = ls_open_slices_find (open, wait->span.start_ns);
  if (slices->len > 0)
    pointer.has_event =
        ls_row_find_nearest (g_array_index (slices, LsOpenSlice, slices->len - 1).row,
                             wait->span.start_ns, 0, &pointer.event);
  return pointer;
}
