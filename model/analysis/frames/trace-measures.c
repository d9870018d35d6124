/* Reads the rows of the frames' thread and of the GPU once, and shares their time out. */
#include "model/analysis/frames/marks.h"
#include "model/analysis/frames/measures.h"
#include "model/analysis/gpu/busy.h"
#include "model/analysis/knowledge/module-notes.h"
#include "model/analysis/samples.h"
#include "model/analysis/waits/thread-time.h"

/* A shorter map, copy or read did not have to wait. */
#define MIN_STALL_NS 500000
/* The scheduler must know this much of a frame. */
#define MIN_KNOWN_SHARE 0.9
#define MIN_SAMPLES 3
#define FRAMES_PER_CHECK 1024

typedef struct
{
  GArray *frames;
  LsScope scope;
  GCancellable *cancellable;
  guint8 *kinds; /* by label: its LsCallKind plus one, once it is known */
  GArray *paces; /* these three are of LsRange */
  GArray *sleeps;
  GArray *stops; /* the other two, and every other wait */
} Measuring;

gboolean
ls_call_kind_waits (LsCallKind kind, gint64 duration_ns)
{
  if (kind == LS_CALL_READBACK || kind == LS_CALL_IO)
    return duration_ns >= MIN_STALL_NS;
  return kind == LS_CALL_GPU_WAIT || kind == LS_CALL_SLEEP || kind == LS_CALL_LOCK
         || kind == LS_CALL_POLL;
}

static LsCallKind
get_kind (Measuring *self, guint32 label)
{
  if (self->kinds[label] == 0)
    self->kinds[label] =
        (guint8) (ls_call_kind_of_name (ls_capture_get_name (self->scope.capture, label)) + 1);
  return self->kinds[label] - 1;
}

/* Returns whether the call holds its thread up. */
static gboolean
note_stop (Measuring *self, guint32 label, LsRange span)
{
  LsCallKind kind = get_kind (self, label);

  if (!ls_call_kind_paces (kind) && !ls_call_kind_waits (kind, ls_range_length (span)))
    return FALSE;
  g_array_append_val (self->stops, span);
  if (ls_call_kind_paces (kind) || kind == LS_CALL_SLEEP)
    g_array_append_val (kind == LS_CALL_SLEEP ? self->sleeps : self->paces, span);
  return TRUE;
}

/* Until they are settled, a frame's CPU time is all of its time in slices. */
static void
read_slices (Measuring *self, const LsRow *row)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (&self->scope, row);
  gboolean is_top = row->role == LS_ROW_NESTED && row->depth == 0;
  guint first = 0;

  while (!g_cancellable_is_cancelled (self->cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        LsRange span = { scan.block->start_ns[i], scan.block->end_ns[i] };
        gboolean stops = !(scan.block->flags[i] & LS_EVENT_INCOMPLETE)
                         && note_stop (self, scan.block->label[i], span);

        while (is_top && first < self->frames->len
               && ls_frames_get (self->frames, first)->end_ns <= span.start_ns)
          first++;
        for (guint at = first; is_top && at < self->frames->len
                               && ls_frames_get (self->frames, at)->start_ns < span.end_ns;
             at++)
          {
            LsFrame *frame = ls_frames_get (self->frames, at);
            gint64 overlap_ns = ls_range_overlap (span, frame->start_ns, frame->end_ns);

            if (scan.block->parent_label[i] == 0)
              frame->cpu_ns = MAX (frame->cpu_ns, 0) + overlap_ns;
            if (row->lane->kind == LS_LANE_API)
              frame->driver_ns = MAX (frame->driver_ns, 0) + (stops ? 0 : overlap_ns);
          }
      }
}

static void
unite (GArray *ranges)
{
  LsRange *all = (LsRange *) (gpointer) ranges->data;
  guint count = 0;

  ls_ranges_sort (ranges);
  for (guint i = 0; i < ranges->len; i++)
    if (count > 0 && all[i].start_ns <= all[count - 1].end_ns)
      all[count - 1].end_ns = MAX (all[count - 1].end_ns, all[i].end_ns);
    else
      all[count++] = all[i];
  g_array_set_size (ranges, count);
}

/* A thread may spin in a call that waits, so such calls are never CPU time. */
static void
settle (const Measuring *self, LsFrame *frame, const LsFrameMakers *makers)
{
  LsRange span = ls_frame_get_span (frame);
  LsThreadTime time = ls_thread_time_measure (makers->thread, span);
  gint64 length_ns = ls_range_length (span);
  gint64 stopped_ns = ls_spans_measure (self->stops, span);
  gboolean is_scheduled =
      (double) (length_ns - time.unknown_ns) >= MIN_KNOWN_SHARE * (double) length_ns;

  if (length_ns == 0 || (!is_scheduled && frame->cpu_ns < 0))
    {
      frame->cpu_ns = frame->driver_ns = LS_NOT_MEASURED;
      return;
    }
  frame->pace_ns = ls_spans_measure (self->paces, span);
  frame->wait_ns = stopped_ns - frame->pace_ns;
  frame->cpu_ns = CLAMP (frame->cpu_ns, stopped_ns, length_ns) - stopped_ns;
  if (is_scheduled)
    {
      frame->signs |= LS_FRAME_SEEN_RUNNING;
      frame->cpu_ns = MIN (time.running_ns, length_ns - stopped_ns);
      frame->wait_ns = MAX (frame->wait_ns, time.blocked_ns + time.runnable_ns - frame->pace_ns);
    }
  if (is_scheduled && makers->renderer != NULL)
    {
      frame->cpu_ns = MIN (
          frame->cpu_ns + ls_thread_time_measure (makers->renderer, span).running_ns, length_ns);
      frame->wait_ns = MIN (frame->wait_ns, length_ns - frame->cpu_ns);
    }
  frame->driver_ns = MIN (frame->driver_ns, frame->cpu_ns);
  if (ls_spans_measure (self->sleeps, span) > frame->wait_ns / 2)
    frame->signs |= LS_FRAME_SLEEPS;
}

