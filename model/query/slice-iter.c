#include "model/query/slice-iter.h"

#include "model/base/heap.h"

typedef struct
{
  const LsRow *row;
  guint32 next_block;
  LsBlock *block;
  guint index;
  guint last;
} Cursor;

struct _LsSliceIter
{
  LsRange range;
  GArray *cursors; /* in the order of the lanes, which settles ties */
  LsHeap heads;
};

static void
clear_cursor (gpointer cursor)
{
  g_clear_pointer (&((Cursor *) cursor)->block, ls_block_release);
}

/* Puts the cursor's next slice, if any, among the heads. */
static void
enqueue (LsSliceIter *self, guint number)
{
  Cursor *cursor = &g_array_index (self->cursors, Cursor, number);

  while (cursor->block == NULL || cursor->index == cursor->last)
    {
      clear_cursor (cursor);
      if (cursor->next_block == ls_row_count_nodes (cursor->row, 0)
          || cursor->row->nodes[cursor->next_block].extent.start_ns >= self->range.end_ns)
        return;
      cursor->block = ls_row_acquire_block (cursor->row, cursor->next_block++);
      if (cursor->block != NULL)
        ls_block_find_range (cursor->block, self->range, &cursor->index, &cursor->last);
    }
  ls_heap_push (&self->heads, (LsHeapEntry){ cursor->block->start_ns[cursor->index],
                                             -cursor->block->end_ns[cursor->index], number });
}

LsSliceIter *
ls_slice_iter_new (const LsCapture *capture, LsRange range)
{
  LsSliceIter *self = g_new (LsSliceIter, 1);

  *self = (LsSliceIter){ range, g_array_new (FALSE, FALSE, sizeof (Cursor)) };
  g_array_set_clear_func (self->cursors, clear_cursor);
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      for (guint j = 0; j < lane->rows->len; j++)
        {
          Cursor cursor = { .row = ls_lane_get_row (lane, j) };

          if (!ls_row_role_has_slices (cursor.row->role))
            continue;
          cursor.next_block = ls_row_find_block (cursor.row, range.start_ns);
          g_array_append_val (self->cursors, cursor);
          enqueue (self, self->cursors->len - 1);
        }
    }
  return self;
}

gboolean
ls_slice_iter_next (LsSliceIter *self, LsSlice *slice)
{
  guint number;
  Cursor *cursor;

  if (self->heads.length == 0)
    return FALSE;
  number = (guint) ls_heap_pop (&self->heads).item;
  cursor = &g_array_index (self->cursors, Cursor, number);
  *slice = (LsSlice){
    .row = cursor->row,
    .span = { cursor->block->start_ns[cursor->index], cursor->block->end_ns[cursor->index] },
    .label = cursor->block->label[cursor->index],
    .is_unclosed = cursor->block->flags[cursor->index] & LS_EVENT_INCOMPLETE,
  };
  cursor->index++;
  enqueue (self, number);
  return TRUE;
}

void
ls_slice_iter_free (LsSliceIter *self)
{
  g_array_unref (self->cursors);
  ls_heap_clear (&self->heads);
  g_free (self);
}
