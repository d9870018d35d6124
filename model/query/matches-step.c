/* Steps through matches in time order. Each row says how many of its matches come before a place,
 * which gives both the neighbours of the place and their number. */
#include "model/query/matches-private.h"

static inline gboolean
is_before (LsMatchPlace a, LsMatchPlace b)
{
  return a.start_ns != b.start_ns ? a.start_ns < b.start_ns : a.id < b.id;
}

static guint32
count_before (const LsRow *row, const LsMatchNode *nodes, LsMatchPlace place)
{
  guint32 count = 0;

  for (guint32 number = 0;
       number < ls_row_count_nodes (row, 0) && row->nodes[number].extent.start_ns <= place.start_ns;
       number++)
    {
      const LsMatchNode *node = &nodes[number];
      g_autoptr (LsBlock) block = NULL;

      if (node->count == 0 || node->runs[0].span.start_ns > place.start_ns)
        continue;
      if (node->runs[node->n_runs - 1].span.end_ns <= place.start_ns)
        count += node->count;
      else
        block = ls_row_acquire_block (row, number);
      for (guint i = 0; block != NULL && i < block->count; i++)
        count += ls_match_node_has (node, i)
                 && is_before ((LsMatchPlace){ block->start_ns[i],
                                               ls_event_id (row, number * LS_BLOCK_EVENTS + i) },
                               place);
    }
  return count;
}

/* @rank counts the row's matches from 0, and must be below their number. */
static LsEventId
find_by_rank (const LsRow *row, const LsMatchNode *nodes, guint32 rank)
{
  guint32 number = 0;
  guint index = 0;

  while (rank >= nodes[number].count)
    rank -= nodes[number++].count;
  while (!ls_match_node_has (&nodes[number], index) || rank-- > 0)
    index++;
  return ls_event_id (row, number * LS_BLOCK_EVENTS + index);
}

static guint64
find_neighbour (const LsMatches *self, LsMatchPlace place, gboolean is_forward,
                GCancellable *cancellable, LsLocatedEvent *best)
{
  guint64 n_before = 0;

  best->row = NULL;
  for (guint32 id = 0; id < self->capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (self->capture, id);
      const LsMatchNode *nodes = self->rows[id];
      LsLocatedEvent own;
      guint32 count;

      if (nodes == NULL || ls_row_is_echo (row))
        continue;
      if (g_cancellable_is_cancelled (cancellable))
        return 0;
      count = count_before (row, nodes, place);
      n_before += count;
      if (count == (is_forward ? nodes[row->level_starts[row->n_levels] - 1].count : 0)
          || !ls_capture_locate (self->capture, find_by_rank (row, nodes, count - !is_forward),
                                 &own))
        continue;
      if (best->row == NULL
          || is_forward
                 == is_before ((LsMatchPlace){ own.event.start_ns, own.id },
                               (LsMatchPlace){ best->event.start_ns, best->id }))
        *best = own;
    }
  return best->row ? n_before + (is_forward ? 1 : 0) : 0;
}

guint64
ls_matches_step (const LsMatches *self, LsMatchPlace place, gboolean is_forward,
                 GCancellable *cancellable, LsLocatedEvent *found)
{
  LsMatchPlace other_end = { is_forward ? G_MININT64 : G_MAXINT64 };
  guint64 number = find_neighbour (self, place, is_forward, cancellable, found);

  return number > 0 ? number : find_neighbour (self, other_end, is_forward, cancellable, found);
}
