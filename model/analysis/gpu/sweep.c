/* One pass over a GPU's jobs in time order. A gap stays pending until the program's next job, since
 * a compositor's job ends a gap without the program having caught up. */
#include "model/analysis/gpu/busy.h"
#include "model/analysis/gpu/jobs.h"
#include "model/analysis/gpu/report-private.h"
#include "model/analysis/knowledge/call-kinds.h"
#include "model/store/surroundings.h"

#define MAX_LAUNCH_NS 100000

typedef struct
{
  LsGpuDevice *device;
  gint64 busy_until_ns;
  gint64 own_until_ns;
  GArray *pending;      /* LsRange */
  GHashTable *feeders;  /* a thread to its index among the device's, plus one */
  GHashTable *launches; /* a label to whether it launches one job, plus one */
  LsEventId last_call;
  gint64 longest_launch_gap_ns;
  struct Engine
  {
    gint64 busy_until_ns;
    GArray *latencies;
  } * engines;
} Sweep;

typedef struct
{
  LsGpuJob job;
  LsSubmitter submitter; /* its thread is NULL without a link */
  gint64 submitted_ns;   /* or LS_NO_TIME */
} Submission;

/* Returns how much of @span lies beyond *@until_ns, and moves that on. */
static gint64
extend (gint64 *until_ns, LsRange span)
{
  gint64 added_ns = MAX (span.end_ns - MAX (span.start_ns, *until_ns), 0);

  *until_ns = MAX (*until_ns, span.end_ns);
  return added_ns;
}

static void
keep_if_long (GArray *gaps, const LsGpuGap *gap)
{
  guint place = gaps->len;

  while (place > 0
         && ls_range_length (g_array_index (gaps, LsGpuGap, place - 1).span)
                < ls_range_length (gap->span))
    place--;
  if (place < LS_GPU_MAX_GAPS)
    g_array_insert_vals (gaps, place, gap, 1);
  if (gaps->len > LS_GPU_MAX_GAPS)
    g_array_set_size (gaps, LS_GPU_MAX_GAPS);
}

static LsGpuFeeder *
get_feeder (Sweep *self, const LsLane *thread)
{
  GArray *feeders = self->device->feeders;
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->feeders, thread));

  if (number == 0)
    {
      g_array_append_vals (
          feeders, &(LsGpuFeeder){ thread, g_array_new (FALSE, FALSE, sizeof (LsRange)) }, 1);
      number = feeders->len;
      g_hash_table_insert (self->feeders, (gpointer) thread, GUINT_TO_POINTER (number));
    }
  return &g_array_index (feeders, LsGpuFeeder, number - 1);
}

static void
add_late_span (Sweep *self, const LsLane *thread, LsRange late)
{
  LsGpuFeeder *feeder = thread ? get_feeder (self, thread) : NULL;

  self->device->late_ns += ls_range_length (late);
  ls_spans_add (self->device->late_spans, late);
  if (feeder != NULL)
    {
      feeder->late_ns += ls_range_length (late);
      ls_spans_add (feeder->late_spans, late);
    }
}

/* @next is NULL if the program has no further job, and has no row if an excerpt lacks it. */
static void
settle_gaps (Sweep *self, const Submission *next)
{
  LsGpuDevice *device = self->device;

  if (next != NULL && next->job.span.start_ns >= device->span.end_ns)
    {
      device->has_later_job = TRUE;
      device->later_submitted_ns = next->submitted_ns;
      device->later_submitter = next->submitter.thread;
    }
  for (guint i = 0; i < self->pending->len; i++)
    {
      LsGpuGap gap = { g_array_index (self->pending, LsRange, i),
                       next != NULL && next->job.row != NULL,
                       next ? next->job.id : 0,
                       next ? next->submitter.thread : NULL,
                       -1,
                       .is_last = next == NULL };

      if (next == NULL || next->submitted_ns == LS_NO_TIME)
        device->unknown_ns += ls_range_length (gap.span);
      else
        {
          gap.late_ns = ls_range_overlap (gap.span, gap.span.start_ns, next->submitted_ns);
          device->submitted_ns += ls_range_length (gap.span) - gap.late_ns;
        }
      if (gap.late_ns > 0)
        add_late_span (self, gap.thread,
                       (LsRange){ gap.span.start_ns, gap.span.start_ns + gap.late_ns });
      device->idle_ns += ls_range_length (gap.span);
      device->n_gaps++;
      keep_if_long (device->gaps, &gap);
    }
  g_array_set_size (self->pending, 0);
}

