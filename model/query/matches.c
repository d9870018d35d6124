#include <math.h>
#include <string.h>

#include "model/query/matches-private.h"
#include "model/query/scope.h"
#include "model/store/cache.h"
#include "model/store/summary.h"

/* Joins spans, which come in time order, into the runs of one node. */
typedef struct
{
  LsMatchNode *node;
  gint64 cell_ns;
  LsMatchRun runs[LS_SUMMARY_CELLS + 1]; /* their starts are more than a cell apart */
} Joiner;

typedef struct
{
  const LsMatchNode *nodes;
  const LsViewport *viewport;
  gboolean may_read;
  guint32 *columns;
} Lighting;

static void
start_joining (Joiner *self, LsMatchNode *node, LsRange extent)
{
  self->node = node;
  node->n_runs = 0;
  self->cell_ns = (gint64) 1 << ls_summary_get_shift (extent);
}

static inline void
join (Joiner *self, LsMatchRun run)
{
  LsMatchNode *node = self->node;
  LsMatchRun *last = &self->runs[MAX (node->n_runs, 1) - 1];
  gint64 gap_ns = node->n_runs > 0 ? run.span.start_ns - last->span.end_ns : G_MAXINT64;

  if (gap_ns >= self->cell_ns && node->n_runs < G_N_ELEMENTS (self->runs))
    {
      self->runs[node->n_runs++] = run;
      return;
    }
  node->widest_gap_ns = MAX (node->widest_gap_ns, gap_ns);
  last->span.end_ns = MAX (last->span.end_ns, run.span.end_ns);
  last->label = last->label == run.label ? run.label : LS_MATCHES_MIXED;
}

static void
finish_joining (Joiner *self)
{
  self->node->runs = g_memdup2 (self->runs, self->node->n_runs * sizeof *self->runs);
}

static inline LsMatchRun
get_run (const LsBlock *block, guint index)
{
  return (LsMatchRun){ { block->start_ns[index],
                         MAX (block->end_ns[index], block->start_ns[index] + 1) },
                       block->label[index] ? block->label[index] : LS_MATCHES_MIXED };
}

static void
take_block (LsMatches *self, const LsRowScan *scan, LsMatchNode *node)
{
  double buckets_per_ns = LS_MATCHES_BUCKETS / (double) MAX (self->capture->duration_ns, 1);
  gboolean is_counted = !ls_row_is_echo (scan->row);
  guint8 bits[LS_BLOCK_EVENTS / 8] = { 0 };
  Joiner joiner;

  start_joining (&joiner, node, scan->row->nodes[scan->next_block - 1].extent);
  for (guint i = scan->first; i < scan->last; i++)
    if (ls_row_scan_matches (scan, i))
      {
        double bucket = (double) scan->block->start_ns[i] * buckets_per_ns;

        bits[i / 8] |= 1 << i % 8;
        node->count++;
        join (&joiner, get_run (scan->block, i));
        self->buckets[(int) MIN (bucket, LS_MATCHES_BUCKETS - 1)] |= is_counted;
      }
  finish_joining (&joiner);
  if (node->count > 0 && node->count < scan->block->count)
    node->bits = g_memdup2 (bits, (scan->block->count + 7) / 8);
  self->count += is_counted ? node->count : 0;
}

static void
roll_up (const LsRow *row, LsMatchNode *nodes, guint level, guint32 index)
{
  LsMatchNode *node = &nodes[row->level_starts[level] + index];
  guint32 end = MIN ((index + 1) * LS_ROW_FANOUT, ls_row_count_nodes (row, level - 1));
  Joiner joiner;

  start_joining (&joiner, node, ls_row_get_node (row, level, index)->extent);
  for (guint32 number = index * LS_ROW_FANOUT; number < end; number++)
    {
      const LsMatchNode *child = &nodes[row->level_starts[level - 1] + number];

      node->count += child->count;
      node->widest_gap_ns = MAX (node->widest_gap_ns, child->widest_gap_ns);
      for (guint32 i = 0; i < child->n_runs; i++)
        join (&joiner, child->runs[i]);
    }
  finish_joining (&joiner);
}

static void
scan_row (LsMatches *self, const LsScope *scope, const LsRow *row, GCancellable *cancellable)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);
  guint32 n_nodes = row->level_starts[row->n_levels];
  g_autofree LsMatchNode *nodes = NULL;

  if (scan.extent == LS_MATCH_NONE)
    return;
  nodes = g_new0 (LsMatchNode, n_nodes);
  while (!g_cancellable_is_cancelled (cancellable) && ls_row_scan_next (&scan))
    if (scan.matches == NULL
        || memchr (scan.matches + scan.first, 1, scan.last - scan.first) != NULL)
      take_block (self, &scan, &nodes[scan.next_block - 1]);
  for (guint level = 1; level < row->n_levels; level++)
    for (guint32 index = 0; index < ls_row_count_nodes (row, level); index++)
      roll_up (row, nodes, level, index);
  if (nodes[n_nodes - 1].count > 0)
    self->rows[row->id] = g_steal_pointer (&nodes);
}

