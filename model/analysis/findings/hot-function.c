/* One function or slice that takes much of a busy thread: the plainest place to start. Samples say
 * that it ran. A slice's self time may be a wait, or callees that nobody measured. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/drivers/evidence.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/knowledge/call-kinds.h"
#include "model/analysis/memory/memory-table.h"
#include "model/analysis/waits/thread-time.h"
#include "model/base/units.h"

#define MIN_THREAD_SHARE 0.2
#define MIN_BUSY_SHARE 0.5        /* of the range */
#define MIN_PROFILE_SHARE 0.15    /* of all samples, where time is not known */
#define MIN_SLICE_SHARE 0.25      /* of the range */
#define MIN_SELF_SHARE 0.9        /* of a slice's total; with less it wraps others */
#define MIN_SLICES 3              /* fewer are a phase or a loop, not a function */
#define MIN_UNSCHEDULED_SLICES 20 /* a few long ones are too often waits */
#define MAX_SLICE_THREADS 4

static gboolean
is_wait (const char *name)
{
  static const char *const words[] = { "wait", "sleep", "idle",  "sync", "poll",    "lock",
                                       "join", "yield", "futex", "swap", "present", "fence" };
  g_autofree char *lower = g_ascii_strdown (name, -1);
  LsCallKind kind = ls_call_kind_of_name (name);

  /* "block" and "clock" are no locks, and "async" does not wait. */
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    for (const char *found = strstr (lower, words[i]); found != NULL;
         found = strstr (found + 1, words[i]))
      if (found == lower || !g_ascii_isalpha (found[-1]) || g_ascii_isupper (name[found - lower]))
        return TRUE;
  return (kind >= LS_CALL_PRESENT && kind <= LS_CALL_READBACK) || kind >= LS_CALL_SLEEP;
}

/* Then the rule about memory has more to say. */
static gboolean
is_memory_bound (LsInquiry *inquiry, guint32 label)
{
  const LsMemory *memory = ls_inquiry_get (inquiry, &ls_memory_analysis);

  for (guint i = 0; memory != NULL && i < memory->functions->len; i++)
    if (g_array_index (memory->functions, LsMemoryFunction, i).label == label)
      return g_array_index (memory->functions, LsMemoryFunction, i).is_memory_bound;
  return FALSE;
}

static gboolean
is_hot (LsInquiry *inquiry, const LsDrivers *drivers, const LsDriverThread *thread)
{
  gint64 busy_ns;

  if (thread->in_hottest.count < LS_MIN_EVIDENCE_SAMPLES
      || !(ls_share_of (thread->in_hottest.weight, thread->all.weight) >= MIN_THREAD_SHARE))
    return FALSE;
  /* A sampler that does not say what drives it may also sample threads that sleep. */
  if (drivers->event_kind == LS_SAMPLED_TICKS
      && is_wait (ls_capture_get_name (drivers->capture, thread->hottest)))
    return FALSE;
  busy_ns = ls_evidence_find_stake (inquiry, thread, thread->all.weight);
  if (busy_ns == LS_NO_STAKE)
    return ls_share_of (thread->in_hottest.weight, drivers->whole) >= MIN_PROFILE_SHARE;
  return (double) busy_ns >= MIN_BUSY_SHARE * (double) ls_range_length (inquiry->scope.range);
}

static const char *
get_sampled_step (const LsInquiry *inquiry, guint32 function)
{
  const LsCapture *capture = inquiry->scope.capture;

  if (!g_strv_contains ((const char *const *) inquiry->own_modules,
                        ls_capture_get_category (capture, function)))
    return _ ("It is not your code, so call it less often or with less data. Expand it in Hotspots "
              "to see who calls it.");
  if (ls_capture_has_source_lines (capture))
    return _ ("Look at its hottest lines in Source, and at its callers in Hotspots. Do less in it, "
              "or call it less often.");
  return _ ("Expand it in Hotspots to see who calls it. Do less in it, or call it less often.");
}