static void
idle_until (Sweep *self, gint64 time_ns)
{
  LsRange gap = { self->busy_until_ns, MIN (time_ns, self->device->span.end_ns) };

  if (extend (&self->busy_until_ns, gap) > 0)
    g_array_append_val (self->pending, gap);
}

static void
add_work (Sweep *self, const Submission *next, LsGpuEngine *engine, gboolean is_own)
{
  LsGpuDevice *device = self->device;
  struct Engine *state = &self->engines[engine - &g_array_index (device->engines, LsGpuEngine, 0)];
  LsRange whole = next->job.span;
  LsRange span = { MAX (whole.start_ns, device->span.start_ns),
                   MIN (whole.end_ns, device->span.end_ns) };
  gint64 added_ns = extend (&self->busy_until_ns, span);
  gint64 latency_ns = next->submitted_ns != LS_NO_TIME ? whole.start_ns - next->submitted_ns : 0;

  device->n_jobs++;
  device->busy_ns += added_ns;
  device->unfinished_ns += next->job.is_unfinished ? added_ns : 0;
  device->own_busy_ns += is_own ? extend (&self->own_until_ns, span) : 0;
  ls_spans_add (device->busy_spans, span);
  engine->busy_ns += extend (&state->busy_until_ns, span);
  if (engine->n_jobs++ == 0 || latency_ns > engine->latency.longest_ns)
    {
      engine->latency.longest_ns = latency_ns;
      engine->slowest_job = next->job.id;
      engine->slowest_span = (LsRange){ MAX (whole.start_ns - latency_ns, 0), whole.end_ns };
    }
  if (next->submitted_ns == LS_NO_TIME)
    return;
  if (state->latencies == NULL)
    state->latencies = g_array_new (FALSE, FALSE, sizeof (gint64));
  g_array_append_val (state->latencies, latency_ns);
}

static gboolean
is_launch (Sweep *self, const LsCapture *capture, guint32 label)
{
  int answer = GPOINTER_TO_INT (g_hash_table_lookup (self->launches, GUINT_TO_POINTER (label)));

  if (answer == 0)
    {
      LsCallKind kind = ls_call_kind_of_name (ls_capture_get_name (capture, label));

      answer = 1 + (kind == LS_CALL_LAUNCH || kind == LS_CALL_DRAW);
      g_hash_table_insert (self->launches, GUINT_TO_POINTER (label), GINT_TO_POINTER (answer));
    }
  return answer > 1;
}

static void
add_if_tiny (Sweep *self, const Submission *next, gint64 late_ns)
{
  LsTinyJobs *tiny = &self->device->tiny;
  const LsSubmitter *call = &next->submitter;
  gint64 launch_ns = ls_range_length (call->span), work_ns = ls_range_length (next->job.span);
  gboolean is_batched = call->id == self->last_call;

  if (call->thread == NULL)
    return;
  self->last_call = call->id;
  if (is_batched || work_ns > launch_ns || launch_ns > MAX_LAUNCH_NS
      || !is_launch (self, next->job.row->capture, call->label))
    return;
  tiny->count++;
  tiny->work_ns += work_ns;
  tiny->launch_ns += launch_ns;
  if (late_ns > LS_MAX_LAUNCH_GAP_NS)
    return;
  tiny->late_ns += late_ns;
  if (late_ns > self->longest_launch_gap_ns)
    {
      self->longest_launch_gap_ns = late_ns;
      tiny->call = call->label;
      tiny->example = next->job.id;
      tiny->example_span = next->job.span;
    }
}

