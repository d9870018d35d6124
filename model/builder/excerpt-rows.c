/* The second pass. A lane is copied together with its API lane, and their rows in order of time. */
#include <math.h>

#include "model/base/heap.h"
#include "model/base/varint.h"
#include "model/builder/excerpt-private.h"
#include "model/builder/nester.h"

/* Reads what is kept of one row. */
typedef struct
{
  LsRowScan scan;
  LsEvent *events;
  guint index;
  LsRenaming *renaming;
  gboolean has_callouts;
  LsRowWriter *writer; /* NULL until it has an event, and for what the nester takes */
} Cursor;

typedef struct
{
  LsExcerpt *excerpt;
  LsRowContext context;
  LsNester *nester;

  /* Of the lane being written. */
  LsLane *lane;
  gboolean nests_anew;
  gint64 busy_until_ns;
  gint64 running_ns; /* negative unless it has states */
  GArray *cursors;
  LsHeap heads;
} Copy;

/* Puts the cursor's next event, if any, among the heads: a parent comes before its children. */
static void
enqueue (Copy *self, guint number)
{
  Cursor *cursor = &g_array_index (self->cursors, Cursor, number);

  while (cursor->index >= cursor->scan.last || !ls_row_scan_matches (&cursor->scan, cursor->index))
    if (++cursor->index >= cursor->scan.last)
      {
        g_clear_pointer (&cursor->events, g_free);
        if (!ls_excerpt_scan_next (self->excerpt, &cursor->scan))
          return;
        cursor->events = ls_block_dup_events (cursor->scan.block);
        cursor->index = cursor->scan.first;
      }
  ls_heap_push (&self->heads, (LsHeapEntry){ cursor->events[cursor->index].start_ns,
                                             -cursor->events[cursor->index].end_ns, number });
}

static void
measure (Copy *self, LsRowRole role, const LsEvent *event)
{
  LsLane *lane = self->lane;

  if ((ls_row_role_is_work (role) || role == LS_ROW_CORE) && event->end_ns > self->busy_until_ns)
    {
      lane->busy_ns += event->end_ns - MAX (event->start_ns, self->busy_until_ns);
      self->busy_until_ns = event->end_ns;
    }
  if (role == LS_ROW_STATES)
    self->running_ns =
        MAX (self->running_ns, 0)
        + (g_str_equal (ls_capture_get_name (self->context.capture, event->label), "running")
               ? event->end_ns - event->start_ns
               : 0);
  if (role == LS_ROW_VALUES && !(event->flags & LS_EVENT_INCOMPLETE))
    {
      lane->minimum = fmin (lane->minimum, ls_double_of_bits (event->value));
      lane->maximum = fmax (lane->maximum, ls_double_of_bits (event->value));
    }
}

static LsEvent
translate (const LsExcerpt *excerpt, const LsRow *row, LsEventId id, LsEvent event)
{
  LsRange range = excerpt->scope->range;
  guint8 cuts = (event.start_ns < range.start_ns ? LS_EVENT_STARTS_EARLIER : 0)
                | (event.end_ns > range.end_ns ? LS_EVENT_ENDS_LATER : 0);
  const LsJobLatency *latency = row->role == LS_ROW_JOBS && event.value == 0
                                    ? ls_id_table_find (excerpt->latencies, 0, id)
                                    : NULL;

  if (latency != NULL)
    event.value = (guint64) latency->latency_ns + 1;
  if (cuts != 0 && !(event.flags & LS_EVENT_CUT) && ls_row_role_has_slices (row->role)
      && row->role != LS_ROW_JOBS)
    event.value = (guint64) (event.end_ns - event.start_ns);
  event.flags |= cuts;
  event.start_ns = MAX (event.start_ns, range.start_ns) - range.start_ns;
  event.end_ns = MIN (event.end_ns, range.end_ns) - range.start_ns;
  event.label = ls_renumbering_get (&excerpt->labels, event.label);
  event.parent_label = ls_renumbering_get (&excerpt->labels, event.parent_label);
  event.args = ls_renumbering_get (&excerpt->args, event.args);
  event.end_args = ls_renumbering_get (&excerpt->args, event.end_args);
  event.stack = ls_renumbering_get (&excerpt->stacks, event.stack);
  return event;
}

