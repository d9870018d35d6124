#include "model/builder/excerpt.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/error.h"
#include "model/base/heap.h"
#include "model/base/varint.h"
#include "model/builder/excerpt-links.h"
#include "model/builder/merge.h"
#include "model/builder/nester.h"

#define MAX_QUEUED_BLOCKS 16

typedef struct
{
  const LsCapture *from;
  LsRange range;
  LsKeepFunc keep;
  gpointer data;
  LsRowContext context;
  LsNester *nester;
  GArray *renamings;
  GArray *used_args;    /* a bit for each number */
  gint64 busy_until_ns; /* of the lane being written */
} Excerpt;

/* Reads what is kept of one row. */
typedef struct
{
  const LsRow *row;
  guint32 next_block;
  LsEvent *events;
  guint8 *keeps;
  guint index;
  guint last;
  LsRenaming *renaming;
  LsRowWriter *writer; /* NULL until it has an event, and for what the nester takes */
} Cursor;

static gboolean
read_block (Excerpt *self, Cursor *cursor)
{
  const LsRow *row = cursor->row;
  g_autoptr (LsBlock) block = NULL;

  g_clear_pointer (&cursor->events, g_free);
  g_clear_pointer (&cursor->keeps, g_free);
  cursor->index = cursor->last = 0;
  if (cursor->next_block == ls_row_count_nodes (row, 0)
      || row->nodes[cursor->next_block].extent.start_ns >= self->range.end_ns)
    return FALSE;
  block = ls_row_acquire_block (row, cursor->next_block++);
  if (block == NULL)
    return TRUE;
  ls_block_find_range (block, self->range, &cursor->index, &cursor->last);
  /* A frame belongs to the range that it starts in. */
  if (row->role == LS_ROW_FRAMES)
    cursor->index = MIN (ls_block_count_started (block, self->range.start_ns), cursor->last);
  cursor->events = ls_block_dup_events (block);
  cursor->keeps = memset (g_malloc (block->count), 1, block->count);
  if (self->keep != NULL)
    self->keep (self->data, row, block, cursor->index, cursor->last, cursor->keeps);
  return TRUE;
}

/* Puts the cursor's next event, if any, among the heads: a parent comes before its children. */
static void
enqueue (Excerpt *self, Cursor *cursor, guint number, LsHeap *heads)
{
  while (cursor->index >= cursor->last || !cursor->keeps[cursor->index])
    if (++cursor->index >= cursor->last && !read_block (self, cursor))
      return;
  ls_heap_push (heads, (LsHeapEntry){ cursor->events[cursor->index].start_ns,
                                      -cursor->events[cursor->index].end_ns, number });
}

static void
use_args (Excerpt *self, guint32 args)
{
  if (args / 8 >= self->used_args->len)
    g_array_set_size (self->used_args, args / 8 + 1);
  g_array_index (self->used_args, guint8, args / 8) |= 1 << args % 8;
}

static void
measure (Excerpt *self, LsLane *lane, LsRowRole role, const LsEvent *event)
{
  if ((ls_row_role_is_work (role) || role == LS_ROW_CORE) && event->end_ns > self->busy_until_ns)
    {
      lane->busy_ns += event->end_ns - MAX (event->start_ns, self->busy_until_ns);
      self->busy_until_ns = event->end_ns;
    }
  if (role == LS_ROW_VALUES && !(event->flags & LS_EVENT_INCOMPLETE))
    {
      lane->minimum = fmin (lane->minimum, ls_double_of_bits (event->value));
      lane->maximum = fmax (lane->maximum, ls_double_of_bits (event->value));
    }
}

static LsEventId
write_event (Excerpt *self, Cursor *cursor, LsLane *lane, LsEvent event)
{
  const LsRow *row = cursor->row;
  gboolean overlaps;

  event.start_ns = MAX (event.start_ns, self->range.start_ns) - self->range.start_ns;
  event.end_ns = MIN (event.end_ns, self->range.end_ns) - self->range.start_ns;
  use_args (self, event.args);
  use_args (self, event.end_args);
  measure (self, lane, row->role, &event);
  if (row->role == LS_ROW_NESTED || row->role == LS_ROW_OVERLAPPING)
    {
      event.parent_label = 0;
      event.flags &= ~(LS_EVENT_RECURSIVE | LS_EVENT_OUTERMOST_CALL);
      return ls_nester_add (self->nester, &event, &overlaps);
    }
  if (cursor->writer == NULL)
    cursor->writer = ls_row_writer_new (&self->context, row->role, 0);
  return ls_row_writer_add (cursor->writer, &event);
}

static void
copy_event (Excerpt *self, Cursor *cursor, LsLane *lane)
{
  LsEventId old_id =
      ls_event_id (cursor->row, (cursor->next_block - 1) * LS_BLOCK_EVENTS + cursor->index);
  LsEventId new_id = write_event (self, cursor, lane, cursor->events[cursor->index++]);

  while (cursor->renaming->old_id < old_id)
    cursor->renaming++;
  if (cursor->renaming->old_id == old_id)
    cursor->renaming->new_id = new_id;
}

/* States, samples and queues are drawn above the nested slices, and the other roles below. */
static void
finish_rows (GArray *cursors, LsLane *lane, gboolean is_above)
{
  guint32 depths[LS_N_ROW_ROLES] = { 0 };

  for (guint i = 0; i < cursors->len; i++)
    {
      const Cursor *cursor = &g_array_index (cursors, Cursor, i);

      if (cursor->writer == NULL || (cursor->row->role >= LS_ROW_VALUES) != is_above)
        continue;
      ls_row_writer_finish (cursor->writer, lane);
      ((LsRow *) g_ptr_array_index (lane->rows, lane->rows->len - 1))->depth =
          depths[cursor->row->role]++;
    }
}

