#include "model/analysis/gpu/jobs.h"

#define NO_SUBMITTER G_MAXUINT64

typedef struct
{
  LsRowScan scan;
  guint index;           /* in its block */
  LsEventId *submitters; /* of the block's jobs, once they are asked for */
} Cursor;

struct _LsJobIter
{
  LsScope scope;
  GCancellable *cancellable;
  GArray *cursors;
  LsHeap heads;
  Cursor *latest; /* moves on only when the next job is asked for */
  LsBlock *calls; /* of the latest submitter */
  LsEventId first_call;
};

static void
clear_cursor (gpointer cursor)
{
  ls_row_scan_clear (&((Cursor *) cursor)->scan);
  g_free (((Cursor *) cursor)->submitters);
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
      g_clear_pointer (&cursor->submitters, g_free);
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
  Cursor *cursor = g_steal_pointer (&self->latest);
  const LsBlock *block;
  guint64 wait;
  guint i;

  if (cursor != NULL)
    {
      cursor->index++;
      enqueue (self, (guint) (cursor - &g_array_index (self->cursors, Cursor, 0)));
    }
  if (self->heads.length == 0)
    return FALSE;
  cursor = self->latest = &g_array_index (self->cursors, Cursor, ls_heap_pop (&self->heads).item);
  block = cursor->scan.block;
  i = cursor->index;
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
  return TRUE;
}

static void
note_submitter (const LsLink *link, gpointer submitters)
{
  if (link->kind == LS_LINK_SUBMISSION)
    ((LsEventId *) submitters)[ls_event_id_get_index (link->own) % LS_BLOCK_EVENTS] = link->other;
}

static LsEventId
find_submitter (LsJobIter *self)
{
  Cursor *cursor = self->latest;
  const LsRowScan *scan = &cursor->scan;

  if (cursor->submitters == NULL)
    {
      cursor->submitters = g_new (LsEventId, scan->last);
      for (guint i = 0; i < scan->last; i++)
        cursor->submitters[i] = NO_SUBMITTER;
      ls_capture_foreach_link (
          self->scope.capture, LS_LINKS_INCOMING, ls_row_scan_get_id (scan, scan->first),
          ls_row_scan_get_id (scan, scan->last - 1), note_submitter, cursor->submitters);
    }
  return cursor->submitters[cursor->index];
}

const LsLane *
ls_job_iter_get_thread (LsJobIter *self)
{
  LsEventId id = find_submitter (self);
  const LsLane *lane;

  if (id == NO_SUBMITTER)
    return NULL;
  lane = ls_capture_get_row (self->scope.capture, ls_event_id_get_row (id))->lane;
  if (lane->kind == LS_LANE_API && lane->index > 0)
    lane = ls_capture_get_lane (self->scope.capture, lane->index - 1);
  return lane->kind == LS_LANE_THREAD ? lane : NULL;
}

gboolean
ls_job_iter_get_submitter (LsJobIter *self, LsSubmitter *submitter)
{
  const LsLane *thread = ls_job_iter_get_thread (self);
  LsEventId id = find_submitter (self);
  guint i = ls_event_id_get_index (id) % LS_BLOCK_EVENTS;

  if (thread == NULL)
    return FALSE;
  if (self->calls == NULL || self->first_call != id - i)
    {
      g_clear_pointer (&self->calls, ls_block_release);
      self->calls =
          ls_row_acquire_block (ls_capture_get_row (self->scope.capture, ls_event_id_get_row (id)),
                                ls_event_id_get_index (id) / LS_BLOCK_EVENTS);
      self->first_call = id - i;
    }
  if (self->calls == NULL || i >= self->calls->count)
    return FALSE;
  *submitter = (LsSubmitter){
    thread, id, { self->calls->start_ns[i], self->calls->end_ns[i] }, self->calls->label[i]
  };
  return TRUE;
}

void
ls_job_iter_free (LsJobIter *self)
{
  g_array_unref (self->cursors);
  ls_heap_clear (&self->heads);
  g_clear_pointer (&self->calls, ls_block_release);
  g_free (self);
}
