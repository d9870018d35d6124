#include "model/import/etl/order.h"

#include <string.h>

#include "model/builder/sorter.h"

/* An event is stored as a record for its header and as many as its fields need, all with the same
 * keys. The sort is stable, so they stay together. */
#define CHUNK_START G_STRUCT_OFFSET (LsRecord, value)
#define CHUNK_BYTES ((gsize) (G_STRUCT_OFFSET (LsRecord, rank) - CHUNK_START))
#define FLAG_WIDE_POINTERS 0x80
#define STACK_HEADER_BYTES 16 /* the time of its event, the process and the thread */

#define BATCH_THREADS 16
/* A batch gives the reason of a wait or, past the last reason, another state. That limit moves
 * with the version of Windows, but the reasons from here on are preemptions or rare. */
#define FIRST_RUNNABLE_CODE 38

enum
{
  SWITCH_IDLE_SHORT,
  SWITCH_IDLE,
  SWITCH_LITE,
  SWITCH_FULL
};

struct _LsEtlOrder
{
  LsBuilder *builder;
  const LsEtlClock *clock;
  LsSortPool *pool;
  LsSorter *events;
  LsSorter *cached_stacks; /* NULL once they are resolved */
  guint8 fields[G_MAXUINT16 + CHUNK_BYTES];
};

LsEtlOrder *
ls_etl_order_new (LsBuilder *builder, const LsEtlClock *clock)
{
  LsEtlOrder *self = g_new0 (LsEtlOrder, 1);

  self->builder = builder;
  self->clock = clock;
  self->pool = ls_sort_pool_new (LS_BUILDER_DEFAULT_BUDGET);
  self->events = ls_sorter_new (self->pool);
  self->cached_stacks = ls_sorter_new (self->pool);
  return self;
}

void
ls_etl_order_free (LsEtlOrder *self)
{
  ls_sort_pool_free (self->pool);
  g_free (self);
}

gboolean
ls_etl_order_check (const LsEtlOrder *self, GError **error)
{
  return ls_sort_pool_check (self->pool, error);
}

static void
store (LsSorter *sorter, gint64 key, gint64 subkey, const LsEtlEvent *event)
{
  const LsEtlFields *fields = &event->fields;
  gsize size = MIN (fields->n_left, G_MAXUINT16);
  LsRecord record = {
    .key = key,
    .subkey = subkey,
    .value = (guint64) event->ticks,
    .offset = event->offset,
    .label = event->pid,
    .args = event->tid,
    .extra = (guint32) event->core << 16 | (guint32) size,
    .flags = (guint16) (event->version << 8 | (fields->pointer_bytes == 8 ? FLAG_WIDE_POINTERS : 0)
                        | event->kind),
  };

  ls_sorter_push (sorter, &record);
  for (gsize at = 0; at < size; at += CHUNK_BYTES)
    {
      memcpy ((guint8 *) &record + CHUNK_START, fields->next + at, MIN (CHUNK_BYTES, size - at));
      ls_sorter_push (sorter, &record);
    }
}

static gboolean
load (LsEtlOrder *self, LsSorter *sorter, LsEtlEvent *event)
{
  LsRecord record;

  if (!ls_sorter_next (sorter, &record))
    return FALSE;
  *event = (LsEtlEvent){
    .kind = record.flags & (FLAG_WIDE_POINTERS - 1),
    .role = record.key < 0 ? LS_ETL_DESCRIBES : LS_ETL_HAPPENS,
    .version = (guint8) (record.flags >> 8),
    .core = (guint16) (record.extra >> 16),
    .pid = record.label,
    .tid = record.args,
    .ticks = (gint64) record.value,
    .offset = record.offset,
    .fields = { self->fields, record.extra & G_MAXUINT16, record.flags & FLAG_WIDE_POINTERS ? 8 : 4,
                FALSE },
  };
  for (gsize at = 0; at < event->fields.n_left; at += CHUNK_BYTES)
    {
      if (!ls_sorter_next (sorter, &record))
        return FALSE;
      memcpy (self->fields + at, (guint8 *) &record + CHUNK_START, CHUNK_BYTES);
    }
  return TRUE;
}

/* A stack follows its sample even if they have one time. */
static void
store_in_time (LsEtlOrder *self, const LsEtlEvent *event)
{
  store (self->events, event->ticks, event->kind == LS_ETL_STACK, event);
}

