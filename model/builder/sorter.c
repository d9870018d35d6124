#include "model/builder/sorter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/heap.h"
#include "model/base/varint.h"
#include "model/store/backing.h"

#define INSERTION_SORT_RECORDS 16
#define MAX_ENCODED_BYTES ((gsize) 9 * LS_VARINT_MAX_BYTES)
#define WRITE_BYTES ((gsize) 256 << 10)
#define READ_BYTES ((gsize) 32 << 10)

/* A sorted stretch of the temporary file, and the state of reading it back. */
typedef struct
{
  guint64 offset;
  guint64 end;
  guint8 *buffer;
  LsReader reader;
  LsRecord head;
} Run;

struct _LsSortPool
{
  GPtrArray *sorters;
  GPtrArray *used_sorters; /* apart, so that one thread may make sorters while another pushes */
  LsBacking *spill;
  gsize n_held; /* records in sorters that are still filling */
  gsize max_held;
  gboolean read_failed;
};

struct _LsSorter
{
  LsSortPool *pool;
  LsRecord *records;
  gsize count;
  gsize capacity;
  GArray *runs; /* NULL until the first spill */

  gboolean is_draining;
  gsize next;   /* in @records, which merge as the last run */
  LsHeap heads; /* item: the head's rank, then its run's number */
};

static inline gboolean
is_less (const LsRecord *a, const LsRecord *b)
{
  if (a->key != b->key)
    return a->key < b->key;
  return a->subkey != b->subkey ? a->subkey < b->subkey : a->rank < b->rank;
}

static void
insertion_sort (LsRecord *records, gsize count)
{
  for (gsize i = 1; i < count; i++)
    {
      LsRecord moving = records[i];
      gsize at = i;

      for (; at > 0 && is_less (&moving, &records[at - 1]); at--)
        records[at] = records[at - 1];
      records[at] = moving;
    }
}

/* Moves only the records that are out of place. */
static void
merge (LsRecord *first, LsRecord *middle, const LsRecord *end, LsRecord *scratch)
{
  LsRecord *out = middle;
  const LsRecord *left = scratch;
  const LsRecord *left_end;

  while (out > first && is_less (middle, out - 1))
    out--;
  left_end = scratch + (middle - out);
  memcpy (scratch, out, (gsize) (middle - out) * sizeof *out);
  while (left < left_end)
    *out++ = middle < end && is_less (middle, left) ? *middle++ : *left++;
}

static void
merge_sort (LsRecord *records, gsize count, LsRecord *scratch)
{
  gsize half = count / 2;

  if (count <= INSERTION_SORT_RECORDS)
    {
      insertion_sort (records, count);
      return;
    }
  merge_sort (records, half, scratch);
  merge_sort (records + half, count - half, scratch);
  merge (records, records + half, records + count, scratch);
}

static void
sort_held (LsSorter *self)
{
  g_autofree LsRecord *scratch = g_new (LsRecord, self->count / 2 + 1);

  merge_sort (self->records, self->count, scratch);
  self->pool->n_held -= self->count;
}

static inline guint8 *
encode (guint8 *out, const LsRecord *record, const LsRecord *previous)
{
  out = ls_encode_varint (out, (guint64) record->key - (guint64) previous->key);
  out = ls_encode_varint (out, ls_zigzag (record->subkey));
  out = ls_encode_varint (out, record->value);
  out = ls_encode_varint (out, ls_zigzag ((gint64) (record->offset - previous->offset)));
  out = ls_encode_varint (out, record->label);
  out = ls_encode_varint (out, record->args);
  out = ls_encode_varint (out, record->extra);
  out = ls_encode_varint (out, record->rank);
  return ls_encode_varint (out, record->flags);
}

/* @record comes in as the previous one. */
static inline void
decode (LsReader *reader, LsRecord *record)
{
  record->key = (gint64) ((guint64) record->key + ls_read_varint (reader));
  record->subkey = ls_unzigzag (ls_read_varint (reader));
  record->value = ls_read_varint (reader);
  record->offset += (guint64) ls_unzigzag (ls_read_varint (reader));
  record->label = (guint32) ls_read_varint (reader);
  record->args = (guint32) ls_read_varint (reader);
  record->extra = (guint32) ls_read_varint (reader);
  record->rank = (guint16) ls_read_varint (reader);
  record->flags = (guint16) ls_read_varint (reader);
}

static void
clear_run (gpointer run)
{
  g_clear_pointer (&((Run *) run)->buffer, g_free);
}

static void
write_run (LsSorter *self, guint8 *buffer)
{
  static const LsRecord none;
  LsBacking *spill = self->pool->spill;
  Run run = { .offset = ls_backing_get_size (spill) };
  guint8 *out = buffer;

  sort_held (self);
  for (gsize i = 0; i < self->count; i++)
    {
      out = encode (out, &self->records[i], i > 0 ? &self->records[i - 1] : &none);
      if (i + 1 == self->count || (gsize) (out - buffer) > WRITE_BYTES - MAX_ENCODED_BYTES)
        {
          ls_backing_append (spill, buffer, (gsize) (out - buffer));
          out = buffer;
        }
    }
  run.end = ls_backing_get_size (spill);
  if (self->runs == NULL)
    {
      self->runs = g_array_new (FALSE, FALSE, sizeof (Run));
      g_array_set_clear_func (self->runs, clear_run);
    }
  g_array_append_val (self->runs, run);
}

