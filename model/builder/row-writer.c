#include "model/builder/row-writer.h"

#include <string.h>

#include "model/store/summary.h"

/* Up to here, reading the events is as quick as reading anything derived from them. */
#define FEW_EVENTS ((gsize) 2 * LS_SUMMARY_CELLS)
/* With more labels, totals take much of the file and are hardly quicker to read than the events. */
#define MIN_EVENTS_PER_TOTAL 8

typedef struct
{
  GArray *nodes; /* finished */

  /* The node in the making, as far as its children have come. */
  LsNode open;
  guint n_children;
  guint32 n_events;
  GArray *summaries;
  GPtrArray *totals; /* of each child; NULL if one had too many to carry up */
} Level;

struct _LsRowWriter
{
  LsRowContext *context;
  LsRow *row;
  guint32 n_events;
  LsEvent *pending;
  guint n_pending;
  guint capacity;
  Level *levels[LS_ROW_MAX_LEVELS + 1];
};

/* What one core needs to encode a block. */
struct _LsRowSeat
{
  LsChunkWriter *chunks;
  LsTotals totals;
};

void
ls_row_context_init (LsRowContext *self, LsCapture *capture, LsChunkWriter *chunks)
{
  *self = (LsRowContext){ capture, chunks, ls_crew_new (),
                          .spare_blocks = g_async_queue_new_full (g_free) };
  ls_totals_init (&self->totals, capture->labels->len);
}

void
ls_row_context_clear (LsRowContext *self)
{
  ls_crew_free (self->crew);
  g_async_queue_unref (self->spare_blocks);
  ls_totals_clear (&self->totals);
  for (guint i = 0; i < LS_CREW_MAX_SEATS; i++)
    if (self->seats[i] != NULL)
      {
        ls_chunk_writer_free (self->seats[i]->chunks);
        ls_totals_clear (&self->seats[i]->totals);
        g_free (self->seats[i]);
      }
}

LsRowWriter *
ls_row_writer_new (LsRowContext *context, LsRowRole role, guint32 depth)
{
  LsRowWriter *self = g_new0 (LsRowWriter, 1);

  self->context = context;
  self->row = g_new (LsRow, 1);
  *self->row = (LsRow){
    .capture = context->capture, .id = context->capture->rows->len, .role = role, .depth = depth
  };
  g_ptr_array_add (context->capture->rows, self->row);
  return self;
}

static Level *
get_level (LsRowWriter *self, guint number)
{
  if (self->levels[number] == NULL)
    {
      self->levels[number] = g_new0 (Level, 1);
      self->levels[number]->nodes = g_array_new (FALSE, FALSE, sizeof (LsNode));
      self->levels[number]->summaries = g_array_new (FALSE, FALSE, sizeof (LsEvent));
    }
  return self->levels[number];
}

static void
free_level (Level *level)
{
  g_array_unref (level->nodes);
  g_array_unref (level->summaries);
  g_clear_pointer (&level->totals, g_ptr_array_unref);
  g_free (level);
}

/* A node with what its parent needs of it. */
typedef struct
{
  LsNode node;
  guint32 n_events;
  GArray *summary;
  GArray *totals; /* NULL if it has none to carry up */
} Child;

/* @content is the node's events, or the summaries of its children. @totals may be NULL. */
static void
derive (Child *child, LsRowRole role, const LsEvent *content, gsize count, const LsTotals *totals,
        LsChunkWriter *chunks)
{
  child->summary =
      g_array_sized_new (FALSE, FALSE, sizeof (LsEvent), (guint) MIN (count, FEW_EVENTS));
  (role == LS_ROW_VALUES ? ls_summarize_values : ls_summarize_spans) (content, count,
                                                                      child->summary);
  if (totals != NULL && totals->count <= LS_TOTALS_MAX_ENTRIES)
    child->totals = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (LsTotal)),
                                         totals->entries, (guint) totals->count);
  if (child->n_events <= FEW_EVENTS)
    return;
  child->node.summary = ls_block_write (
      chunks, (const LsEvent *) (gconstpointer) child->summary->data, child->summary->len);
  if (child->totals != NULL && totals->count <= child->n_events / MIN_EVENTS_PER_TOTAL)
    child->node.totals = ls_totals_write (totals, chunks);
}

/* Takes over what @child holds. */
static void
adopt (LsRowWriter *self, guint level, Child *child)
{
  Level *parent = get_level (self, level + 1);
  g_autoptr (GArray) summary = child->summary;
  g_autoptr (GArray) totals = child->totals;

  g_array_append_val (get_level (self, level)->nodes, child->node);
  if (parent->n_children++ == 0)
    {
      parent->open = (LsNode){ .extent = child->node.extent };
      parent->n_events = 0;
      parent->totals = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
    }
  parent->open.extent.end_ns = child->node.extent.end_ns;
  parent->open.busy_ns += child->node.busy_ns;
  parent->open.n_incomplete += child->node.n_incomplete;
  parent->n_events += child->n_events;
  g_array_append_vals (parent->summaries, summary->data, summary->len);
  if (totals == NULL)
    g_clear_pointer (&parent->totals, g_ptr_array_unref);
  else if (parent->totals != NULL)
    g_ptr_array_add (parent->totals, g_steal_pointer (&totals));
}

