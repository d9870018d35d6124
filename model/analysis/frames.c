#include "model/analysis/frames.h"

#include <math.h>

#include "model/analysis/frames/renderdoc-stalls.h"

#define NS_PER_MS 1e6
#define MS_PER_S 1e3
#define MIN_STUTTER_NS 4000000

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* Copies the measured times of @count frames to @times_ns, sorted, and returns how many they are.
 */
static guint
sort_times (const LsFrame *frames, guint count, gint64 *times_ns)
{
  guint n_measured = 0;

  for (guint i = 0; i < count; i++)
    if (frames[i].frame_ns >= 0)
      times_ns[n_measured++] = frames[i].frame_ns;
  qsort (times_ns, n_measured, sizeof *times_ns, compare_times);
  return n_measured;
}

static gint64
find_percentile (const gint64 *sorted_ns, guint count, guint percent)
{
  return sorted_ns[((guint64) count * percent + 99) / 100 - 1];
}

LsFrame
ls_frame_make (LsRange span, gint64 frame_ns)
{
  return (LsFrame){ span.start_ns,   span.end_ns,     frame_ns,        LS_NOT_MEASURED,
                    LS_NOT_MEASURED, LS_NOT_MEASURED, LS_NOT_MEASURED, LS_NOT_MEASURED,
                    LS_NOT_MEASURED, LS_NOT_MEASURED };
}

/* The measured times of a window as it slides, sorted. */
typedef struct
{
  gint64 times_ns[LS_FRAME_WINDOW];
  guint count;
} Window;

static void
enter_window (Window *self, gint64 time_ns)
{
  guint at = self->count;

  if (time_ns < 0)
    return;
  for (; at > 0 && self->times_ns[at - 1] > time_ns; at--)
    self->times_ns[at] = self->times_ns[at - 1];
  self->times_ns[at] = time_ns;
  self->count++;
}

static void
leave_window (Window *self, gint64 time_ns)
{
  if (time_ns < 0)
    return;
  self->count--;
  for (guint at = 0; at < self->count; at++)
    if (self->times_ns[at] >= time_ns)
      self->times_ns[at] = self->times_ns[at + 1];
}

void
ls_frames_mark_stutters (GArray *frames)
{
  guint length = MIN (frames->len, LS_FRAME_WINDOW);
  Window window = { 0 };
  guint first = 0;

  for (guint i = 0; i < length; i++)
    enter_window (&window, ls_frames_get (frames, i)->frame_ns);
  for (guint i = 0; i < frames->len; i++)
    {
      LsFrame *frame = ls_frames_get (frames, i);

      for (; first < ls_frames_find_window (i, frames->len); first++)
        {
          leave_window (&window, ls_frames_get (frames, first)->frame_ns);
          enter_window (&window, ls_frames_get (frames, first + length)->frame_ns);
        }
      if (window.count == 0)
        continue;
      frame->median_ns = find_percentile (window.times_ns, window.count, 50);
      frame->is_stutter =
          frame->frame_ns - frame->median_ns >= MAX (frame->median_ns / 2, MIN_STUTTER_NS);
    }
}

guint
ls_frames_count_before (const GArray *frames, gint64 time_ns)
{
  guint low = 0;

  for (guint high = frames->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (ls_frames_get (frames, middle)->start_ns < time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* Appends a byte to @matches for each frame. */
static void
list_row (const LsRow *row, const LsScope *scope, GArray *frames, GByteArray *matches)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);

  while (ls_row_scan_next (&scan))
    for (guint i = ls_block_count_started (scan.block, scope->range.start_ns); i < scan.last; i++)
      {
        LsFrame frame = ls_frame_make ((LsRange){ scan.block->start_ns[i], scan.block->end_ns[i] },
                                       scan.block->flags[i] & LS_EVENT_INCOMPLETE
                                               || scan.block->value[i] > LS_DURATION_MAX
                                           ? LS_NOT_MEASURED
                                           : (gint64) scan.block->value[i]);

        g_array_append_val (frames, frame);
        g_byte_array_append (matches, &(guint8){ (guint8) ls_row_scan_matches (&scan, i) }, 1);
      }
}

GArray *
ls_frames_list_in (const LsLane *lane, const LsScope *scope)
{
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (LsFrame));
  g_autoptr (GByteArray) matches = g_byte_array_new ();
  guint n_kept = 0;

  for (guint i = 0; i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_FRAMES)
      list_row (ls_lane_get_row (lane, i), scope, frames, matches);
  ls_frames_forget_renderdoc_stalls (frames, lane);
  ls_frames_mark_stutters (frames);
  for (guint i = 0; i < frames->len; i++)
    if (matches->data[i])
      g_array_index (frames, LsFrame, n_kept++) = g_array_index (frames, LsFrame, i);
  return g_array_set_size (frames, n_kept);
}

GArray *
ls_frames_list (const LsLane *lane, LsRange range)
{
  return ls_frames_list_in (lane, &(LsScope){ .range = range });
}

static double
find_mean_ms (const gint64 *times_ns, guint count)
{
  double sum_ns = 0;

  for (guint i = 0; i < count; i++)
    sum_ns += (double) times_ns[i];
  return sum_ns / count / NS_PER_MS;
}

static double
to_rate (double mean_ms)
{
  return mean_ms > 0 ? MS_PER_S / mean_ms : NAN;
}

LsFrameStats
ls_frames_summarize_some (const LsFrame *frames, guint n_frames)
{
  LsFrameStats stats = { n_frames, 0, NAN, NAN, NAN, NAN, NAN, NAN };
  g_autofree gint64 *times_ns = g_new (gint64, n_frames + 1);
  guint count = sort_times (frames, n_frames, times_ns);
  guint n_slowest = (count + 99) / 100;

  if (count == 0)
    return stats;
  for (guint i = 0; i < n_frames; i++)
    stats.n_stutters += frames[i].is_stutter;
  stats.mean_ms = find_mean_ms (times_ns, count);
  stats.median_ms = (double) find_percentile (times_ns, count, 50) / NS_PER_MS;
  stats.p95_ms = (double) find_percentile (times_ns, count, 95) / NS_PER_MS;
  stats.p99_ms = (double) find_percentile (times_ns, count, 99) / NS_PER_MS;
  stats.average_fps = to_rate (stats.mean_ms);
  stats.low1_fps = to_rate (find_mean_ms (times_ns + count - n_slowest, n_slowest));
  return stats;
}

LsFrameStats
ls_frames_summarize (const GArray *frames)
{
  return ls_frames_summarize_some ((const LsFrame *) (gconstpointer) frames->data, frames->len);
}
