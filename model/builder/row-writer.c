#include "model/builder/row-writer.h"

#include <string.h>

#include "model/store/summary.h"

/* Up to here, reading the events is as quick as reading anything derived from them. */
#define FEW_EVENTS (2 * LS_SUMMARY_CELLS)

typedef struct
{
  GArray *nodes; /* finished */

  /* The node in the making, as far as its children have come. */
  LsNode open;
  guint n_children;
  guint32 n_events;
  GArray *summaries;
  GArray *totals; /* NULL if a child had too many to carry up */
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
  g_clear_pointer (&level->totals, g_array_unref);
  g_free (level);
}

static void
adopt (Level *parent, const LsNode *child, guint32 n_events, const LsTotals *totals)
{
  if (parent->n_children++ == 0)
    {
      parent->open = (LsNode){ .extent = child->extent };
      parent->n_events = 0;
      parent->totals = g_array_new (FALSE, FALSE, sizeof (LsTotal));
    }
  parent->open.extent.end_ns = child->extent.end_ns;
  parent->open.busy_ns += child->busy_ns;
  parent->open.n_incomplete += child->n_incomplete;
  parent->n_events += n_events;
  if (totals == NULL)
    g_clear_pointer (&parent->totals, g_array_unref);
  else if (parent->totals != NULL)
    g_array_append_vals (parent->totals, totals->entries, (guint) totals->count);
}

/* @content is the node's events, or the summaries of its children. @totals may be NULL. */
static void
add_node (LsRowWriter *self, guint level, LsNode node, guint32 n_events, const LsEvent *content,
          gsize content_count, const LsTotals *totals)
{
  Level *parent = get_level (self, level + 1);
  guint first = parent->summaries->len;

  if (self->row->role == LS_ROW_VALUES)
    ls_summarize_values (content, content_count, parent->summaries);
  else
    ls_summarize_spans (content, content_count, parent->summaries);
  if (totals != NULL && totals->count > LS_TOTALS_MAX_ENTRIES)
    totals = NULL;

  if (n_events > FEW_EVENTS)
    {
      node.summary =
          ls_block_write (self->context->chunks, &g_array_index (parent->summaries, LsEvent, first),
                          parent->summaries->len - first);
      if (totals != NULL && totals->count <= n_events / 2)
        node.totals = ls_totals_write (totals, self->context->chunks);
    }
  g_array_append_val (get_level (self, level)->nodes, node);
  adopt (parent, &node, n_events, totals);
}

static void
close_level (LsRowWriter *self, guint number)
{
  Level *level = self->levels[number];
  LsTotals *totals = level->totals ? &self->context->totals : NULL;

  ls_totals_reset (&self->context->totals);
  for (guint i = 0; totals != NULL && i < level->totals->len; i++)
    ls_totals_add (totals, &g_array_index (level->totals, LsTotal, i));
  add_node (self, number, level->open, level->n_events,
            &g_array_index (level->summaries, LsEvent, 0), level->summaries->len, totals);
  level->n_children = 0;
  g_array_set_size (level->summaries, 0);
  g_clear_pointer (&level->totals, g_array_unref);
}

static void
write_block (LsRowWriter *self, const LsEvent *events, guint count)
{
  LsTotals *totals = ls_row_role_is_work (self->row->role) ? &self->context->totals : NULL;
  LsNode node = { .extent = { events[0].start_ns, events[count - 1].end_ns } };

  ls_totals_reset (&self->context->totals);
  for (const LsEvent *event = events; event < events + count; event++)
    {
      node.busy_ns += (guint64) (event->end_ns - event->start_ns);
      node.n_incomplete += (event->flags & LS_EVENT_INCOMPLETE) != 0;
      if (totals != NULL)
        ls_totals_add_slice (totals, event->label, event->parent_label, event->flags,
                             event->end_ns - event->start_ns);
    }
  node.events = ls_block_write (self->context->chunks, events, count);
  add_node (self, 0, node, count, events, count, totals);
  for (guint number = 1; self->levels[number]->n_children == LS_ROW_FANOUT; number++)
    close_level (self, number);
}

static void
write_full_block (gpointer writer, gpointer events)
{
  write_block (writer, events, LS_BLOCK_EVENTS);
  g_free (events);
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
    {
      ls_worker_push (self->context->worker, write_full_block, self, self->pending);
      self->pending = g_new (LsEvent, LS_BLOCK_EVENTS);
      self->n_pending = 0;
    }
  return ls_event_id (self->row, self->n_events++);
}

void
ls_row_writer_finish (LsRowWriter *self, LsLane *lane)
{
  LsRow *row = self->row;
  guint32 n_nodes = ls_row_plan_levels (row, self->n_events);

  ls_worker_wait (self->context->worker);
  if (self->n_pending > 0)
    write_block (self, self->pending, self->n_pending);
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