LsMatches *
ls_matches_find (LsCapture *capture, LsMatcher *matcher, GCancellable *cancellable)
{
  g_autoptr (LsMatches) self = g_atomic_rc_box_new0 (LsMatches);
  LsScope scope = { capture, LS_RANGE_ALL, NULL, matcher };

  self->capture = ls_capture_ref (capture);
  self->rows = g_new0 (LsMatchNode *, capture->rows->len);
  for (guint32 id = 0; id < capture->rows->len && !g_cancellable_is_cancelled (cancellable); id++)
    scan_row (self, &scope, ls_capture_get_row (capture, id), cancellable);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsMatches *
ls_matches_ref (LsMatches *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_matches (gpointer data)
{
  LsMatches *self = data;

  for (guint32 id = 0; id < self->capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (self->capture, id);

      for (guint32 i = 0; self->rows[id] != NULL && i < row->level_starts[row->n_levels]; i++)
        {
          g_free (self->rows[id][i].runs);
          g_free (self->rows[id][i].bits);
        }
      g_free (self->rows[id]);
    }
  g_free (self->rows);
  ls_capture_unref (self->capture);
}

void
ls_matches_unref (LsMatches *self)
{
  g_atomic_rc_box_release_full (self, clear_matches);
}

guint64
ls_matches_count (const LsMatches *self)
{
  return self->count;
}

gboolean
ls_matches_has_lane (const LsMatches *self, const LsLane *lane)
{
  for (guint i = 0; i < lane->rows->len; i++)
    if (self->rows[ls_lane_get_row (lane, i)->id] != NULL)
      return TRUE;
  return FALSE;
}

gboolean
ls_matches_has_event (const LsMatches *self, LsEventId id)
{
  guint32 index = ls_event_id_get_index (id);
  const LsMatchNode *nodes =
      ls_capture_has_event (self->capture, id) ? self->rows[ls_event_id_get_row (id)] : NULL;

  return nodes != NULL
         && ls_match_node_has (&nodes[index / LS_BLOCK_EVENTS], index % LS_BLOCK_EVENTS);
}

static inline void
light_run (const Lighting *self, LsMatchRun run)
{
  double width_px = self->viewport->width_px;
  double left_px = ls_viewport_to_x (self->viewport, run.span.start_ns);
  double right_px = ls_viewport_to_x (self->viewport, run.span.end_ns);

  /* What starts at the very end of the capture shows in the last column. */
  if (right_px <= 0 || left_px > width_px
      || (left_px == width_px && run.span.start_ns < self->viewport->duration_ns))
    return;
  for (guint x = (guint) CLAMP (left_px, 0, width_px - 1); x < MIN (right_px, width_px); x++)
    self->columns[x] =
        self->columns[x] == 0 || self->columns[x] == run.label ? run.label : LS_MATCHES_MIXED;
}

static gboolean
light_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  const Lighting *self = data;
  const LsMatchNode *node = &self->nodes[row->level_starts[level] + index];
  gboolean is_too_coarse =
      (double) node->widest_gap_ns >= ls_viewport_get_ns_per_px (self->viewport);
  g_autoptr (LsBlock) block = NULL;
  guint first = 0;
  guint last = 0;

  if (is_too_coarse && level > 0)
    return TRUE;
  if (is_too_coarse)
    block = self->may_read ? ls_row_acquire_block (row, index)
                           : ls_cache_lookup (&row->nodes[index].events);
  if (block != NULL)
    ls_block_find_range (block, ls_viewport_get_range (self->viewport), &first, &last);
  for (guint i = first; i < last; i++)
    if (ls_match_node_has (node, i))
      light_run (self, get_run (block, i));
  for (guint32 i = 0; block == NULL && i < node->n_runs; i++)
    light_run (self, node->runs[i]);
  return FALSE;
}

gboolean
ls_matches_light_columns (const LsMatches *self, const LsRow *row, const LsViewport *viewport,
                          gboolean may_read, guint32 *columns)
{
  memset (columns, 0, (gsize) viewport->width_px * sizeof *columns);
  if (self->rows[row->id] == NULL)
    return FALSE;
  ls_row_walk (row, ls_viewport_get_range (viewport), light_node,
               &(Lighting){ self->rows[row->id], viewport, may_read, columns });
  return TRUE;
}

gboolean
ls_matches_starts_in_part (const LsMatches *self, guint part, guint n_parts)
{
  gsize first = (gsize) part * LS_MATCHES_BUCKETS / n_parts;
  gsize end = (gsize) (part + 1) * LS_MATCHES_BUCKETS / n_parts;

  return memchr (self->buckets + first, 1, MAX (end - first, 1)) != NULL;
}