static gboolean
is_nested (const LsRow *row)
{
  return row->role == LS_ROW_NESTED || row->role == LS_ROW_OVERLAPPING;
}

static LsEventId
write_event (Copy *self, Cursor *cursor, LsEvent event)
{
  const LsRow *row = cursor->scan.row;
  gboolean overlaps;

  measure (self, row->role, &event);
  if (self->nests_anew && is_nested (row))
    {
      event.parent_label = 0;
      event.flags &= ~(LS_EVENT_RECURSIVE | LS_EVENT_OUTERMOST_CALL);
      return ls_nester_add (self->nester, &event, &overlaps);
    }
  if (cursor->writer == NULL)
    cursor->writer = ls_row_writer_new (&self->context, row->role, row->depth);
  return ls_row_writer_add (cursor->writer, &event);
}

static void
copy_event (Copy *self, Cursor *cursor)
{
  const LsExcerpt *excerpt = self->excerpt;
  const LsEvent *old = &cursor->events[cursor->index];
  LsEventId old_id = ls_row_scan_get_id (&cursor->scan, cursor->index++);
  LsEventId new_id =
      write_event (self, cursor, translate (excerpt, cursor->scan.row, old_id, *old));

  while (cursor->renaming->old_id < old_id)
    cursor->renaming++;
  if (cursor->renaming->old_id == old_id)
    cursor->renaming->new_id = new_id;
  for (guint i = 0; cursor->has_callouts && i < excerpt->callouts->len; i++)
    {
      const LsNote *note = excerpt->callouts->pdata[i];

      if (note->span.start_ns == old->start_ns && note->span.end_ns == old->end_ns
          && note->row == cursor->scan.row->id)
        excerpt->callout_rows[i] = ls_event_id_get_row (new_id) + 1;
    }
}

static void
add_cursors (Copy *self, const LsLane *old)
{
  for (guint i = 0; old != NULL && i < old->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (old, i);
      Cursor cursor = { ls_row_scan_start (self->excerpt->scope, row),
                        .renaming =
                            ls_link_copy_find (&self->excerpt->links, ls_event_id (row, 0)) };

      for (guint j = 0; j < self->excerpt->callouts->len; j++)
        cursor.has_callouts |= ((const LsNote *) self->excerpt->callouts->pdata[j])->row == row->id;
      self->nests_anew |= is_nested (row) && cursor.scan.extent != LS_MATCH_ALL;
      g_array_append_val (self->cursors, cursor);
      enqueue (self, self->cursors->len - 1);
    }
}

static LsLane *
get_new_lane (const Copy *self, const LsLane *old)
{
  return old != NULL && ls_renumbering_has (&self->excerpt->lanes, old->index) ? g_ptr_array_index (
             self->context.capture->lanes, ls_renumbering_get (&self->excerpt->lanes, old->index))
                                                                               : self->lane;
}

/* States, samples and queues are drawn above the nested slices, and the other roles below. */
static void
finish_rows (Copy *self, gboolean is_above, guint32 *depths)
{
  for (guint i = 0; i < self->cursors->len; i++)
    {
      const Cursor *cursor = &g_array_index (self->cursors, Cursor, i);
      const LsRow *old = cursor->scan.row;
      LsLane *lane = get_new_lane (self, old->lane);

      if (cursor->writer == NULL || (old->role >= LS_ROW_VALUES) != is_above)
        continue;
      ls_row_writer_finish (cursor->writer, lane);
      if (!is_nested (old) && old->role != LS_ROW_QUEUED)
        ((LsRow *) lane->rows->pdata[lane->rows->len - 1])->depth = depths[old->role]++;
    }
}

