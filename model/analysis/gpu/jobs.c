#include "model/analysis/gpu/jobs.h"

typedef struct
{
  LsRowScan scan;
  guint index; /* in its block */
} Cursor;

struct _LsJobIter
{
  LsScope scope;
  GCancellable *cancellable;
  GArray *cursors;
  LsHeap heads;
};

static void
clear_cursor (gpointer cursor)
{
  ls_row_scan_clear (&((Cursor *) cursor)->scan);
}

/* Puts the cursor's next job, if any, among the heads. */
static void
enqueue (LsJobIter *self, guint number)
{
  Cursor *cursor = &g_array_index (self->cursors, Cursor, number);

  if (cursor->index >= cursor->scan.last)
    {
      if (g_cancellable_is_cancelled (self->cancellable) || !ls_row_scan_next (&cursor->scan))
        return;
      cursor->index = cursor->scan.first;
    }
  ls_heap_push (&self->heads,
                (LsHeapEntry){ cursor->scan.block->start_ns[cursor->index], 0, number });
}

LsJobIter *
ls_job_iter_new (const LsLane *const *lanes, guint n_lanes, LsRange range,
                 GCancellable *cancellable)
{
  LsJobIter *self = g_new (LsJobIter, 1);

  *self =
      (LsJobIter){ { .range = range }, cancellable, g_array_new (FALSE, FALSE, sizeof (Cursor)) };
  g_array_set_clear_func (self->cursors, clear_cursor);
  for (guint i = 0; i < n_lanes; i++)
    for (guint j = 0; j < lanes[i]->rows->len; j++)
      {
        const LsRow *row = ls_lane_get_row (lanes[i], j);
        Cursor cursor = { 0 };

        if (row->role != LS_ROW_JOBS)
          continue;
        self->scope.capture = (LsCapture *) row->capture;
        cursor.scan = ls_row_scan_start (&self->scope, row);
        g_array_append_val (self->cursors, cursor);
        enqueue (self, self->cursors->len - 1);
      }
  return self;
}

gboolean
ls_job_iter_next (LsJobIter *self, LsGpuJob *job)
{
  guint number;
  Cursor *cursor;
  const LsBlock *block;
  guint64 wait;
  guint i;

  if (self->heads.length == 0)
    return FALSE;
  number = (guint) ls_heap_pop (&self->heads).item;
  cursor = &g_array_index (self->cursors, Cursor, number);
  block = cursor->scan.block;
  i = cursor->index++;
  wait = block->value[i];
  *job = (LsGpuJob){
    .row = cursor->scan.row,
    .id = ls_row_scan_get_id (&cursor->scan, i),
    .span = { block->start_ns[i], block->end_ns[i] },
    .queued_ns =
        wait > 0 && wait <= LS_TIME_MAX ? block->start_ns[i] - (gint64) (wait - 1) : LS_NO_TIME,
    .label = block->label[i],
    .is_unfinished = (block->flags[i] & LS_EVENT_INCOMPLETE) != 0,
  };
  enqueue (self, number);
  return TRUE;
}

void
ls_job_iter_free (LsJobIter *self)
{
  g_array_unref (self->cursors);
  ls_heap_clear (&self->heads);
  g_free (self);
}