static void
add_cursors (Excerpt *self, const LsLane *old, GArray *cursors, LsHeap *heads)
{
  for (guint i = 0; old != NULL && i < old->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (old, i);
      Cursor cursor = { row, ls_row_find_block (row, self->range.start_ns),
                        .renaming = ls_renamings_find (self->renamings, ls_event_id (row, 0)) };

      enqueue (self, &cursor, cursors->len, heads);
      g_array_append_val (cursors, cursor);
    }
}

/* Together with its API lane, if it has one. */
static void
copy_lane (Excerpt *self, const LsLane *old)
{
  const LsLane *old_api = ls_capture_get_api_lane (self->from, old);
  LsLane *lane = g_ptr_array_index (self->context.capture->lanes, old->index);
  LsLane *api_lane =
      old_api ? g_ptr_array_index (self->context.capture->lanes, old_api->index) : lane;
  g_autoptr (GArray) cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  g_auto (LsHeap) heads = { 0 };

  lane->busy_ns = self->busy_until_ns = 0;
  if (lane->kind == LS_LANE_COUNTER)
    lane->minimum = lane->maximum = NAN;
  add_cursors (self, old, cursors, &heads);
  add_cursors (self, old_api, cursors, &heads);
  while (heads.length > 0)
    {
      guint number = (guint) ls_heap_pop (&heads).item;

      copy_event (self, &g_array_index (cursors, Cursor, number), lane);
      enqueue (self, &g_array_index (cursors, Cursor, number), number, &heads);
    }
  finish_rows (cursors, lane, TRUE);
  ls_nester_finish (self->nester, lane, api_lane);
  finish_rows (cursors, lane, FALSE);
  if (api_lane != lane && api_lane->rows->len > 0)
    api_lane->busy_ns = (gint64) ls_row_get_root (ls_lane_get_row (api_lane, 0))->busy_ns;
}

/* Entries keep their numbers, so those that no event uses stay as empty ones. */
static void
copy_args (Excerpt *self)
{
  for (guint i = 0; i < self->from->args_pages->len; i++)
    {
      LsArgsPage page = g_array_index (self->from->args_pages, LsArgsPage, i);
      gsize size = 0;
      g_autofree char *text = ls_capture_read_args_page (self->from, &page, &size);
      g_autoptr (GString) kept = g_string_new (NULL);
      guint32 args = page.first;

      for (gsize at = 0; at < size; at += strlen (text + at) + 1, args++)
        {
          if (args / 8 < self->used_args->len
              && g_array_index (self->used_args, guint8, args / 8) >> args % 8 & 1)
            g_string_append (kept, text + at);
          g_string_append_c (kept, '\0');
        }
      page.chunk =
          text ? ls_chunk_write (self->context.chunks, kept->str, kept->len, 0) : (LsChunk){ 0 };
      g_array_append_val (self->context.capture->args_pages, page);
    }
}

static gboolean
is_empty (const LsCapture *capture, const LsLane *lane)
{
  const LsLane *api_lane = ls_capture_get_api_lane (capture, lane);

  return lane->rows->len == 0 && (api_lane == NULL || api_lane->rows->len == 0);
}

static void
drop_empty_lanes (LsCapture *capture)
{
  g_autofree gboolean *is_used = g_new0 (gboolean, capture->groups->len);

  for (guint i = capture->lanes->len; i-- > 0;)
    if (is_empty (capture, ls_capture_get_lane (capture, i)))
      g_ptr_array_remove_index (capture->lanes, i);
    else
      is_used[ls_capture_get_lane (capture, i)->group->index] = TRUE;
  for (guint i = capture->groups->len; i-- > 0;)
    if (!is_used[i])
      g_ptr_array_remove_index (capture->groups, i);
  for (guint i = 0; i < capture->groups->len; i++)
    ((LsGroup *) g_ptr_array_index (capture->groups, i))->index = i;
  ls_capture_order_lanes (capture);
}

static void
copy_content (Excerpt *self, LsCapture *capture)
{
  g_autoptr (LsChunkWriter) chunks = ls_chunk_writer_new (capture->backing);
  g_autoptr (GArray) renamings = self->renamings = ls_renamings_new (self->from);
  g_autoptr (GArray) used_args = self->used_args = g_array_new (FALSE, TRUE, 1);

  self->context = (LsRowContext){ capture, chunks, ls_worker_new (MAX_QUEUED_BLOCKS) };
  ls_totals_init (&self->context.totals, capture->labels->len);
  self->nester = ls_nester_new (&self->context);
  for (guint i = 0; i < self->from->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->from, i);

      copy_lane (self, lane);
      i += ls_capture_get_api_lane (self->from, lane) != NULL;
    }
  ls_nester_free (self->nester);
  ls_worker_free (self->context.worker);
  ls_totals_clear (&self->context.totals);
  copy_args (self);
  ls_renamings_write_links (renamings, self->from, &self->context);
}

LsCapture *
ls_capture_new_excerpt (const LsCapture *from, LsRange range, LsKeepFunc keep, gpointer data,
                        GError **error)
{
  g_autoptr (LsCapture) capture = ls_capture_new_like (from);

  capture->origin_ns = (gint64) ((guint64) from->origin_ns + (guint64) range.start_ns);
  capture->duration_ns = ls_range_overlap (range, 0, from->duration_ns);
  ls_capture_shift_clocks (capture, range.start_ns);
  copy_content (&(Excerpt){ from, range, keep, data }, capture);
  drop_empty_lanes (capture);
  if (capture->rows->len == 0)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_EMPTY,
                         _ ("No event is left to save. Widen the range or the filter."));
  return capture->rows->len > 0 && ls_backing_check (capture->backing, error)
             ? g_steal_pointer (&capture)
             : NULL;
}