static void
check_samples (LsInquiry *inquiry, const LsDrivers *drivers, GArray *findings)
{
  const LsDriverThread *best = NULL;
  g_autofree char *name = NULL, *thread = NULL, *share = NULL, *count = NULL, *all = NULL,
                  *caller = NULL;
  LsFinding finding = { .pointer.pane = "hotspots" };

  for (guint i = 0; i < drivers->threads->len; i++)
    {
      const LsDriverThread *next = &g_array_index (drivers->threads, LsDriverThread, i);

      if ((best == NULL || next->in_hottest.weight > best->in_hottest.weight)
          && is_hot (inquiry, drivers, next))
        best = next;
    }
  if (best == NULL || is_memory_bound (inquiry, best->hottest))
    return;
  name = ls_finding_dup_name (ls_capture_get_name (drivers->capture, best->hottest));
  thread = ls_evidence_dup_thread_name (best->lane);
  share = ls_format_share (ls_share_of (best->in_hottest.weight, best->all.weight));
  count = ls_format_count (best->in_hottest.count);
  all = ls_format_count (best->all.count);
  caller = ls_evidence_dup_own_caller (inquiry, best->lane, drivers->event, best->hottest);
  finding.stake_ns = ls_evidence_find_stake (inquiry, best, best->in_hottest.weight);
  finding.title =
      ls_capture_has_time_axis (drivers->capture)
          ? g_strdup_printf (_ ("%s takes %s of the CPU time of thread %s"), name, share, thread)
          : g_strdup_printf (_ ("%s takes %s of the sampled time"), name, share);
  finding.evidence = g_strdup_printf (
      _ ("%s of the %s samples are in the function itself.%s%s"), count, all, caller,
      finding.stake_ns == LS_NO_STAKE ? _ (" The capture does not tell how busy the thread was.")
                                      : "");
  finding.next_step = g_strdup (get_sampled_step (inquiry, best->hottest));
  finding.pointer.highlight = ls_function_dup_term (drivers->capture, best->hottest);
  g_array_append_val (findings, finding);
}

/* The time of a slice without an end is only how long it is drawn. */
static gboolean
is_ever_unclosed (const LsCapture *capture, const LsLane *thread, guint32 name)
{
  for (guint i = 0; i < thread->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (thread, i);

      for (guint32 index = 0;
           ls_row_role_is_work (row->role) && index < ls_row_count_nodes (row, 0); index++)
        {
          g_autoptr (LsBlock) block = ls_row_get_node (row, 0, index)->n_incomplete > 0
                                          ? ls_row_acquire_block (row, index)
                                          : NULL;

          for (guint event = 0; block != NULL && event < block->count; event++)
            if ((block->flags[event] & LS_EVENT_INCOMPLETE)
                && ls_capture_get_label (capture, block->label[event])->name == name)
              return TRUE;
        }
    }
  return FALSE;
}

static gboolean
is_api_call (const LsCapture *capture, guint32 name)
{
  for (guint32 label = 1; label < capture->labels->len; label++)
    if (ls_capture_get_label (capture, label)->name == name
        && ls_capture_get_label (capture, label)->kind == LS_LABEL_API_CALL)
      return TRUE;
  return FALSE;
}

typedef struct
{
  const LsLane *thread;
  LsHotspot hotspot;
  gint64 running_ns; /* the least that it can have run; LS_NO_TIME without a scheduler */
} HotSlice;

static HotSlice
find_hot_slice (LsInquiry *inquiry, const LsLane *thread)
{
  const LsScope *scope = &inquiry->scope;
  g_autoptr (GArray) hotspots =
      ls_hotspots_compute_thread (scope->capture, thread, scope->range, inquiry->cancellable);
  double least_ns = MIN_SLICE_SHARE * (double) ls_range_length (scope->range);

  for (guint i = 0; hotspots != NULL && i < hotspots->len; i++)
    {
      const LsHotspot *hotspot = &g_array_index (hotspots, LsHotspot, i);
      LsThreadTime time;

      if ((double) hotspot->self_ns < least_ns)
        break;
      if (hotspot->count < MIN_SLICES || hotspot->self_ns > ls_range_length (scope->range)
          || (double) hotspot->self_ns < MIN_SELF_SHARE * (double) hotspot->total_ns
          || is_wait (hotspot->name) || is_api_call (scope->capture, hotspot->name_index)
          || is_ever_unclosed (scope->capture, thread, hotspot->name_index))
        continue;
      time = ls_thread_time_measure (thread, scope->range);
      /* Beside a GPU, a thread waits for it or for other threads in slices of any name. */
      if (time.unknown_ns == ls_range_length (scope->range)
          && hotspot->count >= MIN_UNSCHEDULED_SLICES
          && !ls_capture_has_source (scope->capture, LS_SOURCE_GPU))
        return (HotSlice){ thread, *hotspot, LS_NO_TIME };
      time.running_ns -= ls_range_length (scope->range) - hotspot->self_ns;
      if ((double) time.running_ns >= least_ns)
        return (HotSlice){ thread, *hotspot, time.running_ns };
    }
  return (HotSlice){ 0 };
}

