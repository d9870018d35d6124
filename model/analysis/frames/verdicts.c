#include "model/analysis/frames/verdicts.h"

#include <glib/gi18n.h>

#define NS_PER_S 1e9

/* Shares of a frame's time. */
#define GPU_FULL 0.95
#define BUSY 0.85 /* a side that is less busy has slack */
#define GPU_CLEARLY_IDLE 0.75
#define MIN_CPU 0.6
#define MIN_WAIT 0.5
#define MIN_GPU_IN_PRESENT 0.5
#define MIN_WAIT_WHEN_LATE 0.33
#define MIN_PACE_WHEN_LATE 0.1
/* A sensor that reads less may be that of another GPU. */
#define MIN_GPU_LOAD 0.1

/* Of the usual time, beyond which a frame has not kept its pace. */
#define LATE 1.25
#define EARLY 0.5
/* No display is slower, so a slower pace under vsync misses every other refresh. */
#define MIN_REFRESH_HZ 40
/* A small program is steady at a higher rate by itself. */
#define MAX_LIMITER_HZ 500

/* One frame's figures as shares of its time, negative where they were not measured. */
typedef struct
{
  const LsFrame *frame;
  double cpu, gpu, wait, pace;
  double budget; /* the time that the display allows; 1 unless the frame came late */
  gboolean is_steady;
  gboolean is_at_refresh;
  gboolean is_log;
  gboolean is_running;
} Shares;

/* Frames overlap on the GPU, so one of usual length amid a full GPU is held up by it too. */
static double
find_gpu_share (const GArray *frames, guint index)
{
  const LsFrame *window = ls_frames_get (frames, ls_frames_find_window (index, frames->len));
  const LsFrame *frame = ls_frames_get (frames, index);
  guint count = MIN (frames->len, LS_FRAME_WINDOW);
  double busy_ns = 0;
  double all_ns = 0;

  /* A load is a mean over many frames, and says nothing of an odd one. */
  if (frame->gpu_ns < 0)
    return frame->is_stutter ? LS_NOT_MEASURED : frame->gpu_share;
  if (frame->gpu_share < GPU_CLEARLY_IDLE || frame->is_stutter)
    return frame->gpu_share;
  for (guint i = 0; i < count; i++)
    if (window[i].gpu_ns >= 0 && window[i].frame_ns > 0)
      {
        busy_ns += (double) window[i].gpu_ns;
        all_ns += (double) window[i].frame_ns;
      }
  if (busy_ns >= GPU_FULL * all_ns)
    return MAX (frame->gpu_share, GPU_FULL);
  return frame->gpu_share;
}

static Shares
find_shares (const GArray *frames, guint index, guint8 beat, double refresh_ns)
{
  const LsFrame *frame = ls_frames_get (frames, index);
  double time_ns = (double) frame->frame_ns;
  double usual = time_ns / (double) MAX (frame->median_ns, 1);
  gboolean is_on_refresh = frame->signs & LS_FRAME_ON_REFRESH && !frame->is_stutter;
  Shares shares = { frame,
                    (double) frame->cpu_ns / time_ns,
                    find_gpu_share (frames, index),
                    (double) frame->wait_ns / time_ns,
                    (double) frame->pace_ns / time_ns,
                    1 };

  shares.is_steady = is_on_refresh || (beat != LS_BEAT_UNSTEADY && usual <= LATE && usual >= EARLY);
  shares.is_at_refresh = is_on_refresh || (shares.is_steady && beat < LS_N_RATES);
  shares.is_running = (frame->signs & LS_FRAME_SEEN_RUNNING) != 0;
  if (frame->signs & LS_FRAME_SYNCED && refresh_ns > NS_PER_S / MIN_REFRESH_HZ)
    refresh_ns /= 2;
  if (refresh_ns > 0 && time_ns > LATE * refresh_ns && shares.pace >= MIN_PACE_WHEN_LATE)
    shares.budget = refresh_ns / time_ns;
  return shares;
}

