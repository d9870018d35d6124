/* What the threads did while a GPU waited for them, and which name explains that best.
 *
 * The name with the most idle time would always be the outermost slice. So a wrapper, which holds
 * the submissions and also covers the GPU's work, counts only with its self time. Of the rest, the
 * one with the most wins, or a narrower one that has nearly as much and is not scattered. */
#include <stdlib.h>

#include "model/analysis/gpu/busy.h"
#include "model/analysis/gpu/report-private.h"
#include "model/analysis/gpu/tally.h"
#include "model/analysis/profile/numbered.h"
#include "model/analysis/samples.h"

#define MAX_EXPLAINED_FEEDERS 32
#define WRAPPER_BUSY_SHARE 0.5
#define WRAPPER_SPAN_SHARE 0.8
#define WRAPPER_SUBMISSION_SHARE 0.5
#define NEARLY_AS_MUCH 0.9
#define MUCH_SHORTER 0.75
#define MAX_SCATTER 2 /* pieces of a narrower name for each of the wider one */
#define MIN_RECURRING_SLEEPS 3
/* With less of the time in slices, states and samples say more. */
#define MIN_SLICE_SHARE 0.25

typedef struct
{
  LsGpuReport *report;
  LsGpuDevice *device;
  LsTally tally;
  GHashTable *wrappers; /* names, of the thread at hand */
} Explainer;

typedef struct
{
  LsIdleCause cause;
  const LsNameSum *sum;
} Candidate;

static int
compare_causes (gconstpointer first, gconstpointer second)
{
  const LsIdleCause *a = first, *b = second;

  if (a->late_ns != b->late_ns)
    return a->late_ns < b->late_ns ? 1 : -1;
  return (a->count > b->count) - (a->count < b->count);
}

static void
name_candidate (Explainer *self, Candidate *candidate)
{
  const char *name = ls_capture_get_name (self->report->capture, candidate->sum->label);
  gsize stem = ls_name_measure_stem (name);
  LsPause pause = ls_tally_get_pause (&self->tally, candidate->sum->label);
  g_autofree char *merged =
      stem > 0 && candidate->sum->n_all > 1 ? g_strdup_printf ("%.*sN", (int) stem, name) : NULL;

  candidate->cause.name = merged ? g_string_chunk_insert_const (self->report->texts, merged) : name;
  candidate->cause.is_numbered = merged != NULL;
  candidate->cause.is_pacing = pause == LS_PAUSE_DISPLAY || pause == LS_PAUSE_SLEEP;
}

/* It leaves out much else that the other covers, or the submitting itself. Of two that
 * both fill the range, it is the inner one. */
static gboolean
is_narrower (const LsNameSum *self, const LsNameSum *other)
{
  if (self->total_ns == other->total_ns)
    return self->longest_duration_ns < other->longest_duration_ns;
  return (double) self->total_ns <= MUCH_SHORTER * (double) other->total_ns
         || (self->total_ns < other->total_ns && self->n_submissions == 0
             && other->n_submissions > 0);
}

static guint
choose_candidate (const GArray *candidates)
{
  const Candidate *all = &g_array_index (candidates, Candidate, 0);
  guint best = 0;

  for (guint i = 1;
       i < candidates->len
       && (double) all[i].cause.late_ns >= NEARLY_AS_MUCH * (double) all[0].cause.late_ns;
       i++)
    if (is_narrower (all[i].sum, all[best].sum)
        && all[i].cause.count <= MAX_SCATTER * all[0].cause.count)
      best = i;
  return best;
}

/* Appends the tally's names, the one that explains it first. */
static void
add_slices (Explainer *self, const LsLane *thread, gint64 late_ns, guint limit, GArray *causes)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  guint best;

  for (guint i = 0; i < self->tally.sums->len; i++)
    {
      const LsNameSum *sum = &g_array_index (self->tally.sums, LsNameSum, i);
      gboolean is_wrapper = (gint64) sum->self_late_ns < sum->late_ns
                            && g_hash_table_contains (self->wrappers, GUINT_TO_POINTER (sum->name));
      gboolean is_call =
          ls_capture_get_label (self->report->capture, sum->label)->kind == LS_LABEL_API_CALL;
      Candidate candidate = {
        { .kind = is_wrapper ? LS_CAUSE_WRAPPER
                  : is_call  ? LS_CAUSE_API_CALL
                             : LS_CAUSE_SLICE,
          .thread = thread,
          .late_ns = MIN (is_wrapper ? (gint64) sum->self_late_ns : sum->late_ns, late_ns),
          .count = sum->count,
          .longest = sum->longest,
          .longest_span = sum->longest_span },
        sum
      };

      candidate.cause.idle_ns =
          CLAMP (is_wrapper ? (gint64) sum->self_idle_ns : sum->total_ns - sum->busy_ns,
                 candidate.cause.late_ns, self->device->idle_ns);
      if (candidate.cause.late_ns > 0)
        g_array_append_val (candidates, candidate);
    }
  if (candidates->len == 0)
    return;
  g_array_sort (candidates, compare_causes);
  best = choose_candidate (candidates);
  for (guint i = 0; i < MIN (candidates->len, limit); i++)
    {
      Candidate *candidate =
          &g_array_index (candidates, Candidate, i == 0 ? best : i - (i <= best));

      name_candidate (self, candidate);
      g_array_append_val (causes, candidate->cause);
    }
}