/* Takes one switch of a batch. Its thread stays 0, the idle one, unless @threads names it. */
static guint64
take_switch (LsEtlFields *fields, const guint8 *threads, guint8 *thread_and_blocks)
{
  static const guint sizes[] = { 2, 4, 4, 8 };
  guint type = fields->next[0] & 3;
  guint64 bits = ls_etl_take (fields, sizes[type]);
  guint64 index = (type == SWITCH_LITE ? bits >> 2 : bits >> 32) & 0x0f;
  guint64 code = (type == SWITCH_LITE ? bits >> 9 : bits >> 36) & 0x3f;

  if (type >= SWITCH_LITE)
    memcpy (thread_and_blocks, threads + 4 * index, 4);
  thread_and_blocks[4] = code < FIRST_RUNNABLE_CODE;
  return (bits & G_MAXUINT32) >> (type == SWITCH_LITE ? 15 : 2);
}

static void
push_batch (LsEtlOrder *self, LsEtlEvent *batch)
{
  guint64 ticks = ls_etl_take (&batch->fields, 8);
  const guint8 *threads = batch->fields.next;

  ls_etl_skip (&batch->fields, (gsize) BATCH_THREADS * (4 + 1)); /* ids and priorities */
  while (batch->fields.n_left > 0 && !batch->fields.is_short)
    {
      guint8 fields[4 + 1] = { 0 };
      LsEtlEvent event = *batch;

      ticks += take_switch (&batch->fields, threads, fields);
      event.kind = LS_ETL_SWITCH_OUT;
      event.ticks = (gint64) ticks;
      event.fields = (LsEtlFields){ .next = fields, .n_left = sizeof fields };
      batch->fields.is_short |= !ls_etl_clock_convert (self->clock, event.ticks, &event.time_ns);
      if (!batch->fields.is_short)
        store_in_time (self, &event);
    }
}

/* The kernel defines a key only when it drops the stack from its cache, and then reuses the key.
 * Sorted backwards in time, each definition comes just before its references. */
static void
push_cached_stack (LsEtlOrder *self, LsEtlEvent *event)
{
  gboolean is_reference = event->kind == LS_ETL_STACK_REFERENCE;
  LsEtlFields fields = event->fields;
  guint64 key;

  ls_etl_skip (&fields, is_reference ? STACK_HEADER_BYTES : 0);
  key = ls_etl_take_pointer (&fields);
  event->fields.is_short = fields.is_short;
  if (!fields.is_short)
    store (self->cached_stacks, (gint64) key, -2 * event->ticks + is_reference, event);
}

void
ls_etl_order_push (LsEtlOrder *self, LsEtlEvent *event)
{
  if (event->kind == LS_ETL_FILE_HEADER)
    return;
  if (!ls_etl_clock_convert (self->clock, event->ticks, &event->time_ns))
    event->fields.is_short = TRUE;
  else if (event->kind == LS_ETL_SWITCH_BATCH)
    push_batch (self, event);
  else if (event->kind == LS_ETL_STACK_REFERENCE || event->kind == LS_ETL_STACK_DEFINITION)
    push_cached_stack (self, event);
  else
    {
      if (event->role & LS_ETL_DESCRIBES)
        store (self->events, -1 - event->ticks, 0, event);
      if (event->role & LS_ETL_HAPPENS)
        store_in_time (self, event);
    }
  if (event->fields.is_short)
    ls_etl_report (self->builder, LS_PROBLEM_INVALID_EVENT, event->offset);
}

static void
resolve_cached_stacks (LsEtlOrder *self)
{
  g_autoptr (GByteArray) stack = g_byte_array_new ();
  guint64 defined_key = 0;
  LsEtlEvent event;

  while (ls_builder_check (self->builder, NULL) && load (self, self->cached_stacks, &event))
    if (event.kind == LS_ETL_STACK_DEFINITION)
      {
        defined_key = ls_etl_take_pointer (&event.fields);
        g_byte_array_set_size (stack, STACK_HEADER_BYTES);
        g_byte_array_append (stack, event.fields.next, (guint) event.fields.n_left);
      }
    else if (ls_etl_skip (&event.fields, STACK_HEADER_BYTES)
             && ls_etl_take_pointer (&event.fields) == defined_key && stack->len > 0)
      {
        memcpy (stack->data, self->fields, STACK_HEADER_BYTES);
        event.kind = LS_ETL_STACK;
        event.fields.next = stack->data;
        event.fields.n_left = stack->len;
        store_in_time (self, &event);
      }
    else
      ls_builder_add_problem (
          self->builder,
          &(LsProblem){ .kind = LS_PROBLEM_UNREAD_PART,
                        .count = 1,
                        .offset = event.offset,
                        .detail = (char *) "a cached stack that the trace never defines" });
  self->cached_stacks = NULL;
}

gboolean
ls_etl_order_next (LsEtlOrder *self, LsEtlEvent *event)
{
  if (self->cached_stacks != NULL)
    resolve_cached_stacks (self);
  return load (self, self->events, event)
         && ls_etl_clock_convert (self->clock, event->ticks, &event->time_ns);
}