static gboolean
may_be_limited (const Shares *self)
{
  return self->is_steady && (double) self->frame->median_ns >= NS_PER_S / MAX_LIMITER_HZ;
}

/* Some drivers finish the frame inside the present, so the GPU is never full and still holds the
 * thread up. A limiter there looks the same, unless CPU and GPU leave it no time. */
static gboolean
presents_for_gpu (const Shares *self)
{
  return self->is_running && !self->is_at_refresh && self->budget == 1
         && self->gpu >= MIN_GPU_IN_PRESENT && self->pace >= self->gpu
         && (!may_be_limited (self) || self->cpu + self->gpu > BUSY);
}

static gboolean
is_capped (const Shares *self)
{
  gboolean sleeps = (self->frame->signs & LS_FRAME_SLEEPS) != 0;
  double held = MAX (self->pace, 0) + (sleeps ? self->wait : 0);
  gboolean is_held = held >= 1 - BUSY && (sleeps || held >= self->wait);
  /* In a log, the time outside Present may be a limiter's. */
  gboolean is_cpu_busy = !self->is_log && self->cpu > BUSY;
  /* CPU and GPU take turns, and together fill the frame. */
  gboolean is_serial =
      !is_held && self->wait >= 1 - BUSY && self->gpu >= 0 && self->cpu + self->gpu > BUSY;

  if (!self->is_steady || (self->budget < 1 && MAX (self->cpu, self->gpu) > self->budget))
    return FALSE;
  if (self->is_at_refresh)
    return (is_held || !is_cpu_busy) && !is_serial;
  return may_be_limited (self) && is_held && self->gpu < BUSY && (self->gpu >= 0 || sleeps);
}

static gboolean
is_waiting (const Shares *self)
{
  if (self->budget < 1)
    return self->wait > 0 && self->wait >= MIN_WAIT_WHEN_LATE * (1 - self->pace);
  /* A present that blocks may wait for the GPU, unless that is seen to have slack. */
  return MAX (self->wait, 0)
             + (self->gpu >= 0 && self->gpu <= GPU_CLEARLY_IDLE ? MAX (self->pace, 0) : 0)
         >= MIN_WAIT;
}

static gboolean
is_cpu_bound (const Shares *self)
{
  gboolean is_gpu_idle = self->gpu >= 0 && self->gpu <= GPU_CLEARLY_IDLE;
  gboolean is_busy = self->budget < 1 ? self->cpu > self->budget : self->cpu >= MIN_CPU;

  if (self->is_running)
    return is_busy;
  /* A limiter that the capture does not show would look just the same. */
  if (self->is_log ? self->is_steady && self->budget == 1
                   : self->is_at_refresh && self->budget == 1)
    return FALSE;
  if (self->is_log && self->cpu < 0)
    return is_gpu_idle && self->gpu >= MIN_GPU_LOAD;
  return is_busy && is_gpu_idle;
}

static LsBound
decide (const Shares *self, const LsFrameStream *stream)
{
  if (self->gpu >= GPU_FULL || presents_for_gpu (self))
    return LS_BOUND_GPU;
  if (is_capped (self))
    return LS_BOUND_CAPPED;
  if (self->gpu >= BUSY || self->frame->signs & LS_FRAME_BACKLOGGED)
    return LS_BOUND_GPU;
  /* These idle between frames or hand them on, so only work that is seen counts. */
  if (stream->is_compositor || (stream->is_on_demand && stream->source == LS_FRAMES_OF_LANE))
    return self->is_running && self->cpu >= MIN_CPU ? LS_BOUND_CPU : LS_BOUND_UNKNOWN;
  if (is_waiting (self))
    return LS_BOUND_WAIT;
  if (self->budget < 1 && self->gpu > MAX (self->budget, self->cpu))
    return LS_BOUND_GPU;
  return is_cpu_bound (self) ? LS_BOUND_CPU : LS_BOUND_UNKNOWN;
}