static void
count_states (Explainer *self, const LsRow *row, LsRange range, LsGpuFeeder *feeder, GArray *causes)
{
  static const char *const ids[] = LS_STATE_IDS;
  LsScope scope = ls_scope_of_range (self->report->capture, range);
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, row);
  LsIdleCause states[G_N_ELEMENTS (ids)];
  guint late_position = ls_spans_find (feeder->late_spans, range.start_ns);
  guint busy_position = ls_spans_find (self->device->busy_spans, range.start_ns);

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    states[i] = (LsIdleCause){ LS_CAUSE_STATE, ids[i], .thread = feeder->thread };
  while (!g_cancellable_is_cancelled (self->tally.cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        LsRange span = { MAX (scan.block->start_ns[i], range.start_ns),
                         MIN (scan.block->end_ns[i], range.end_ns) };
        gint64 late_ns = ls_spans_measure_from (feeder->late_spans, &late_position, span);
        gint64 busy_ns = ls_spans_measure_from (self->device->busy_spans, &busy_position, span);

        for (gsize j = 0; j < G_N_ELEMENTS (ids); j++)
          if (g_str_equal (ids[j], ls_capture_get_name (scope.capture, scan.block->label[i])))
            {
              states[j].idle_ns += ls_range_length (span) - busy_ns;
              states[j].late_ns += late_ns;
              states[j].count += late_ns > 0;
            }
      }
  feeder->active_ns = states[0].late_ns + states[1].late_ns;
  feeder->blocked_ns = states[2].late_ns;
  qsort (states, G_N_ELEMENTS (states), sizeof *states, compare_causes);
  for (gsize i = 0; i < G_N_ELEMENTS (states) && states[i].late_ns > 0; i++)
    g_array_append_val (causes, states[i]);
}

typedef struct
{
  const LsCapture *capture;
  const GArray *late_spans;
  GHashTable *counts; /* by the innermost function */
} SampleCount;

static void
count_sample (const LsScannedSample *sample, gpointer data)
{
  SampleCount *self = data;
  gpointer function =
      GUINT_TO_POINTER (ls_capture_get_stack (self->capture, sample->stack)->function);

  if (!sample->is_idle && sample->stack != 0
      && ls_spans_measure (self->late_spans, (LsRange){ sample->time_ns, sample->time_ns + 1 }) > 0)
    g_hash_table_insert (
        self->counts, function,
        GSIZE_TO_POINTER (GPOINTER_TO_SIZE (g_hash_table_lookup (self->counts, function)) + 1));
}

static int
compare_functions (gconstpointer first, gconstpointer second)
{
  const LsIdleCause *a = first, *b = second;

  return a->count != b->count ? (a->count < b->count ? 1 : -1) : g_strcmp0 (a->name, b->name);
}

static void
add_functions (Explainer *self, const LsGpuFeeder *feeder, LsRange range, GArray *causes)
{
  LsScope scope = ls_scope_of_range (self->report->capture, range);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (LsIdleCause));
  GHashTableIter iter;
  gpointer label, count;

  ls_samples_scan_lane (&scope, feeder->thread, count_sample,
                        &(SampleCount){ scope.capture, feeder->late_spans, counts },
                        self->tally.cancellable);
  g_hash_table_iter_init (&iter, counts);
  while (g_hash_table_iter_next (&iter, &label, &count))
    g_array_append_vals (
        functions,
        &(LsIdleCause){ LS_CAUSE_FUNCTION,
                        ls_capture_get_name (scope.capture, GPOINTER_TO_UINT (label)),
                        .thread = feeder->thread, .count = GPOINTER_TO_SIZE (count) },
        1);
  g_array_sort (functions, compare_functions);
  g_array_append_vals (causes, functions->data, MIN (functions->len, LS_GPU_MAX_GAP_CAUSES));
}

/* From the tally, which must be that of @feeder. The cause that explains it comes first. */
static GArray *
list_causes (Explainer *self, LsGpuFeeder *feeder, LsRange range, guint limit)
{
  GArray *causes = g_array_new (FALSE, FALSE, sizeof (LsIdleCause));
  gboolean has_slices =
      (double) self->tally.in_slices_ns >= MIN_SLICE_SHARE * (double) feeder->late_ns;

  if (has_slices)
    add_slices (self, feeder->thread, feeder->late_ns, limit, causes);
  for (guint i = 0; i < feeder->thread->rows->len; i++)
    if (ls_lane_get_row (feeder->thread, i)->role == LS_ROW_STATES)
      count_states (self, ls_lane_get_row (feeder->thread, i), range, feeder, causes);
  add_functions (self, feeder, range, causes);
  if (!has_slices)
    add_slices (self, feeder->thread, feeder->late_ns, limit, causes);
  return causes;
}

