#include "model/analysis/frames/frame-set.h"

#include <math.h>

#include "model/analysis/profile/durations.h"
#include "model/base/units.h"

#define NS_PER_S 1e9

/* Guards the list of the sets in use, and their counts of references. */
static GMutex lock;
static GSList *sets;
/* Held while judging, so that those who ask at the same time share the work. */
static GMutex judging;

typedef struct
{
  double sum;
  guint count;
} Mean;

static void
add_if_measured (Mean *mean, double value)
{
  if (value >= 0)
    {
      mean->sum += value;
      mean->count++;
    }
}

static gint64
get_mean_ns (Mean mean)
{
  return mean.count > 0 ? llround (mean.sum / mean.count) : LS_NOT_MEASURED;
}

static const char *
explain_unknown (const LsFrame *frames, guint count)
{
  guint counts[LS_N_DOUBTS] = { 0 };
  LsDoubt commonest = 0;

  for (guint i = 0; i < count; i++)
    if (frames[i].bound == LS_BOUND_UNKNOWN && ++counts[frames[i].doubt] > counts[commonest])
      commonest = frames[i].doubt;
  return counts[commonest] > 0 ? ls_doubt_get_reason (commonest) : NULL;
}

LsFrameFigures
ls_frames_sum_up (const LsFrame *frames, guint count)
{
  LsFrameFigures figures = { ls_frames_summarize_some (frames, count),
                             .unknown_reason = explain_unknown (frames, count) };
  g_auto (LsDurations) capped = { 0 };
  Mean cpu = { 0 }, gpu = { 0 };
  double busy_ns = 0, measured_ns = 0;

  for (const LsFrame *frame = frames; count-- > 0; frame++)
    {
      gint64 time_ns = MAX (frame->frame_ns, 0);

      figures.counts[frame->bound]++;
      figures.times_ns[frame->bound] =
          ls_add_durations (figures.times_ns[frame->bound], (guint64) time_ns);
      figures.total_ns = ls_add_durations (figures.total_ns, (guint64) time_ns);
      if (frame->signs & LS_FRAME_IN_DRIVER)
        {
          figures.n_in_driver++;
          figures.in_driver_ns = ls_add_durations (figures.in_driver_ns, (guint64) time_ns);
        }
      if (frame->bound == LS_BOUND_CAPPED)
        ls_durations_add (&capped, MAX (frame->median_ns, 1));
      if (frame->gpu_share >= 0)
        {
          busy_ns +=
              frame->gpu_ns >= 0 ? (double) frame->gpu_ns : frame->gpu_share * (double) time_ns;
          measured_ns += (double) time_ns;
        }
      add_if_measured (&cpu, (double) frame->cpu_ns);
      add_if_measured (&gpu, (double) frame->gpu_ns);
    }
  figures.mean_cpu_ns = get_mean_ns (cpu);
  figures.mean_gpu_ns = get_mean_ns (gpu);
  figures.gpu_share = measured_ns > 0 ? MIN (busy_ns / measured_ns, 1) : NAN;
  figures.cap_fps = ls_durations_count (&capped) > 0
                        ? NS_PER_S / (double) ls_durations_find_percentile (&capped, 50)
                        : NAN;
  return figures;
}

static GArray *
dup_judged (const LsFrameStream *stream, const LsCapture *capture, const LsFrameMakers *makers,
            GCancellable *cancellable)
{
  GArray *frames = ls_frame_stream_dup_frames (stream);

  if (stream->source == LS_FRAMES_OF_VSYNCS || stream->judged != NULL)
    return frames;
  if (makers->is_log)
    ls_frames_measure_log (frames, stream->lane, cancellable);
  else
    ls_frames_measure_trace (frames, capture, makers, cancellable);
  ls_frames_judge (frames, stream, makers->is_log);
  return frames;
}

