#include "model/analysis/waits/thread-time.h"

#include "model/query/scope.h"

static void
add_row (LsThreadTime *time, const LsRow *row, LsRange range)
{
  static const char *const ids[] = LS_STATE_IDS;
  gint64 *sums_ns[] = { &time->running_ns, &time->runnable_ns, &time->blocked_ns };
  LsScope scope = ls_scope_of_range (row->capture, range);
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, row);
  guint32 labels[G_N_ELEMENTS (ids)] = { G_MAXUINT32, G_MAXUINT32, G_MAXUINT32 };

  while (ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        guint32 label = scan.block->label[i];
        gint64 length_ns = MIN (scan.block->end_ns[i], range.end_ns)
                           - MAX (scan.block->start_ns[i], range.start_ns);

        if (label != labels[0] && label != labels[1] && label != labels[2])
          for (guint state = 0; state < G_N_ELEMENTS (ids); state++)
            if (g_str_equal (ls_capture_get_name (row->capture, label), ids[state]))
              labels[state] = label;
        for (guint state = 0; state < G_N_ELEMENTS (ids); state++)
          if (label == labels[state])
            *sums_ns[state] += length_ns;
      }
}

LsThreadTime
ls_thread_time_measure (const LsLane *thread, LsRange range)
{
  LsThreadTime time = { 0 };

  if (range.end_ns <= range.start_ns)
    return time;
  for (guint i = 0; i < thread->rows->len; i++)
    if (ls_lane_get_row (thread, i)->role == LS_ROW_STATES)
      {
        add_row (&time, ls_lane_get_row (thread, i), range);
        break;
      }
  time.unknown_ns =
      range.end_ns - range.start_ns - time.running_ns - time.runnable_ns - time.blocked_ns;
  return time;
}