static void
add_early_calls (Copy *self, const LsRow *row, LsRowWriter **writer, guint32 depth)
{
  LsExcerpt *excerpt = self->excerpt;
  const GArray *calls = excerpt->early_calls;

  for (LsRenaming *end = ls_link_copy_find (&excerpt->links, ls_event_id (row, 0));
       calls->len > 0 && ls_event_id_get_row (end->old_id) == row->id; end++)
    {
      LsEvent call;

      if (end->new_id != LS_NO_EVENT || end != ls_link_copy_find (&excerpt->links, end->old_id)
          || bsearch (&end->old_id, calls->data, calls->len, sizeof (LsEventId),
                      ls_compare_event_ids)
                 == NULL
          || !ls_capture_get_event (excerpt->from, end->old_id, &call))
        continue;
      if (*writer == NULL)
        *writer = ls_row_writer_new (&self->context, LS_ROW_INSTANTS, depth);
      end->new_id = ls_row_writer_add (
          *writer, &(LsEvent){ .label = ls_renumbering_get (&excerpt->labels, call.label),
                               .flags = LS_EVENT_STARTS_EARLIER });
    }
}

static void
finish_lane (Copy *self, LsLane *api_lane)
{
  guint32 depths[LS_N_ROW_ROLES] = { 0 };
  LsRowWriter *early_calls = NULL;

  finish_rows (self, TRUE, depths);
  ls_nester_finish (self->nester, self->lane, api_lane);
  finish_rows (self, FALSE, depths);
  for (guint i = 0; i < self->cursors->len; i++)
    add_early_calls (self, g_array_index (self->cursors, Cursor, i).scan.row, &early_calls,
                     depths[LS_ROW_INSTANTS]);
  if (early_calls != NULL)
    ls_row_writer_finish (early_calls, self->lane);
  if (self->running_ns >= 0)
    self->lane->busy_ns = self->running_ns;
  if (api_lane != self->lane && api_lane->rows->len > 0)
    api_lane->busy_ns = (gint64) ls_row_get_root (ls_lane_get_row (api_lane, 0))->busy_ns;
}

static void
copy_lane (Copy *self, const LsLane *old)
{
  const LsLane *old_api = ls_capture_get_api_lane (self->excerpt->from, old);

  self->lane = get_new_lane (self, old);
  self->nests_anew = self->excerpt->options->nests_anew;
  self->busy_until_ns = 0;
  self->running_ns = -1;
  add_cursors (self, old);
  add_cursors (self, old_api);
  while (self->heads.length > 0)
    {
      guint number = (guint) ls_heap_pop (&self->heads).item;

      copy_event (self, &g_array_index (self->cursors, Cursor, number));
      enqueue (self, number);
    }
  finish_lane (self, get_new_lane (self, old_api));
  g_array_set_size (self->cursors, 0);
}

static void
clear_cursor (gpointer cursor)
{
  ls_row_scan_clear (&((Cursor *) cursor)->scan);
}

void
ls_excerpt_copy_rows (LsExcerpt *excerpt, LsChunkWriter *chunks)
{
  g_autoptr (GArray) cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  Copy copy = { excerpt,

                .cursors = cursors };

  g_array_set_clear_func (cursors, clear_cursor);
  ls_row_context_init (&copy.context, excerpt->capture, chunks);
  copy.nester = ls_nester_new (&copy.context);
  for (guint64 index = 0; ls_renumbering_seek (&excerpt->lanes, &index); index++)
    {
      const LsLane *lane = ls_capture_get_lane (excerpt->from, (guint) index);

      copy_lane (&copy, lane);
      index += ls_capture_get_api_lane (excerpt->from, lane) != NULL;
    }
  ls_nester_free (copy.nester);
  ls_row_context_clear (&copy.context);
  ls_heap_clear (&copy.heads);
}
