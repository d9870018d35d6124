#include "model/analysis/drivers/enclosing.h"

typedef struct
{
  const LsRow *row; /* may be NULL */
  guint32 index;    /* of @block */
  LsBlock *block;
} Cursor;

struct _LsEnclosing
{
  Cursor calls;
  guint n_depths;
  Cursor slices[];
};

const LsRow *
ls_thread_find_outermost_calls (const LsCapture *capture, const LsLane *thread)
{
  const LsLane *lane = ls_capture_get_api_lane (capture, thread);
  for (guint i = 0; lane != NULL && i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_NESTED && ls_lane_get_row (lane, i)->depth == 0)
      return ls_lane_get_row (lane, i);
  return NULL;
}

LsEnclosing *
ls_enclosing_new (const LsCapture *capture, const LsLane *thread)
{
  LsEnclosing *self = g_malloc0 (sizeof *self + thread->rows->len * sizeof (Cursor));
  self->calls.row = ls_thread_find_outermost_calls (capture, thread);
  for (guint i = 0; i < thread->rows->len; i++)
    if (ls_lane_get_row (thread, i)->role == LS_ROW_NESTED)
      self->slices[self->n_depths++].row = ls_lane_get_row (thread, i);
  return self;
}

void
ls_enclosing_free (LsEnclosing *self)
{
  g_clear_pointer (&self->calls.block, ls_block_release);
  for (guint i = 0; i < self->n_depths; i++)
    g_clear_pointer (&self->slices[i].block, ls_block_release);
  g_free (self);
}

/* Sets *@event to an index into the cursor's block. */
static gboolean
seek (Cursor *cursor, gint64 time_ns, guint *event)
{
  guint32 index = cursor->row ? ls_row_find_block (cursor->row, time_ns) : 0;
  if (cursor->row == NULL || index >= ls_row_count_nodes (cursor->row, 0)
      || ls_row_get_node (cursor->row, 0, index)->extent.start_ns > time_ns)
    return FALSE;
  if (cursor->block == NULL || cursor->index != index)
    {
      g_clear_pointer (&cursor->block, ls_block_release);
      *cursor = (Cursor){ cursor->row, index, ls_row_acquire_block (cursor->row, index) };
    }
  *event = cursor->block ? ls_block_count_started (cursor->block, time_ns + 1) : 0;
  return *event > 0 && cursor->block->end_ns[--*event] > time_ns;
}

LsEnclosure
ls_enclosing_find (LsEnclosing *self, gint64 time_ns)
{
  LsEnclosure found = { 0 };
  guint event;
  if (seek (&self->calls, time_ns, &event))
    return (LsEnclosure){ self->calls.block->label[event], self->calls.block->parent_label[event] };
  for (guint i = 0; i < self->n_depths && seek (&self->slices[i], time_ns, &event); i++)
    found.slice = self->slices[i].block->label[event];
  return found;
}