GArray *
ls_frame_set_dup_frames_of (const LsFrameSet *self, const LsFrameStream *stream)
{
  LsFrameMakers makers;
  GArray *frames;

  if (stream == self->stream)
    return g_array_ref (self->frames);
  makers = ls_frame_makers_find (self->capture, stream);
  frames = dup_judged (stream, self->capture, &makers, NULL);
  ls_frame_makers_clear (&makers);
  return frames;
}

char *
ls_frame_figures_dup_shares (const LsFrameFigures *self)
{
  GString *text = g_string_new (NULL);
  guint64 counts[LS_N_BOUNDS];

  memcpy (counts, self->counts, sizeof counts);
  for (;;)
    {
      g_autofree char *share = NULL;
      LsBound most = 0;

      for (LsBound bound = 1; bound < LS_N_BOUNDS; bound++)
        most = counts[bound] >= counts[most] ? bound : most;
      if (counts[most] == 0)
        return g_string_free (text, FALSE);
      share = ls_format_share ((double) counts[most] / (double) self->stats.n_frames);
      g_string_append_printf (text, "%s%s %s", text->len > 0 ? ", " : "", ls_bound_get_title (most),
                              share);
      counts[most] = 0;
    }
}

static guint
choose_slower (const LsFrameSet *self, guint one, guint other)
{
  return ls_frames_get (self->frames, other)->frame_ns > ls_frames_get (self->frames, one)->frame_ns
             ? other
             : one;
}

gboolean
ls_frame_set_find_span (const LsFrameSet *self, LsRange span, guint *index)
{
  const LsFrame *frame;

  *index = ls_frames_count_before (self->frames, span.start_ns + 1);
  if (*index == 0 || ls_range_length (span) == 0 || !ls_frame_set_has_frames (self))
    return FALSE;
  frame = ls_frames_get (self->frames, --*index);
  return frame->start_ns == span.start_ns && frame->end_ns == span.end_ns;
}

guint
ls_frame_set_find_slowest (const LsFrameSet *self, guint first, guint end)
{
  guint slowest = first;

  for (guint i = first; i < end;)
    {
      gboolean is_run = i % LS_FRAMES_PER_RUN == 0 && end - i >= LS_FRAMES_PER_RUN
                        && i / LS_FRAMES_PER_RUN < self->slowest->len;

      slowest = choose_slower (
          self, slowest, is_run ? g_array_index (self->slowest, guint, i / LS_FRAMES_PER_RUN) : i);
      i += is_run ? LS_FRAMES_PER_RUN : 1;
    }
  return slowest;
}

static LsFrameSet *
new_set (const LsCapture *capture, const char *choice, GCancellable *cancellable)
{
  LsFrameSet *self = g_new (LsFrameSet, 1);

  *self = (LsFrameSet){ ls_capture_ref ((LsCapture *) capture),
                        .slowest = g_array_new (FALSE, FALSE, sizeof (guint)),
                        .choice = g_strdup (choice), .n_references = 1 };
  self->streams = ls_frame_streams_list (capture, choice, &self->stream, cancellable);
  self->is_chosen = self->stream != NULL;
  if (!self->is_chosen && self->streams->len > 0)
    self->stream = g_ptr_array_index (self->streams, 0);
  if (self->stream != NULL)
    self->makers = ls_frame_makers_find (capture, self->stream);
  self->frames = self->stream ? dup_judged (self->stream, capture, &self->makers, cancellable)
                              : g_array_new (FALSE, FALSE, sizeof (LsFrame));
  self->figures =
      ls_frames_sum_up ((const LsFrame *) (gpointer) self->frames->data, self->frames->len);
  for (guint first = 0; self->frames->len - first >= LS_FRAMES_PER_RUN; first += LS_FRAMES_PER_RUN)
    {
      guint slowest = ls_frame_set_find_slowest (self, first, first + LS_FRAMES_PER_RUN);

      g_array_append_val (self->slowest, slowest);
    }
  return self;
}

static LsFrameSet *
share (const LsCapture *capture, const char *choice)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  for (const GSList *link = sets; link != NULL; link = link->next)
    {
      LsFrameSet *set = link->data;

      if (set->capture == capture && g_strcmp0 (set->choice, choice) == 0)
        {
          set->n_references++;
          return set;
        }
    }
  return NULL;
}

