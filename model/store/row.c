#include "model/store/row.h"

#include "model/store/cache.h"
#include "model/store/capture.h"

guint32
ls_row_plan_levels (LsRow *self, guint32 n_events)
{
  guint32 count = (n_events - 1) / LS_BLOCK_EVENTS + 1;

  self->n_events = n_events;
  self->level_starts[0] = 0;
  for (self->n_levels = 1;; self->n_levels++)
    {
      self->level_starts[self->n_levels] = self->level_starts[self->n_levels - 1] + count;
      if (count == 1)
        return self->level_starts[self->n_levels];
      count = (count - 1) / LS_ROW_FANOUT + 1;
    }
}

void
ls_row_free (LsRow *self)
{
  g_free (self->nodes);
  g_free (self);
}

guint32
ls_row_count_events_under (const LsRow *self, guint level, guint32 index)
{
  guint64 capacity = LS_BLOCK_EVENTS;

  while (level-- > 0)
    capacity *= LS_ROW_FANOUT;
  return (guint32) MIN (capacity, self->n_events - capacity * index);
}

guint32
ls_row_find_block (const LsRow *self, gint64 time_ns)
{
  guint32 low = 0;

  for (guint32 high = ls_row_count_nodes (self, 0); low < high;)
    {
      guint32 middle = low + (high - low) / 2;

      /* A block that ends at @time_ns may end with an event of no length there. */
      if (self->nodes[middle].extent.end_ns < time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

LsBlock *
ls_row_acquire (const LsRow *self, const LsNode *node, const LsChunk *chunk)
{
  const LsCapture *capture = self->capture;
  g_autoptr (LsBlock) block = ls_cache_lookup (chunk);

  if (block != NULL)
    return g_steal_pointer (&block);

  block = ls_block_read (capture->backing, *chunk, node->extent, capture->labels->len);
  if (block == NULL
      || (chunk == &node->events
          && block->count != ls_row_count_events_under (self, 0, (guint32) (node - self->nodes))))
    {
      ls_capture_report_damage (capture, *chunk);
      return NULL;
    }
  ls_cache_insert (capture, chunk, block);
  return g_steal_pointer (&block);
}

LsBlock *
ls_row_acquire_block (const LsRow *self, guint32 index)
{
  return ls_row_acquire (self, &self->nodes[index], &self->nodes[index].events);
}

static void
walk (const LsRow *self, guint level, guint32 index, LsRange range, LsNodeFunc visit, gpointer data)
{
  const LsNode *node = ls_row_get_node (self, level, index);
  guint32 last;

  if (node->extent.end_ns < range.start_ns || node->extent.start_ns >= range.end_ns)
    return;
  if (!visit (self, level, index, data) || level == 0)
    return;
  last = MIN ((index + 1) * LS_ROW_FANOUT, ls_row_count_nodes (self, level - 1));
  for (guint32 child = index * LS_ROW_FANOUT; child < last; child++)
    walk (self, level - 1, child, range, visit, data);
}

void
ls_row_walk (const LsRow *self, LsRange range, LsNodeFunc visit, gpointer data)
{
  walk (self, self->n_levels - 1, 0, range, visit, data);
}
