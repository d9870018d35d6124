#include "model/analysis/drivers/enclosing.h"

#include "model/query/row-cursor.h"

struct _LsEnclosing
{
  LsRowCursor calls;
  guint n_depths;
  LsRowCursor slices[];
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
  LsEnclosing *self = g_malloc0 (sizeof *self + thread->rows->len * sizeof (LsRowCursor));
  self->calls.row = ls_thread_find_outermost_calls (capture, thread);
  for (guint i = 0; i < thread->rows->len; i++)
    if (ls_lane_get_row (thread, i)->role == LS_ROW_NESTED)
      self->slices[self->n_depths++].row = ls_lane_get_row (thread, i);
  return self;
}

void
ls_enclosing_free (LsEnclosing *self)
{
  ls_row_cursor_clear (&self->calls);
  for (guint i = 0; i < self->n_depths; i++)
    ls_row_cursor_clear (&self->slices[i]);
  g_free (self);
}

LsEnclosure
ls_enclosing_find (LsEnclosing *self, gint64 time_ns)
{
  LsEnclosure found = { 0 };
  guint event;
  if (ls_row_cursor_seek (&self->calls, time_ns, &event))
    return (LsEnclosure){ self->calls.block->label[event], self->calls.block->parent_label[event] };
  for (guint i = 0; i < self->n_depths && ls_row_cursor_seek (&self->slices[i], time_ns, &event);
       i++)
    found.slice = self->slices[i].block->label[event];
  return found;
}