static int
compare_threads (gconstpointer first, gconstpointer second)
{
  const LsLane *a = *(const LsLane *const *) first, *b = *(const LsLane *const *) second;

  return (a->busy_ns < b->busy_ns) - (a->busy_ns > b->busy_ns);
}

static HotSlice
find_hottest_slice (LsInquiry *inquiry)
{
  const LsCapture *capture = inquiry->scope.capture;
  g_autoptr (GPtrArray) threads = g_ptr_array_new ();
  HotSlice best = { 0 };

  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_THREAD
        && ls_scope_has_lane (&inquiry->scope, ls_capture_get_lane (capture, i)))
      g_ptr_array_add (threads, g_ptr_array_index (capture->lanes, i));
  g_ptr_array_sort (threads, compare_threads);
  for (guint i = 0; i < MIN (threads->len, MAX_SLICE_THREADS); i++)
    {
      HotSlice slice = find_hot_slice (inquiry, g_ptr_array_index (threads, i));

      if (slice.hotspot.self_ns > best.hotspot.self_ns)
        best = slice;
    }
  return best;
}

static void
check_slices (LsInquiry *inquiry, GArray *findings)
{
  HotSlice best = find_hottest_slice (inquiry);
  gint64 length_ns = ls_range_length (inquiry->scope.range);
  gint64 idle_ns = best.thread ? ls_evidence_measure_gpu_idle (inquiry) : 0;
  g_autofree char *name = NULL, *thread = NULL, *share = NULL, *count = NULL, *time = NULL,
                  *running = NULL;
  LsFinding finding = { .pointer.pane = "hotspots" };

  if (best.thread == NULL || (double) idle_ns < LS_MIN_GPU_IDLE_SHARE * (double) length_ns)
    return;
  name = ls_finding_dup_name (best.hotspot.name);
  thread = ls_evidence_dup_thread_name (best.thread);
  share = ls_format_share (ls_share_of ((guint64) best.hotspot.self_ns, (guint64) length_ns));
  count = ls_format_count (best.hotspot.count);
  time = ls_format_duration (best.hotspot.self_ns);
  finding.title = g_strdup_printf (_ ("%s takes %s of the time on thread %s"), name, share, thread);
  if (best.running_ns == LS_NO_TIME)
    finding.evidence = g_strdup_printf (_ ("Its %s slices take %s, not counting slices inside "
                                           "them. The capture does not tell whether "
                                           "the thread ran or waited meanwhile."),
                                        count, time);
  else
    {
      running = ls_format_duration (best.running_ns);
      finding.evidence = g_strdup_printf (_ ("Its %s slices take %s, not counting slices inside "
                                             "them, and the thread ran for at least %s of that."),
                                          count, time, running);
    }
  finding.next_step = g_strdup (_ ("Do less in it, or call it less often. To see what it does, add "
                                   "slices inside it or record CPU samples."));
  finding.stake_ns = MIN (best.hotspot.self_ns, idle_ns);
  finding.pointer.highlight = ls_filter_dup_term ("name", best.hotspot.name);
  g_array_append_val (findings, finding);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);

  if (drivers != NULL && drivers->n_samples >= LS_MIN_EVIDENCE_SAMPLES)
    check_samples (inquiry, drivers, findings);
  else if (drivers != NULL && ls_range_length (inquiry->scope.range) > 0
           && !ls_gpu_jobs_are_of_log (inquiry))
    check_slices (inquiry, findings);
}

const LsRule ls_rule_hot_function = { "hot-function", check };
