#include "model/query/slice-iter.h"

#include "model/base/heap.h"

typedef struct
{
  LsRowScan scan;
  guint index; /* in its block */
} Cursor;

struct _LsSliceIter
{
  LsScope scope;
  GArray *cursors; /* in the order of the lanes, which settles ties */
  LsHeap heads;
};

static void
clear_cursor (gpointer cursor)
{
  ls_row_scan_clear (&((Cursor *) cursor)->scan);
}

/* Puts the cursor's next slice, if any, among the heads. */
static void
enqueue (LsSliceIter *self, guint number)
{
  Cursor *cursor = &g_array_index (self->cursors, Cursor, number);
  LsRowScan *scan = &cursor->scan;

  while (cursor->index >= scan->last || !ls_row_scan_matches (scan, cursor->index))
    if (++cursor->index >= scan->last)
      {
        if (!ls_row_scan_next (scan))
          return;
        cursor->index = scan->first;
      }
  ls_heap_push (&self->heads, (LsHeapEntry){ scan->block->start_ns[cursor->index],
                                             -scan->block->end_ns[cursor->index], number });
}

LsSliceIter *
ls_slice_iter_new_in (const LsScope *scope)
{
  LsSliceIter *self = g_new (LsSliceIter, 1);

  *self = (LsSliceIter){ *scope, g_array_new (FALSE, FALSE, sizeof (Cursor)) };
  g_array_set_clear_func (self->cursors, clear_cursor);
  for (guint i = 0; i < scope->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (scope->capture, i);

      for (guint j = 0; j < lane->rows->len; j++)
        {
          Cursor cursor = { ls_row_scan_start (&self->scope, ls_lane_get_row (lane, j)) };

          if (!ls_row_role_has_slices (cursor.scan.row->role)
              || cursor.scan.extent == LS_MATCH_NONE)
            continue;
          g_array_append_val (self->cursors, cursor);
          enqueue (self, self->cursors->len - 1);
        }
    }
  return self;
}

LsSliceIter *
ls_slice_iter_new (const LsCapture *capture, LsRange range)
{
  LsScope scope = ls_scope_of_range (capture, range);

  return ls_slice_iter_new_in (&scope);
}

gboolean
ls_slice_iter_next (LsSliceIter *self, LsSlice *slice)
{
  guint number;
  Cursor *cursor;
  const LsBlock *block;

  if (self->heads.length == 0)
    return FALSE;
  number = (guint) ls_heap_pop (&self->heads).item;
  cursor = &g_array_index (self->cursors, Cursor, number);
  block = cursor->scan.block;
  *slice = (LsSlice){
    .row = cursor->scan.row,
    .span = { block->start_ns[cursor->index], block->end_ns[cursor->index] },
    .label = block->label[cursor->index],
    .is_unclosed = block->flags[cursor->index] & LS_EVENT_INCOMPLETE,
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
