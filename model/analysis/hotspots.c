#include "model/analysis/hotspots.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/advice.h"
#include "model/base/crew.h"
#include "model/store/totals.h"

/* Below this, starting threads costs more than they save. */
#define MIN_SHARED_BLOCKS 32

typedef struct
{
  LsRange range;
  LsTotals totals;
  GCancellable *cancellable;
} Sum;

typedef struct
{
  LsHotspotOrder order;
  gboolean descending;
} Sorting;

static void
add_events (Sum *sum, const LsRow *row, guint32 block_index)
{
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, block_index);
  guint first;
  guint last;

  if (block == NULL)
    return;
  ls_block_find_range (block, sum->range, &first, &last);
  for (guint i = first; i < last; i++)
    ls_totals_add_slice (&sum->totals, block->label[i], block->parent_label[i], block->flags[i],
                         ls_range_overlap (sum->range, block->start_ns[i], block->end_ns[i]));
}

static gboolean
add_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  const LsNode *node = ls_row_get_node (row, level, index);
  Sum *sum = data;

  if (g_cancellable_is_cancelled (sum->cancellable))
    return FALSE;
  if (node->totals.size > 0 && ls_node_is_inside (node, sum->range))
    {
      if (ls_totals_add_chunk (&sum->totals, row->capture->backing, node->totals,
                               row->capture->labels->len))
        return FALSE;
      ls_capture_report_damage (row->capture, node->totals);
    }
  if (level == 0)
    add_events (sum, row, index);
  return TRUE;
}

/* A thread's own rows matter to its API calls too, which they may be children of. */
static gboolean
is_needed (const LsRow *row, LsHotspotSource source)
{
  if (source == LS_SOURCE_SAMPLES)
    return row->role == LS_ROW_SAMPLES;
  if (!ls_row_role_is_work (row->role)
      || (source == LS_SOURCE_GPU) != (row->lane->kind == LS_LANE_GPU))
    return FALSE;
  return source != LS_SOURCE_API || row->lane->kind == LS_LANE_API
         || ls_capture_get_api_lane (row->capture, row->lane) != NULL;
}

/* Labels that differ only in category are one hotspot. */
static GArray *
group_by_name (const LsCapture *capture, const LsTotals *totals, LsHotspotSource source)
{
  GArray *hotspots = g_array_new (FALSE, TRUE, sizeof (LsHotspot));
  g_autofree guint *positions = g_new0 (guint, ls_interner_get_count (capture->strings));

  for (const LsTotal *total = totals->entries; total < totals->entries + totals->count; total++)
    {
      const LsLabel *label = ls_capture_get_label (capture, (guint32) total->label);
      LsHotspot *hotspot;

      if (total->count == 0 || (source == LS_SOURCE_API && label->kind != LS_LABEL_API_CALL))
        continue;
      if (positions[label->name] == 0)
        positions[label->name] = g_array_set_size (hotspots, hotspots->len + 1)->len;
      hotspot = &g_array_index (hotspots, LsHotspot, positions[label->name] - 1);
      hotspot->name = ls_interner_get (capture->strings, label->name);
      hotspot->name_index = label->name;
      hotspot->count += total->count;
      hotspot->self_ns = ls_add_durations (hotspot->self_ns, total->self_ns);
      hotspot->total_ns = ls_add_durations (
          hotspot->total_ns,
          total->total_ns + (source == LS_SOURCE_API ? total->outermost_call_ns : 0));
    }
  return hotspots;
}

static void
add_row (gpointer owner, gpointer row, guint seat)
{
  Sum *sum = (Sum *) owner + seat;

  if (sum->totals.entries == NULL)
    ls_totals_init (&sum->totals, ((const LsRow *) row)->capture->labels->len);
  ls_row_walk (row, sum->range, add_node, sum);
}

static const LsTaskClass row_task = { add_row };

static guint64
count_blocks (const GPtrArray *rows, LsRange range)
{
  guint64 n_blocks = 0;

  for (guint i = 0; i < rows->len; i++)
    n_blocks += ls_row_find_block (rows->pdata[i], range.end_ns)
                - ls_row_find_block (rows->pdata[i], range.start_ns);
  return n_blocks;
}

/* Each seat has a sum of its own, and all end up in the first. */
static void
add_rows (Sum *sums, const GPtrArray *rows)
{
  LsCrew *crew = count_blocks (rows, sums->range) >= MIN_SHARED_BLOCKS ? ls_crew_new () : NULL;

  for (guint i = 0; i < rows->len; i++)
    if (crew != NULL)
      ls_crew_push (crew, &row_task, sums, rows->pdata[i]);
    else
      add_row (sums, rows->pdata[i], 0);
  g_clear_pointer (&crew, ls_crew_free);

  for (Sum *other = sums + 1; other < sums + LS_CREW_MAX_SEATS; other++)
    {
      for (gsize i = 0; i < other->totals.count; i++)
        ls_totals_add (&sums->totals, &other->totals.entries[i]);
      ls_totals_clear (&other->totals);
    }
}

