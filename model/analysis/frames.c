#include "model/analysis/frames.h"

#include <math.h>

#define NS_PER_MS 1e6
#define MS_PER_S 1e3
#define NEIGHBOURS 19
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

static void
mark_stutters (LsFrame *frames, guint count)
{
  guint window = MIN (count, NEIGHBOURS);

  for (guint i = 0; i < count; i++)
    {
      guint first = MIN (i - MIN (i, NEIGHBOURS / 2), count - window);
      gint64 times_ns[NEIGHBOURS];
      gint64 median_ns;

      if (frames[i].frame_ns < MIN_STUTTER_NS)
        continue;
      median_ns = find_percentile (times_ns, sort_times (frames + first, window, times_ns), 50);
      frames[i].is_stutter = frames[i].frame_ns - median_ns >= MAX (median_ns / 2, MIN_STUTTER_NS);
    }
}

/* Appends a byte to @matches for each frame. */
static void
list_row (const LsRow *row, const LsScope *scope, GArray *frames, GByteArray *matches)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);

  while (ls_row_scan_next (&scan))
    for (guint i = ls_block_count_started (scan.block, scope->range.start_ns); i < scan.last; i++)
      {
        LsFrame frame = { scan.block->start_ns[i], scan.block->flags[i] & LS_EVENT_INCOMPLETE
                                                       ? -1
                                                       : (gint64) scan.block->value[i] };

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
  mark_stutters ((LsFrame *) (gpointer) frames->data, frames->len);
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
ls_frames_summarize (const GArray *frames)
{
  LsFrameStats stats = { frames->len, 0, NAN, NAN, NAN, NAN, NAN };
  g_autofree gint64 *times_ns = g_new (gint64, frames->len + 1);
  guint count = sort_times ((const LsFrame *) (gconstpointer) frames->data, frames->len, times_ns);
  guint n_slowest = (count + 99) / 100;

  if (count == 0)
    return stats;
  for (guint i = 0; i < frames->len; i++)
    stats.n_stutters += g_array_index (frames, LsFrame, i).is_stutter;
  stats.mean_ms = find_mean_ms (times_ns, count);
  stats.median_ms = (double) find_percentile (times_ns, count, 50) / NS_PER_MS;
  stats.p99_ms = (double) find_percentile (times_ns, count, 99) / NS_PER_MS;
  stats.average_fps = to_rate (stats.mean_ms);
  stats.low1_fps = to_rate (find_mean_ms (times_ns + count - n_slowest, n_slowest));
  return stats;
}
