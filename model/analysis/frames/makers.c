/* Finds the thread and the GPU queues that make the frames of a stream. */
#include "model/analysis/frames/measures.h"

#define ANDROID_RENDERER "RenderThread"

typedef struct
{
  const LsCapture *capture;
  const LsGroup *program;
  gboolean has_links;
  gboolean is_own;
} Owners;

/* Among the first events of each row, which is enough to tell who presents. */
static guint
count_presents (const LsLane *lane)
{
  guint count = 0;

  for (guint index = 0; index < lane->rows->len; index++)
    {
      const LsRow *row = ls_lane_get_row (lane, index);
      g_autoptr (LsBlock) block = row->role == LS_ROW_INSTANTS || lane->kind == LS_LANE_API
                                      ? ls_row_acquire_block (row, 0)
                                      : NULL;

      for (guint i = 0; block != NULL && i < block->count; i++)
        {
          const char *name = ls_capture_get_name (row->capture, block->label[i]);

          count += g_str_equal (name, "Present") || g_str_equal (name, "Flip")
                   || ls_call_kind_of_name (name) == LS_CALL_PRESENT;
        }
    }
  return count;
}

static void
find_threads (LsFrameMakers *self, const LsCapture *capture, const LsFrameStream *stream)
{
  const LsGroup *program = stream->lane->group;
  guint most = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      const LsLane *calls;
      guint count;

      if (lane->group != program || lane->kind != LS_LANE_THREAD)
        continue;
      if (stream->is_on_demand)
        {
          if (lane->id != NULL && g_strcmp0 (lane->id, program->id) == 0)
            self->thread = lane;
          else if (self->renderer == NULL && g_strcmp0 (lane->name, ANDROID_RENDERER) == 0)
            self->renderer = lane;
          continue;
        }
      calls = ls_capture_get_api_lane (capture, lane);
      count = count_presents (lane) + (calls ? count_presents (calls) : 0);
      if (count > most)
        {
          most = count;
          self->thread = lane;
        }
    }
}

static void
note_owner (const LsLink *link, gpointer data)
{
  Owners *owners = data;

  if (link->kind != LS_LINK_SUBMISSION || !ls_capture_has_event (owners->capture, link->other))
    return;
  owners->has_links = TRUE;
  owners->is_own |=
      ls_capture_get_row (owners->capture, ls_event_id_get_row (link->other))->lane->group
      == owners->program;
}

/* By the submitters of its first, middle and last jobs. Jobs that nobody is known to have submitted
 * are the program's only if it is alone. */
static gboolean
is_own_queue (const LsCapture *capture, const LsLane *queue, const LsGroup *program,
              gboolean is_alone)
{
  Owners owners = { capture, program };
  gboolean has_jobs = FALSE;

  for (guint index = 0; index < queue->rows->len && !owners.is_own; index++)
    {
      const LsRow *row = ls_lane_get_row (queue, index);
      guint32 count = MIN (row->n_events, LS_BLOCK_EVENTS);

      has_jobs |= row->role == LS_ROW_JOBS;
      for (guint part = 0; row->role == LS_ROW_JOBS && part <= 2 && !owners.is_own; part++)
        {
          guint32 first = (row->n_events - count) / 2 * part;

          ls_capture_foreach_link (capture, LS_LINKS_INCOMING, ls_event_id (row, first),
                                   ls_event_id (row, first + count - 1), note_owner, &owners);
        }
    }
  return owners.is_own || (has_jobs && is_alone && !owners.has_links);
}

static gboolean
is_only_program (const LsCapture *capture, const LsGroup *program)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (lane->kind == LS_LANE_THREAD && lane->group != program && lane->busy_ns > 0)
        return FALSE;
    }
  return TRUE;
}

/* Those of one device, since two that take turns would look like one that is full. */
static void
find_queues (LsFrameMakers *self, const LsCapture *capture, const LsGroup *program)
{
  gboolean is_alone = is_only_program (capture, program);
  const LsLane *busiest = NULL;
  guint n_kept = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (lane->kind != LS_LANE_GPU
          || (lane->group != program && !is_own_queue (capture, lane, program, is_alone)))
        continue;
      g_ptr_array_add (self->queues, (gpointer) lane);
      if (busiest == NULL || lane->busy_ns > busiest->busy_ns)
        busiest = lane;
    }
  for (guint i = 0; busiest != NULL && i < self->queues->len; i++)
    if (((const LsLane *) self->queues->pdata[i])->group == busiest->group)
      self->queues->pdata[n_kept++] = self->queues->pdata[i];
  g_ptr_array_set_size (self->queues, (int) n_kept);
}

LsFrameMakers
ls_frame_makers_find (const LsCapture *capture, const LsFrameStream *stream)
{
  LsFrameMakers makers = { .queues = g_ptr_array_new () };

  makers.is_log = stream->source == LS_FRAMES_OF_LANE && ls_frame_lane_is_log (stream->lane);
  if (makers.is_log || stream->source == LS_FRAMES_OF_VSYNCS)
    return makers;
  if (stream->source == LS_FRAMES_OF_LANE)
    find_threads (&makers, capture, stream);
  else if (stream->lane->kind == LS_LANE_THREAD)
    makers.thread = stream->lane;
  find_queues (&makers, capture, stream->lane->group);
  return makers;
}

void
ls_frame_makers_clear (LsFrameMakers *self)
{
  g_clear_pointer (&self->queues, g_ptr_array_unref);
}
