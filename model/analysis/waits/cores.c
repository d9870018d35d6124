#include "model/analysis/waits/cores.h"

#include <string.h>

#include "model/analysis/waits/program.h"
#include "model/query/scope.h"
#include "model/store/surroundings.h"

typedef struct
{
  LsRange range;
  gint64 busy_ns;
} Sum;

guint
ls_cores_count (const LsCapture *capture)
{
  guint64 highest = 0;
  guint n_cores = 0;

  if (ls_capture_get_whole_facts (capture) != NULL)
    return (guint) CLAMP (ls_capture_get_whole_facts (capture)->n_cores, 0, G_MAXINT);

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (lane->kind != LS_LANE_CORE || lane->id == NULL)
        continue;
      highest = MAX (highest, g_ascii_strtoull (lane->id, NULL, 10));
      n_cores++;
    }
  /* A core that never switched may have been idle, busy or off. Merged captures list cores twice.
   */
  if (highest + 1 != n_cores)
    return 0;
  /* These recorders can follow one program, and then see only the cores that it ran on. */
  if (n_cores > 0
      && (strstr (capture->format, "nsys") != NULL
          || (strstr (capture->format, "perf-script") != NULL
              && ls_program_choose (capture).clue == LS_PROGRAM_ONLY_PROCESS)))
    return 0;
  return n_cores;
}

static gboolean
add_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  Sum *sum = data;
  const LsNode *node = ls_row_get_node (row, level, index);
  g_autoptr (LsBlock) block = NULL;

  if (ls_node_is_inside (node, sum->range))
    sum->busy_ns = ls_add_durations (sum->busy_ns, node->busy_ns);
  else if (level > 0)
    return TRUE;
  else
    block = ls_row_acquire_block (row, index);
  for (guint i = 0; block != NULL && i < block->count; i++)
    sum->busy_ns =
        ls_add_durations (sum->busy_ns, (guint64) ls_range_overlap (sum->range, block->start_ns[i],
                                                                    block->end_ns[i]));
  return FALSE;
}

gint64
ls_cores_measure_busy (const LsCapture *capture, LsRange range)
{
  Sum sum = { range, 0 };

  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == LS_ROW_CORE)
      ls_row_walk (ls_capture_get_row (capture, id), range, add_node, &sum);
  return sum.busy_ns;
}

static void
append_span (GArray *spans, LsRange span)
{
  if (spans->len > 0 && g_array_index (spans, LsRange, spans->len - 1).end_ns == span.start_ns)
    g_array_index (spans, LsRange, spans->len - 1).end_ns = span.end_ns;
  else if (ls_range_length (span) > 0)
    g_array_append_val (spans, span);
}

/* The parts of @spans in which the core of @row is busy. */
static GArray *
intersect (const GArray *spans, const LsRow *row, LsRange range, GCancellable *cancellable)
{
  GArray *result = g_array_new (FALSE, FALSE, sizeof (LsRange));
  LsScope scope = ls_scope_of_range (row->capture, range);
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, row);
  const LsRange *all = (const LsRange *) (gconstpointer) spans->data;
  guint first = 0;

  while (first < spans->len && !g_cancellable_is_cancelled (cancellable)
         && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        LsRange run = { scan.block->start_ns[i], scan.block->end_ns[i] };

        while (first < spans->len && all[first].end_ns <= run.start_ns)
          first++;
        for (guint at = first; at < spans->len && all[at].start_ns < run.end_ns; at++)
          append_span (result, (LsRange){ MAX (all[at].start_ns, run.start_ns),
                                          MIN (all[at].end_ns, run.end_ns) });
      }
  return result;
}

GArray *
ls_cores_dup_full_spans (const LsCapture *capture, LsRange range, GCancellable *cancellable)
{
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (LsRange));
  if (ls_cores_count (capture) == 0)
    return spans;
  append_span (spans, range);
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == LS_ROW_CORE)
      {
        g_autoptr (GArray) wider = spans;

        spans = intersect (wider, ls_capture_get_row (capture, id), range, cancellable);
      }
  return spans;
}

gint64
ls_cores_find_start (const LsCapture *capture)
{
  gint64 start_ns = G_MAXINT64;

  if (ls_capture_get_whole_facts (capture) != NULL)
    return MAX (ls_capture_get_whole_facts (capture)->scheduling_start_ns, 0);
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == LS_ROW_CORE)
      start_ns =
          MIN (start_ns, ls_row_get_root (ls_capture_get_row (capture, id))->extent.start_ns);
  return start_ns == G_MAXINT64 ? 0 : start_ns;
}
