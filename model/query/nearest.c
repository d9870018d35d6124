#include "model/query/nearest.h"

static LsNeighbour
describe (const LsRow *row, guint32 block_index, const LsBlock *block, guint index)
{
  return (LsNeighbour){ TRUE,
                        ls_event_id (row, block_index * LS_BLOCK_EVENTS + index),
                        { block->start_ns[index], block->end_ns[index] },
                        block->label[index] };
}

static LsNeighbour
describe_edge (const LsRow *row, guint32 block_index, gboolean wants_last)
{
  g_autoptr (LsBlock) block =
      block_index < ls_row_count_nodes (row, 0) ? ls_row_acquire_block (row, block_index) : NULL;

  return block ? describe (row, block_index, block, wants_last ? block->count - 1 : 0)
               : (LsNeighbour){ 0 };
}

void
ls_row_find_neighbours (const LsRow *row, gint64 time_ns, LsNeighbour *before, LsNeighbour *after)
{
  guint32 index = MIN (ls_row_find_block (row, time_ns), ls_row_count_nodes (row, 0) - 1);
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);
  guint n_before;

  *before = *after = (LsNeighbour){ 0 };
  if (block == NULL)
    return;
  n_before = ls_block_count_started (block, time_ns);
  if (n_before > 0)
    *before = describe (row, index, block, n_before - 1);
  else if (index > 0)
    *before = describe_edge (row, index - 1, TRUE);
  *after = n_before < block->count ? describe (row, index, block, n_before)
                                   : describe_edge (row, index + 1, FALSE);
}

gboolean
ls_row_find_nearest (const LsRow *row, gint64 time_ns, gint64 tolerance_ns, LsEventId *id)
{
  LsNeighbour before;
  LsNeighbour after;
  gint64 since_ns;
  gint64 until_ns;

  ls_row_find_neighbours (row, time_ns + 1, &before, &after);
  since_ns = before.exists ? MAX (time_ns - before.span.end_ns, 0) : G_MAXINT64;
  until_ns = after.exists ? after.span.start_ns - time_ns : G_MAXINT64;
  *id = since_ns <= until_ns ? before.id : after.id;
  return (before.exists || after.exists) && MIN (since_ns, until_ns) <= tolerance_ns;
}