/* @thread and @lanes are NULL for all. */
static GArray *
compute (const LsCapture *capture, LsHotspotSource source, const LsLane *thread,
         const guint8 *lanes, LsRange range, GCancellable *cancellable)
{
  const LsLane *api_lane = thread ? ls_capture_get_api_lane (capture, thread) : NULL;
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  Sum sums[LS_CREW_MAX_SEATS];
  GArray *hotspots = NULL;

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      if (is_needed (row, source) && (lanes == NULL || lanes[row->lane->index])
          && (thread == NULL || row->lane == thread || row->lane == api_lane))
        g_ptr_array_add (rows, (gpointer) row);
    }
  for (guint seat = 0; seat < LS_CREW_MAX_SEATS; seat++)
    sums[seat] = (Sum){ .range = range, .cancellable = cancellable };
  ls_totals_init (&sums->totals, capture->labels->len);
  add_rows (sums, rows);

  if (!g_cancellable_is_cancelled (cancellable))
    {
      hotspots = group_by_name (capture, &sums->totals, source);
      ls_hotspots_sort (hotspots, LS_HOTSPOT_BY_SELF, TRUE);
    }
  ls_totals_clear (&sums->totals);
  return hotspots;
}

GArray *
ls_hotspots_compute (const LsCapture *capture, LsHotspotSource source, LsRange range,
                     GCancellable *cancellable)
{
  return compute (capture, source, NULL, NULL, range, cancellable);
}

GArray *
ls_hotspots_compute_lanes (const LsCapture *capture, LsHotspotSource source, GBytes *lanes,
                           LsRange range, GCancellable *cancellable)
{
  return compute (capture, source, NULL, g_bytes_get_data (lanes, NULL), range, cancellable);
}

GArray *
ls_hotspots_compute_thread (const LsCapture *capture, const LsLane *thread, LsRange range,
                            GCancellable *cancellable)
{
  return compute (capture, LS_SOURCE_CPU, thread, NULL, range, cancellable);
}

static gint64
get_figure (const LsHotspot *hotspot, LsHotspotOrder order)
{
  if (order == LS_HOTSPOT_BY_COUNT)
    return (gint64) hotspot->count;
  return order == LS_HOTSPOT_BY_SELF ? hotspot->self_ns : hotspot->total_ns;
}

static int
compare_hotspots (gconstpointer first, gconstpointer second, gpointer data)
{
  const LsHotspot *a = first;
  const LsHotspot *b = second;
  const Sorting *sorting = data;
  int result;

  if (sorting->order == LS_HOTSPOT_BY_NAME)
    result = g_ascii_strcasecmp (a->name, b->name);
  else
    result = (get_figure (a, sorting->order) > get_figure (b, sorting->order))
             - (get_figure (a, sorting->order) < get_figure (b, sorting->order));
  if (result == 0)
    return strcmp (a->name, b->name);
  return sorting->descending ? -result : result;
}

void
ls_hotspots_sort (GArray *hotspots, LsHotspotOrder order, gboolean descending)
{
  g_array_sort_with_data (hotspots, compare_hotspots, &(Sorting){ order, descending });
}

gboolean
ls_capture_has_source (const LsCapture *capture, LsHotspotSource source)
{
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (is_needed (ls_capture_get_row (capture, id), source))
      return TRUE;
  return FALSE;
}

const char *
ls_hotspot_source_explain_absence (LsHotspotSource source)
{
  if (source == LS_SOURCE_SAMPLES)
    return _ ("The capture has no samples.");
  if (source == LS_SOURCE_GPU)
    return _ ("GPU work was not measured: the capture has no GPU jobs.");
  if (source == LS_SOURCE_API)
    return _ ("API calls were not measured: no slice names a graphics or compute API.");
  return _ ("CPU time was not measured: the capture has no slices on threads.");
}

LsHotspotSource
ls_capture_choose_source (const LsCapture *capture)
{
  /* Its slices are only API calls and labels, and leave out the program's own code. */
  if (ls_capture_is_recording (capture) && ls_capture_has_source (capture, LS_SOURCE_SAMPLES))
    return LS_SOURCE_SAMPLES;
  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    if (ls_capture_has_source (capture, source))
      return source;
  return LS_SOURCE_CPU;
}