/* FALSE once nothing more can be learnt about the span. */
static gboolean
add_job (Sweep *self, Submission *next)
{
  LsGpuDevice *device = self->device;
  LsGpuEngine *engine = ls_gpu_device_find_engine (device, next->job.row->lane);
  const LsLane *thread = next->submitter.thread;
  gboolean is_own =
      thread && device->program ? thread->group == device->program : !engine->is_foreign;
  gint64 earlier_late_ns = device->late_ns;

  /* A call hands its job over at some moment before it returns. */
  next->submitted_ns = next->job.queued_ns;
  if (next->submitted_ns == LS_NO_TIME && thread != NULL)
    next->submitted_ns = MIN (next->submitter.span.end_ns, next->job.span.start_ns);
  idle_until (self, next->job.span.start_ns);
  if (is_own)
    settle_gaps (self, next);
  if (next->job.span.start_ns >= device->span.end_ns)
    return self->pending->len > 0;
  add_work (self, next, engine, is_own);
  if (is_own)
    add_if_tiny (self, next, device->late_ns - earlier_late_ns);
  return TRUE;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static gint64
get_percentile (const GArray *sorted, guint percent)
{
  return g_array_index (sorted, gint64, ((guint64) sorted->len * percent + 99) / 100 - 1);
}

static LsGpuLatency
summarize (GArray *latencies)
{
  if (latencies->len == 0)
    return (LsGpuLatency){ 0 };
  g_array_sort (latencies, compare_times);
  return (LsGpuLatency){ latencies->len, get_percentile (latencies, 50),
                         get_percentile (latencies, 95), get_percentile (latencies, 100) };
}

static void
finish_engines (Sweep *self)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < self->device->engines->len; i++)
    {
      g_autoptr (GArray) latencies = self->engines[i].latencies;

      if (latencies == NULL)
        continue;
      g_array_index (self->device->engines, LsGpuEngine, i).latency = summarize (latencies);
      g_array_append_vals (all, latencies->data, latencies->len);
    }
  self->device->latency = summarize (all);
}

static int
compare_feeders (gconstpointer a, gconstpointer b)
{
  return compare_times (&((const LsGpuFeeder *) b)->late_ns, &((const LsGpuFeeder *) a)->late_ns);
}

static void
settle_last_gaps (Sweep *self, const LsCapture *capture, const LsLane *lane)
{
  const LsLaneFacts *facts = ls_capture_get_lane_facts (capture, lane);

  idle_until (self, self->device->span.end_ns);
  if (facts == NULL || !(facts->traits & LS_LANE_HAS_NEXT_JOB) || self->pending->len == 0)
    settle_gaps (self, NULL);
  else
    settle_gaps (self,
                 &(Submission){
                     .job.span.start_ns = capture->duration_ns,
                     .submitter.thread = ls_capture_get_named_lane (capture, facts->next_submitter),
                     .submitted_ns =
                         facts->next_submitted_ns >= 0 ? facts->next_submitted_ns : LS_NO_TIME });
}

void
ls_gpu_device_sweep (LsGpuDevice *self, const LsCapture *capture, const GPtrArray *lanes,
                     GCancellable *cancellable)
{
  /* The job that ends the last gap lies beyond the span. */
  g_autoptr (LsJobIter) jobs =
      ls_job_iter_new ((const LsLane *const *) lanes->pdata, lanes->len,
                       (LsRange){ self->span.start_ns, LS_RANGE_ALL.end_ns }, cancellable);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (LsRange));
  g_autoptr (GHashTable) feeders = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) launches = g_hash_table_new (NULL, NULL);
  g_autofree struct Engine *engines = g_new0 (struct Engine, lanes->len);
  Sweep sweep = {
    self, self->span.start_ns, 0, pending, feeders, launches, G_MAXUINT64, -1, engines
  };
  Submission next;

  while (ls_job_iter_next (jobs, &next.job))
    {
      if (!ls_job_iter_get_submitter (jobs, &next.submitter))
        next.submitter = (LsSubmitter){ 0 };
      if (!add_job (&sweep, &next))
        break;
    }
  settle_last_gaps (&sweep, capture, g_ptr_array_index (lanes, 0));
  self->did_work = self->n_jobs > 0;
  finish_engines (&sweep);
  g_array_sort (self->feeders, compare_feeders);
}
