#include "model/builder/sorter.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/heap.h"
#include "model/builder/sorted-run.h"

#define INSERTION_SORT_RECORDS 16
/* Once the budget has been spent, runs are written while they are still in the processor's cache.
 */
#define RUN_RECORDS 2048
#define READ_BUDGET_BYTES ((gsize) 16 << 20)

struct _LsSortPool
{
  GPtrArray *sorters;
  GPtrArray *used_sorters; /* apart, so that one thread may make sorters while another pushes */
  LsRunFile file;
  LsRecord *scratch;
  gsize scratch_capacity;
  gboolean has_spilled;
  gsize n_held; /* records in sorters that are still filling */
  gsize max_held;
};

struct _LsSorter
{
  LsSortPool *pool;
  LsRecord *records;
  gsize count;
  gsize capacity;
  GArray *runs; /* LsRun; NULL until the first spill */

  gboolean is_draining;
  gsize next;       /* in @records, which merge as the last run */
  LsHeap heads;     /* item: the head's rank, then its run's number */
  gint64 rival_key; /* below this, the top run stays on top, and its entry is not renewed */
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
  LsSortPool *pool = self->pool;

  if (pool->scratch_capacity <= self->count / 2)
    {
      pool->scratch_capacity = self->count / 2 + 1;
      g_free (pool->scratch);
      pool->scratch = g_new (LsRecord, pool->scratch_capacity);
    }
  merge_sort (self->records, self->count, pool->scratch);
  pool->n_held -= self->count;
}

static void
write_run (LsSorter *self)
{
  LsRun run;

  sort_held (self);
  run = ls_run_write (&self->pool->file, self->records, self->count);
  if (self->runs == NULL)
    {
      self->runs = g_array_new (FALSE, FALSE, sizeof (LsRun));
      g_array_set_clear_func (self->runs, (GDestroyNotify) ls_run_clear);
    }
  g_array_append_val (self->runs, run);
  self->count = 0;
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
  for (guint i = 0; i < pool->used_sorters->len; i++)
    {
      LsSorter *sorter = g_ptr_array_index (pool->used_sorters, i);

      if (sorter->is_draining)
        continue;
      if (sorter->count > 0)
        write_run (sorter);
      drop_records (sorter);
    }
  pool->has_spilled = TRUE;
}

LsRecord *
ls_sorter_add_place (LsSorter *self)
{
  LsSortPool *pool = self->pool;

  if (pool->n_held > pool->max_held)
    spill_all (pool);
  else if (self->count == RUN_RECORDS && pool->has_spilled)
    write_run (self);
  if (self->count == self->capacity)
    {
      if (self->capacity == 0 && self->runs == NULL)
        g_ptr_array_add (pool->used_sorters, self);
      self->capacity = MAX (4, self->capacity * 2);
      self->records = g_renew (LsRecord, self->records, self->capacity);
    }
  pool->n_held++;
  return &self->records[self->count++];
}

void
ls_sorter_push (LsSorter *self, const LsRecord *record)
{
  *ls_sorter_add_place (self) = *record;
}

/* The next record of run @number, or NULL at its end. */
static inline const LsRecord *
advance (LsSorter *self, guint32 number)
{
  LsRun *run;

  if (number == self->runs->len)
    return self->next < self->count ? &self->records[self->next++] : NULL;
  run = &g_array_index (self->runs, LsRun, number);
  return ls_run_advance (run, &self->pool->file, READ_BUDGET_BYTES / self->runs->len) ? &run->head
                                                                                      : NULL;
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
  self->rival_key = G_MININT64;
  sort_held (self);
  for (guint32 number = 0; self->runs != NULL && number <= self->runs->len; number++)
    {
      const LsRecord *head = number < self->runs->len
                                 ? &g_array_index (self->runs, LsRun, number).head
                                 : advance (self, number);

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
                                      : g_array_index (self->runs, LsRun, number).head;
  head = advance (self, number);
  if (head == NULL)
    ls_heap_pop (&self->heads);
  else if (head->key < self->rival_key)
    return;
  else
    ls_heap_replace_top (&self->heads, entry_for (head, number));
  self->rival_key = G_MAXINT64;
  for (gsize child = 1; child < MIN (self->heads.length, 3); child++)
    self->rival_key = MIN (self->rival_key, self->heads.entries[child].key);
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
  self->file = ls_run_file_make ();
  self->max_held = budget_bytes / sizeof (LsRecord);
  return self;
}

gboolean
ls_sort_pool_check (const LsSortPool *self, GError **error)
{
  if (!ls_backing_check (self->file.backing, error))
    return FALSE;
  if (self->file.read_failed)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                         _ ("A temporary file could not be read back. Check the disk that holds "
                            "your cache folder."));
  return !self->file.read_failed;
}

void
ls_sort_pool_free (LsSortPool *self)
{
  g_ptr_array_unref (self->used_sorters);
  g_ptr_array_unref (self->sorters);
  ls_run_file_clear (&self->file);
  g_free (self->scratch);
  g_free (self);
}