static void
drop_records (LsSorter *self)
{
  g_clear_pointer (&self->records, g_free);
  self->count = self->capacity = self->next = 0;
}

static void
spill_all (LsSortPool *pool)
{
  g_autofree guint8 *buffer = g_malloc (WRITE_BYTES);

  for (guint i = 0; i < pool->used_sorters->len; i++)
    {
      LsSorter *sorter = g_ptr_array_index (pool->used_sorters, i);

      if (sorter->is_draining)
        continue;
      if (sorter->count > 0)
        write_run (sorter, buffer);
      /* A busy sorter keeps its memory: touching fresh pages costs more than the sorting. */
      if (sorter->count < sorter->capacity / 2)
        drop_records (sorter);
      sorter->count = 0;
    }
}

void
ls_sorter_push (LsSorter *self, const LsRecord *record)
{
  if (self->capacity == 0 && self->runs == NULL)
    g_ptr_array_add (self->pool->used_sorters, self);
  if (self->count == self->capacity)
    {
      self->capacity = MAX (4, self->capacity * 2);
      self->records = g_renew (LsRecord, self->records, self->capacity);
    }
  self->records[self->count++] = *record;
  if (++self->pool->n_held > self->pool->max_held)
    spill_all (self->pool);
}

static gboolean
refill (LsSortPool *pool, Run *run)
{
  gsize kept = run->buffer ? (gsize) (run->reader.end - run->reader.at) : 0;
  gsize wanted = MIN (READ_BYTES - kept, run->end - run->offset);

  if (run->buffer == NULL)
    run->buffer = g_malloc (wanted);
  else
    memmove (run->buffer, run->reader.at, kept);
  pool->read_failed |= !ls_backing_read (pool->spill, run->offset, run->buffer + kept, wanted);
  run->offset += wanted;
  run->reader = ls_reader_over (run->buffer, kept + wanted);
  return !pool->read_failed;
}

/* The next record of run @number, or NULL at its end. */
static inline const LsRecord *
advance (LsSorter *self, guint32 number)
{
  Run *run;

  if (number == self->runs->len)
    return self->next < self->count ? &self->records[self->next++] : NULL;
  run = &g_array_index (self->runs, Run, number);
  if (run->offset < run->end && (gsize) (run->reader.end - run->reader.at) < MAX_ENCODED_BYTES
      && !refill (self->pool, run))
    return NULL;
  if (!ls_reader_has_more (&run->reader))
    return NULL;
  decode (&run->reader, &run->head);
  /* After a failed write, a run may end inside a record. */
  return run->reader.failed ? NULL : &run->head;
}

static inline LsHeapEntry
entry_for (const LsRecord *head, guint32 number)
{
  return (LsHeapEntry){ head->key, head->subkey, (guint64) head->rank << 32 | number };
}

static void
start_draining (LsSorter *self)
{
  self->is_draining = TRUE;
  sort_held (self);
  for (guint32 number = 0; self->runs != NULL && number <= self->runs->len; number++)
    {
      const LsRecord *head = advance (self, number);

      if (head != NULL)
        ls_heap_push (&self->heads, entry_for (head, number));
    }
}

static void
take_smallest_head (LsSorter *self, LsRecord *record)
{
  guint32 number = (guint32) self->heads.entries[0].item;
  const LsRecord *head;

  *record = number == self->runs->len ? self->records[self->next - 1]
                                      : g_array_index (self->runs, Run, number).head;
  head = advance (self, number);
  if (head != NULL)
    ls_heap_replace_top (&self->heads, entry_for (head, number));
  else
    ls_heap_pop (&self->heads);
}

static void
release_memory (LsSorter *self)
{
  drop_records (self);
  g_clear_pointer (&self->runs, g_array_unref);
  ls_heap_clear (&self->heads);
}

gboolean
ls_sorter_next (LsSorter *self, LsRecord *record)
{
  if (!self->is_draining)
    start_draining (self);
  if (self->runs != NULL && self->heads.length > 0)
    take_smallest_head (self, record);
  else if (self->runs == NULL && self->next < self->count)
    *record = self->records[self->next++];
  else
    {
      release_memory (self);
      return FALSE;
    }
  return TRUE;
}

LsSorter *
ls_sorter_new (LsSortPool *pool)
{
  LsSorter *self = g_new0 (LsSorter, 1);

  self->pool = pool;
  g_ptr_array_add (pool->sorters, self);
  return self;
}

static void
free_sorter (gpointer sorter)
{
  release_memory (sorter);
  g_free (sorter);
}

LsSortPool *
ls_sort_pool_new (gsize budget_bytes)
{
  LsSortPool *self = g_new0 (LsSortPool, 1);

  self->sorters = g_ptr_array_new_with_free_func (free_sorter);
  self->used_sorters = g_ptr_array_new ();
  self->spill = ls_backing_new (0);
  self->max_held = budget_bytes / sizeof (LsRecord);
  return self;
}

gboolean
ls_sort_pool_check (const LsSortPool *self, GError **error)
{
  if (!ls_backing_check (self->spill, error))
    return FALSE;
  if (self->read_failed)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("A temporary file could not be read back. Check the disk that holds "
                            "your cache folder."));
  return !self->read_failed;
}

void
ls_sort_pool_free (LsSortPool *self)
{
  g_ptr_array_unref (self->used_sorters);
  g_ptr_array_unref (self->sorters);
  ls_backing_free (self->spill);
  g_free (self);
}