static LsDoubt
find_doubt (const Shares *self, const LsFrameStream *stream)
{
  if (self->gpu < 0 && self->cpu < 0)
    return LS_DOUBT_NO_DATA;
  if (stream->is_compositor || (stream->is_on_demand && stream->source == LS_FRAMES_OF_LANE))
    return LS_DOUBT_ON_DEMAND;
  if (self->gpu < 0)
    return LS_DOUBT_NO_GPU;
  if (self->is_steady && self->gpu <= GPU_CLEARLY_IDLE && (self->cpu < 0 || self->cpu >= MIN_CPU))
    return LS_DOUBT_STEADY;
  if (self->gpu > GPU_CLEARLY_IDLE)
    return LS_DOUBT_NEARLY_FULL;
  return self->cpu < 0 ? LS_DOUBT_NO_CPU : LS_DOUBT_MIXED;
}

void
ls_frames_judge (GArray *frames, const LsFrameStream *stream, gboolean is_log)
{
  g_autofree guint8 *beats = g_new (guint8, frames->len + 1);
  double refresh_ns = stream->is_on_demand ? 0 : ls_frames_find_beats (frames, beats);

  for (guint i = 0; i < frames->len; i++)
    {
      LsFrame *frame = ls_frames_get (frames, i);
      Shares shares;

      frame->doubt = frame->signs & LS_FRAME_GENERATED ? LS_DOUBT_GENERATED : LS_DOUBT_NO_TIME;
      if (frame->frame_ns <= 0 || frame->signs & LS_FRAME_GENERATED)
        continue;
      shares =
          find_shares (frames, i, stream->is_on_demand ? LS_BEAT_UNSTEADY : beats[i], refresh_ns);
      shares.is_log = is_log;
      frame->bound = (guint8) decide (&shares, stream);
      frame->doubt = (guint8) find_doubt (&shares, stream);
      if (frame->bound == LS_BOUND_CPU && frame->driver_ns > MAX (frame->cpu_ns / 2, 0))
        frame->signs |= LS_FRAME_IN_DRIVER;
    }
}

const char *
ls_bound_get_id (LsBound bound)
{
  static const char *const ids[LS_N_BOUNDS] = { "unknown", "cpu", "gpu", "wait", "capped" };

  return ids[bound];
}

const char *
ls_bound_get_title (LsBound bound)
{
  static const char *const titles[LS_N_BOUNDS] = { N_ ("Unknown"), N_ ("CPU-bound"),
                                                   N_ ("GPU-bound"), N_ ("Waiting"),
                                                   N_ ("Capped") };

  return _ (titles[bound]);
}

const char *
ls_frame_get_verdict (const LsFrame *frame)
{
  return frame->signs & LS_FRAME_IN_DRIVER ? _ ("CPU-bound (driver)")
                                           : ls_bound_get_title (frame->bound);
}

const char *
ls_doubt_get_reason (LsDoubt doubt)
{
  static const char *const reasons[LS_N_DOUBTS] = {
    [LS_DOUBT_NO_TIME] = N_ ("The frame time was not measured."),
    [LS_DOUBT_NO_DATA] = N_ ("Neither the GPU’s nor the CPU’s work on the frames was measured."),
    [LS_DOUBT_NO_GPU] = N_ ("The GPU’s work was not measured, and the thread is not seen running "
                            "or waiting for most of the frame."),
    [LS_DOUBT_NO_CPU] =
        N_ ("The GPU has time to spare, but what the CPU does meanwhile was not measured."),
    [LS_DOUBT_STEADY] = N_ ("The rate is steady and the GPU has time to spare, but the capture "
                            "cannot tell a limiter from a busy CPU."),
    [LS_DOUBT_MIXED] = N_ ("Neither the CPU, the GPU nor a wait clearly fills the frame."),
    [LS_DOUBT_NEARLY_FULL] =
        N_ ("The GPU is busy for most of the frame but not all of it, so both sides may matter."),
    [LS_DOUBT_ON_DEMAND] = N_ ("The frames are drawn on demand and pass through other programs, so "
                               "a thread that is not running may have nothing to do."),
    [LS_DOUBT_GENERATED] =
        N_ ("With frame generation, the measured work does not belong to single frames."),
  };

  return _ (reasons[doubt]);
}
