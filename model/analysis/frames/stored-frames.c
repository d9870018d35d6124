#include "model/analysis/frames/stored-frames.h"

#include <math.h>

typedef union
{
  float share;
  guint32 bits;
} Share;

LsFrameFacts
ls_frame_get_facts (const LsFrame *frame, LsRange range)
{
  return (LsFrameFacts){ 0,
                         frame->start_ns - range.start_ns,
                         ls_range_overlap (range, frame->start_ns, frame->end_ns),
                         MAX (frame->frame_ns, LS_NOT_MEASURED),
                         MAX (frame->median_ns, LS_NOT_MEASURED),
                         CLAMP (frame->cpu_ns, LS_NOT_MEASURED, LS_DURATION_MAX),
                         CLAMP (frame->driver_ns, LS_NOT_MEASURED, LS_DURATION_MAX),
                         CLAMP (frame->gpu_ns, LS_NOT_MEASURED, LS_DURATION_MAX),
                         CLAMP (frame->wait_ns, LS_NOT_MEASURED, LS_DURATION_MAX),
                         CLAMP (frame->pace_ns, LS_NOT_MEASURED, LS_DURATION_MAX),
                         (Share){ frame->gpu_share }.bits,
                         frame->is_stutter,
                         frame->signs,
                         frame->bound,
                         frame->doubt };
}

static LsFrame
make_frame (const LsFrameFacts *facts)
{
  float share = (Share){ .bits = (guint32) facts->gpu_share_bits }.share;

  return (LsFrame){ facts->start_ns,
                    facts->start_ns + facts->length_ns,
                    facts->frame_ns,
                    facts->median_ns,
                    facts->cpu_ns,
                    facts->driver_ns,
                    facts->gpu_ns,
                    facts->wait_ns,
                    facts->pace_ns,
                    isfinite (share) ? share : LS_NOT_MEASURED,
                    facts->is_stutter != 0,
                    (guint8) facts->signs,
                    (guint8) CLAMP (facts->bound, 0, LS_N_BOUNDS - 1),
                    (guint8) CLAMP (facts->doubt, 0, LS_N_DOUBTS - 1) };
}

GArray *
ls_capture_dup_stored_frames (const LsCapture *capture, guint stream)
{
  const GArray *all = capture->surroundings->facts[LS_FACTS_OF_FRAMES];
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (LsFrame));
  guint low = 0;

  for (guint high = all->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (all, LsFrameFacts, middle).stream < stream)
        low = middle + 1;
      else
        high = middle;
    }
  for (; low < all->len && g_array_index (all, LsFrameFacts, low).stream == stream; low++)
    {
      LsFrame frame = make_frame (&g_array_index (all, LsFrameFacts, low));

      g_array_append_val (frames, frame);
    }
  return frames;
}
