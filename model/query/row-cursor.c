#include "model/query/row-cursor.h"

gboolean
ls_row_cursor_seek (LsRowCursor *self, gint64 time_ns, guint *event)
{
  guint32 index = self->row ? ls_row_find_block (self->row, time_ns) : 0;

  if (self->row == NULL || index >= ls_row_count_nodes (self->row, 0)
      || ls_row_get_node (self->row, 0, index)->extent.start_ns > time_ns)
    return FALSE;
  if (self->block == NULL || self->index != index)
    {
      ls_row_cursor_clear (self);
      *self = (LsRowCursor){ self->row, index, ls_row_acquire_block (self->row, index) };
    }
  *event = self->block ? ls_block_count_started (self->block, time_ns + 1) : 0;
  return *event > 0 && self->block->end_ns[--*event] > time_ns;
}

void
ls_row_cursor_clear (LsRowCursor *self)
{
  g_clear_pointer (&self->block, ls_block_release);
}