static void
close_level (LsRowWriter *self, guint number)
{
  Level *level = self->levels[number];
  LsTotals *totals = level->totals ? &self->context->totals : NULL;
  Child child = { level->open, level->n_events };

  ls_totals_reset (&self->context->totals);
  for (guint i = 0; totals != NULL && i < level->totals->len; i++)
    {
      const GArray *part = level->totals->pdata[i];

      for (guint entry = 0; entry < part->len; entry++)
        ls_totals_add (totals, &g_array_index (part, LsTotal, entry));
    }
  derive (&child, self->row->role, &g_array_index (level->summaries, LsEvent, 0),
          level->summaries->len, totals, self->context->chunks);
  adopt (self, number, &child);
  level->n_children = 0;
  g_array_set_size (level->summaries, 0);
  g_clear_pointer (&level->totals, g_ptr_array_unref);
}

static Child
encode_block (LsRowRole role, const LsEvent *events, guint count, LsTotals *scratch,
              LsChunkWriter *chunks)
{
  LsTotals *totals = ls_row_role_is_work (role) ? scratch : NULL;
  Child child = { { .extent = { events[0].start_ns, events[count - 1].end_ns } }, count };

  ls_totals_reset (scratch);
  for (const LsEvent *event = events; event < events + count; event++)
    {
      child.node.busy_ns += (guint64) (event->end_ns - event->start_ns);
      child.node.n_incomplete += (event->flags & LS_EVENT_INCOMPLETE) != 0;
      if (totals != NULL)
        ls_totals_add_slice (totals, event->label, event->parent_label, event->flags,
                             event->end_ns - event->start_ns);
    }
  child.node.events = ls_block_write (chunks, events, count);
  derive (&child, role, events, count, totals, chunks);
  return child;
}

static void
add_block (LsRowWriter *self, Child *child)
{
  adopt (self, 0, child);
  for (guint number = 1; self->levels[number]->n_children == LS_ROW_FANOUT; number++)
    close_level (self, number);
}

/* A full block on its way through the crew. */
typedef struct
{
  LsEvent *events;
  Child child;
  GBytes *chunks; /* which those of @child count from */
} Task;

static void
encode_full_block (gpointer writer, gpointer data, guint seat_index)
{
  const LsRowWriter *self = writer;
  LsRowSeat **seat = &self->context->seats[seat_index];
  Task *task = data;

  if (*seat == NULL)
    {
      *seat = g_memdup2 (&(LsRowSeat){ ls_chunk_writer_new (NULL) }, sizeof **seat);
      ls_totals_init (&(*seat)->totals, self->context->capture->labels->len);
    }
  task->child = encode_block (self->row->role, task->events, LS_BLOCK_EVENTS, &(*seat)->totals,
                              (*seat)->chunks);
  task->chunks = ls_chunk_writer_take_held ((*seat)->chunks);
  g_async_queue_push (self->context->spare_blocks, task->events);
}

static void
store_full_block (gpointer writer, gpointer data)
{
  LsRowWriter *self = writer;
  g_autofree Task *task = data;
  g_autoptr (GBytes) bytes = task->chunks;
  guint64 offset = ls_backing_append (self->context->capture->backing,
                                      g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  LsChunk *chunks[] = { &task->child.node.events, &task->child.node.summary,
                        &task->child.node.totals };

  for (gsize i = 0; i < G_N_ELEMENTS (chunks); i++)
    chunks[i]->offset += chunks[i]->size > 0 ? offset : 0;
  add_block (self, &task->child);
}

static void
send_full_block (LsRowWriter *self)
{
  static const LsTaskClass class = { encode_full_block, store_full_block };

  ls_crew_push (self->context->crew, &class, self,
                g_memdup2 (&(Task){ self->pending }, sizeof (Task)));
  self->pending = g_async_queue_try_pop (self->context->spare_blocks);
  if (self->pending == NULL)
    self->pending = g_new (LsEvent, LS_BLOCK_EVENTS);
  self->n_pending = 0;
}

LsEventId
ls_row_writer_add (LsRowWriter *self, const LsEvent *event)
{
  if (self->n_pending == self->capacity)
    {
      self->capacity = MAX (1, self->capacity * 2);
      self->pending = g_renew (LsEvent, self->pending, self->capacity);
    }
  self->pending[self->n_pending++] = *event;
  if (self->n_pending == LS_BLOCK_EVENTS)
    send_full_block (self);
  return ls_event_id (self->row, self->n_events++);
}

void
ls_row_writer_finish (LsRowWriter *self, LsLane *lane)
{
  LsRow *row = self->row;
  guint32 n_nodes = ls_row_plan_levels (row, self->n_events);

  ls_crew_wait (self->context->crew);
  if (self->n_pending > 0)
    {
      Child child = encode_block (row->role, self->pending, self->n_pending, &self->context->totals,
                                  self->context->chunks);

      add_block (self, &child);
    }
  row->nodes = g_new (LsNode, n_nodes);
  for (guint number = 0; number < row->n_levels; number++)
    {
      if (self->levels[number]->n_children > 0)
        close_level (self, number);
      memcpy (row->nodes + row->level_starts[number], self->levels[number]->nodes->data,
              ls_row_count_nodes (row, number) * sizeof (LsNode));
    }
  row->lane = lane;
  g_ptr_array_add (lane->rows, row);

  for (guint number = 0; number < G_N_ELEMENTS (self->levels); number++)
    g_clear_pointer (&self->levels[number], free_level);
  g_free (self->pending);
  g_free (self);
}