static void
measure_thread (GArray *frames, const LsScope *scope, const LsFrameMakers *makers,
                GCancellable *cancellable)
{
  const LsLane *lanes[] = { makers->thread,
                            ls_capture_get_api_lane (scope->capture, makers->thread) };
  g_autofree guint8 *kinds = g_new0 (guint8, scope->capture->labels->len);
  g_autoptr (GArray) paces = g_array_new (FALSE, FALSE, sizeof (LsRange));
  g_autoptr (GArray) sleeps = g_array_new (FALSE, FALSE, sizeof (LsRange));
  g_autoptr (GArray) stops = g_array_new (FALSE, FALSE, sizeof (LsRange));
  Measuring measuring = { frames, *scope, cancellable, kinds, paces, sleeps, stops };

  for (gsize i = 0; i < G_N_ELEMENTS (lanes) && lanes[i] != NULL; i++)
    for (guint index = 0; index < lanes[i]->rows->len; index++)
      if (ls_row_role_is_work (ls_lane_get_row (lanes[i], index)->role))
        read_slices (&measuring, ls_lane_get_row (lanes[i], index));
  unite (paces);
  unite (sleeps);
  unite (stops);
  for (guint i = 0;
       i < frames->len && (i % FRAMES_PER_CHECK != 0 || !g_cancellable_is_cancelled (cancellable));
       i++)
    settle (&measuring, ls_frames_get (frames, i), makers);
}

typedef struct
{
  const LsCapture *capture;
  GArray *frames;
  GHashTable *modules; /* by name: whether it is a driver, plus one */
  guint at;            /* the frame that the two counts are of */
  guint n_samples;
  guint n_in_driver;
} Sampling;

static gboolean
is_in_driver (Sampling *self, guint32 stack)
{
  for (; stack != 0; stack = ls_capture_get_stack (self->capture, stack)->caller)
    {
      const char *module = ls_capture_get_category (
          self->capture, ls_capture_get_stack (self->capture, stack)->function);
      guint known = GPOINTER_TO_UINT (g_hash_table_lookup (self->modules, module));

      if (known == 0)
        {
          known = 1 + (guint) ls_module_kind_is_gpu (ls_module_note_find (module).kind);
          g_hash_table_insert (self->modules, (gpointer) module, GUINT_TO_POINTER (known));
        }
      if (known > 1)
        return TRUE;
    }
  return FALSE;
}

static void
finish_samples (Sampling *self)
{
  LsFrame *frame = ls_frames_get (self->frames, self->at++);

  if (self->n_samples >= MIN_SAMPLES && frame->cpu_ns >= 0)
    frame->driver_ns = MAX (frame->driver_ns, frame->cpu_ns / self->n_samples * self->n_in_driver);
  self->n_samples = self->n_in_driver = 0;
}

static void
count_sample (const LsScannedSample *sample, gpointer data)
{
  Sampling *self = data;

  while (self->at < self->frames->len
         && ls_frames_get (self->frames, self->at)->end_ns <= sample->time_ns)
    finish_samples (self);
  if (self->at == self->frames->len || sample->is_idle
      || sample->time_ns < ls_frames_get (self->frames, self->at)->start_ns)
    return;
  self->n_samples++;
  self->n_in_driver += (guint) is_in_driver (self, sample->stack);
}

/* Samples show a driver at work where API calls were not traced. */
static void
measure_samples (GArray *frames, const LsScope *scope, const LsLane *thread,
                 GCancellable *cancellable)
{
  g_autoptr (GHashTable) modules = g_hash_table_new (NULL, NULL);
  Sampling sampling = { scope->capture, frames, modules };

  ls_samples_scan_lane (scope, thread, count_sample, &sampling, cancellable);
  if (sampling.at < frames->len)
    finish_samples (&sampling);
}

/* Before the first job and after the last, the GPU may not have been traced. */
static void
measure_gpu (GArray *frames, const GPtrArray *queues, GCancellable *cancellable)
{
  g_autoptr (GArray) busy = ls_gpu_dup_busy_spans ((const LsLane *const *) queues->pdata,
                                                   queues->len, LS_RANGE_ALL, cancellable);

  for (guint i = 0; busy != NULL && busy->len > 0 && i < frames->len; i++)
    {
      LsFrame *frame = ls_frames_get (frames, i);
      LsRange traced = { g_array_index (busy, LsRange, 0).start_ns,
                         g_array_index (busy, LsRange, busy->len - 1).end_ns };

      if (ls_range_overlap (traced, frame->start_ns, frame->end_ns) == 0)
        continue;
      frame->gpu_ns = ls_spans_measure (busy, ls_frame_get_span (frame));
      frame->gpu_share =
          (float) ((double) frame->gpu_ns / (double) (frame->end_ns - frame->start_ns));
    }
}

void
ls_frames_measure_trace (GArray *frames, const LsCapture *capture, const LsFrameMakers *makers,
                         GCancellable *cancellable)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  if (makers->thread != NULL)
    {
      measure_thread (frames, &scope, makers, cancellable);
      measure_samples (frames, &scope, makers->thread, cancellable);
    }
  if (makers->queues->len > 0)
    measure_gpu (frames, makers->queues, cancellable);
}
