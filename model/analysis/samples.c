#include "model/analysis/samples.h"

#include "model/analysis/profile/ranking.h"
#include "model/store/recorded.h"

static void
scan_row (const LsScope *scope, const LsRow *row, LsSampleFunc visit, gpointer data,
          GCancellable *cancellable)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);

  while (scan.extent != LS_MATCH_NONE && !g_cancellable_is_cancelled (cancellable)
         && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        const LsBlock *block = scan.block;
        LsScannedSample sample = {
          .id = ls_row_scan_get_id (&scan, i),
          .time_ns = block->start_ns[i],
          .event = block->parent_label[i],
          .stack = block->stack[i] < scope->capture->stacks->len ? block->stack[i] : 0,
          .count = block->flags[i] & LS_EVENT_REPEATED ? block->value[i] : 1,
          .weight = block->value[i],
          .is_idle = block->flags[i] & LS_EVENT_IDLE,
        };

        if (ls_row_scan_matches (&scan, i))
          visit (&sample, data);
      }
}

void
ls_samples_scan_lane (const LsScope *scope, const LsLane *lane, LsSampleFunc visit, gpointer data,
                      GCancellable *cancellable)
{
  for (guint i = 0; i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_SAMPLES)
      scan_row (scope, ls_lane_get_row (lane, i), visit, data, cancellable);
}

void
ls_samples_scan (const LsScope *scope, LsSampleFunc visit, gpointer data, GCancellable *cancellable)
{
  for (guint i = 0; i < scope->capture->lanes->len; i++)
    ls_samples_scan_lane (scope, ls_capture_get_lane (scope->capture, i), visit, data, cancellable);
}

static void
count_sample (const LsScannedSample *sample, gpointer count)
{
  *(guint64 *) count += sample->count;
}

guint64
ls_samples_count (const LsCapture *capture, LsRange range)
{
  LsScope scope = ls_scope_of_range (capture, range);
  guint64 count = 0;

  ls_samples_scan (&scope, count_sample, &count, NULL);
  return count;
}

static void
count_by_event (const LsScannedSample *sample, gpointer counts)
{
  ((guint64 *) counts)[sample->event] += sample->is_idle ? 0 : sample->count;
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const LsSampledEvent *a = first;
  const LsSampledEvent *b = second;

  return (a->n_samples < b->n_samples) - (a->n_samples > b->n_samples);
}

/* The recorder adds other events unasked, and a program that mostly faults has more of those. */
static void
put_clock_first (const LsCapture *capture, GArray *events)
{
  for (guint i = 1; i < events->len; i++)
    {
      LsSampledEvent event = g_array_index (events, LsSampledEvent, i);

      if (g_str_has_prefix (ls_capture_get_name (capture, event.label), "cpu-clock"))
        g_array_prepend_val (g_array_remove_index (events, i), event);
    }
}

GArray *
ls_sampled_events_list (const LsCapture *capture)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (LsSampledEvent));
  g_autofree guint64 *counts = g_new0 (guint64, capture->labels->len);
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  ls_samples_scan (&scope, count_by_event, counts, NULL);
  for (guint32 label = 0; label < capture->labels->len; label++)
    if (counts[label] > 0)
      g_array_append_vals (events, &(LsSampledEvent){ label, counts[label] }, 1);
  g_array_sort (events, compare_events);
  if (ls_capture_is_only_recording (capture))
    put_clock_first (capture, events);
  return events;
}

GArray *
ls_samples_compute_hotspots (const LsCapture *capture, guint32 event, LsRange range,
                             GCancellable *cancellable)
{
  LsScope scope = ls_scope_of_range (capture, range);
  g_autoptr (LsProfile) profile =
      ls_profile_new (&scope, &(LsProfileOptions){ LS_SOURCE_SAMPLES, .event = event });
  g_autoptr (LsRanking) ranking = ls_ranking_new (profile, NULL, cancellable);
  GArray *hotspots = ranking ? g_array_new (FALSE, FALSE, sizeof (LsHotspot)) : NULL;

  for (guint i = 0; ranking != NULL && i < ranking->rows->len; i++)
    g_array_append_vals (hotspots, &ls_ranking_get_row (ranking, i)->hotspot, 1);
  return hotspots;
}