LsFrameSet *
ls_frame_set_acquire (const LsCapture *capture, const char *choice, GCancellable *cancellable)
{
  g_autoptr (LsFrameSet) self = share (capture, choice);
  g_autoptr (GMutexLocker) locker = self ? NULL : g_mutex_locker_new (&judging);

  if (self == NULL)
    self = share (capture, choice);
  if (self != NULL || g_cancellable_is_cancelled (cancellable))
    return g_steal_pointer (&self);
  self = new_set (capture, choice, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  g_mutex_lock (&lock);
  sets = g_slist_prepend (sets, self);
  g_mutex_unlock (&lock);
  return g_steal_pointer (&self);
}

LsFrameSet *
ls_frame_set_ref (LsFrameSet *self)
{
  g_mutex_lock (&lock);
  self->n_references++;
  g_mutex_unlock (&lock);
  return self;
}

void
ls_frame_set_unref (LsFrameSet *self)
{
  gboolean is_last;

  g_mutex_lock (&lock);
  is_last = --self->n_references == 0;
  if (is_last)
    sets = g_slist_remove (sets, self);
  g_mutex_unlock (&lock);
  if (!is_last)
    return;
  g_array_unref (self->frames);
  g_array_unref (self->slowest);
  ls_frame_makers_clear (&self->makers);
  g_ptr_array_unref (self->streams);
  ls_capture_unref (self->capture);
  g_free (self->choice);
  g_free (self);
}

gboolean
ls_frame_set_has_frames (const LsFrameSet *self)
{
  return self->frames->len > 0 && self->stream->source != LS_FRAMES_OF_VSYNCS;
}

gboolean
ls_frame_stream_is_in_scope (const LsFrameStream *stream, const LsScope *scope)
{
  for (guint i = 0; scope->lanes != NULL && i < scope->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (scope->capture, i);

      if (lane->group == stream->lane->group && ls_scope_has_lane (scope, lane))
        return TRUE;
    }
  return scope->lanes == NULL;
}

/* Unless the user has chosen, that of the likeliest stream on the inquiry's lanes. */
static LsFrameSet *
acquire_in_scope (const LsInquiry *inquiry)
{
  const LsScope *scope = &inquiry->scope;
  g_autoptr (LsFrameSet) set =
      ls_frame_set_acquire (scope->capture, inquiry->frame_choice, inquiry->cancellable);

  if (set == NULL || set->stream == NULL)
    return NULL;
  if (ls_frame_stream_is_in_scope (set->stream, scope))
    return g_steal_pointer (&set);
  for (guint i = 0; !set->is_chosen && i < set->streams->len; i++)
    {
      const LsFrameStream *stream = g_ptr_array_index (set->streams, i);

      if (ls_frame_stream_is_in_scope (stream, scope))
        return ls_frame_set_acquire (scope->capture, stream->id, inquiry->cancellable);
    }
  return NULL;
}

static gpointer
compute (LsInquiry *inquiry)
{
  g_autoptr (LsFrameSet) set = acquire_in_scope (inquiry);
  LsFramesInRange result;

  if (set == NULL || !ls_frame_set_has_frames (set))
    return NULL;
  result.first = ls_frames_count_before (set->frames, inquiry->scope.range.start_ns);
  result.end = ls_frames_count_before (set->frames, inquiry->scope.range.end_ns);
  if (result.end <= result.first)
    return NULL;
  result.figures =
      result.end - result.first == set->frames->len
          ? set->figures
          : ls_frames_sum_up (ls_frames_get (set->frames, result.first), result.end - result.first);
  result.set = g_steal_pointer (&set);
  return g_memdup2 (&result, sizeof result);
}

static void
free_result (gpointer result)
{
  ls_frame_set_unref (((LsFramesInRange *) result)->set);
  g_free (result);
}

const LsAnalysis ls_frames_analysis = { compute, free_result };