static void
sum_up_feeder (Explainer *self, LsGpuFeeder *feeder)
{
  const gint64 *paused_ns = self->tally.paused_ns;

  feeder->in_slices_ns = MIN (self->tally.in_slices_ns, feeder->late_ns);
  feeder->pacing_ns =
      MIN (ls_add_durations (paused_ns[LS_PAUSE_DISPLAY], (guint64) paused_ns[LS_PAUSE_SLEEP]),
           feeder->late_ns);
  feeder->locked_ns = MIN (paused_ns[LS_PAUSE_LOCK], feeder->late_ns);
  g_hash_table_remove_all (self->wrappers);
  for (guint i = 0; i < self->tally.sums->len; i++)
    {
      const LsNameSum *sum = &g_array_index (self->tally.sums, LsNameSum, i);
      gboolean is_wide =
          (double) sum->busy_ns >= WRAPPER_BUSY_SHARE * (double) self->device->busy_ns
          || ls_gpu_device_get_share (self->device, sum->total_ns) >= WRAPPER_SPAN_SHARE;

      if (is_wide && self->device->busy_ns > 0
          && (double) sum->n_submissions >= WRAPPER_SUBMISSION_SHARE * feeder->late_spans->len)
        g_hash_table_add (self->wrappers, GUINT_TO_POINTER (sum->name));
      if (sum->n_all >= MIN_RECURRING_SLEEPS && sum->total_ns > feeder->sleep_ns
          && ls_tally_get_pause (&self->tally, sum->label) == LS_PAUSE_SLEEP)
        feeder->sleep_ns = sum->total_ns;
    }
}

static void
explain_gap (Explainer *self, LsGpuGap *gap)
{
  LsRange late = { gap->span.start_ns, gap->span.start_ns + gap->late_ns };
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (LsRange));

  ls_spans_add (spans, late);
  ls_tally_count (&self->tally, gap->thread, late, spans, self->device->busy_spans);
  gap->causes = list_causes (self, &(LsGpuFeeder){ gap->thread, spans, gap->late_ns }, late,
                             LS_GPU_MAX_GAP_CAUSES);
  if (gap->causes->len == 0)
    g_clear_pointer (&gap->causes, g_array_unref);
}

static void
explain_feeder (Explainer *self, LsGpuFeeder *feeder)
{
  LsGpuDevice *device = self->device;
  g_autoptr (GArray) causes = NULL;

  ls_tally_count (&self->tally, feeder->thread, device->span, feeder->late_spans,
                  device->busy_spans);
  sum_up_feeder (self, feeder);
  causes = list_causes (self, feeder, device->span, LS_GPU_MAX_CAUSES);
  if (causes->len > 0
      && (device->cause.name == NULL
          || g_array_index (causes, LsIdleCause, 0).late_ns > device->cause.late_ns))
    device->cause = g_array_index (causes, LsIdleCause, 0);
  g_array_append_vals (device->causes, causes->data, causes->len);
  for (guint i = 0; i < device->gaps->len; i++)
    {
      LsGpuGap *gap = &g_array_index (device->gaps, LsGpuGap, i);

      if (gap->thread == feeder->thread && gap->late_ns > 0)
        explain_gap (self, gap);
    }
}

static int
compare_with_best (gconstpointer first, gconstpointer second, gpointer data)
{
  const LsIdleCause *a = first, *b = second, *best = data;
  gboolean is_a_best = a->name == best->name && a->thread == best->thread;
  gboolean is_b_best = b->name == best->name && b->thread == best->thread;

  if (is_a_best != is_b_best)
    return is_b_best - is_a_best;
  return a->late_ns == 0 && b->late_ns == 0 ? compare_functions (a, b) : compare_causes (a, b);
}

void
ls_gpu_report_explain (LsGpuReport *self, GCancellable *cancellable)
{
  g_autoptr (GHashTable) wrappers = g_hash_table_new (NULL, NULL);
  Explainer explainer = { self, .wrappers = wrappers };

  if (self->devices->len == 0)
    return;
  explainer.tally = ls_tally_make (self->capture, cancellable);
  for (guint i = 0; i < self->devices->len; i++)
    {
      LsGpuDevice *device = explainer.device = &g_array_index (self->devices, LsGpuDevice, i);

      for (guint j = 0; j < MIN (device->feeders->len, MAX_EXPLAINED_FEEDERS); j++)
        explain_feeder (&explainer, &g_array_index (device->feeders, LsGpuFeeder, j));
      g_array_sort_with_data (device->causes, compare_with_best, &device->cause);
      g_array_set_size (device->causes, MIN (device->causes->len, LS_GPU_MAX_CAUSES));
    }
  ls_tally_clear (&explainer.tally);
}
