#include "model/query/row-cursor.h"

#include "model/store/capture.h"

static gboolean
move_to_block (LsRowCursor *self, gint64 time_ns)
{
  const LsRow *row = self->row;
  guint32 index = ls_row_find_block (row, time_ns);

  /* A block may end at the very moment at which the next starts. */
  while (index < ls_row_count_nodes (row, 0) && row->nodes[index].extent.end_ns <= time_ns)
    index++;
  if (index == ls_row_count_nodes (row, 0) || row->nodes[index].extent.start_ns > time_ns
      || ls_capture_is_damaged (row->capture, row->nodes[index].events))
    return FALSE;
  ls_row_cursor_clear (self);
  self->index = index;
  self->block = ls_row_acquire_block (row, index);
  return self->block != NULL;
}

gboolean
ls_row_cursor_seek (LsRowCursor *self, gint64 time_ns, guint *event)
{
  const LsBlock *block = self->block;
  gboolean has_block =
      block != NULL && time_ns >= block->start_ns[0] && time_ns < block->end_ns[block->count - 1];

  if (!has_block && (self->row == NULL || !move_to_block (self, time_ns)))
    return FALSE;
  *event = ls_block_count_started (self->block, time_ns + 1);
  return *event > 0 && self->block->end_ns[--*event] > time_ns;
}

void
ls_row_cursor_clear (LsRowCursor *self)
{
  g_clear_pointer (&self->block, ls_block_release);
}
