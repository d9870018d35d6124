#include "model/base/heap.h"

static inline gboolean
is_less (const LsHeapEntry *a, const LsHeapEntry *b)
{
  if (a->key != b->key)
    return a->key < b->key;
  return a->subkey != b->subkey ? a->subkey < b->subkey : a->item < b->item;
}

void
ls_heap_push (LsHeap *self, LsHeapEntry entry)
{
  gsize at = self->length++;

  if (self->length > self->capacity)
    {
      self->capacity = MAX (4, self->capacity * 2);
      self->entries = g_renew (LsHeapEntry, self->entries, self->capacity);
    }
  for (; at > 0 && is_less (&entry, &self->entries[(at - 1) / 2]); at = (at - 1) / 2)
    self->entries[at] = self->entries[(at - 1) / 2];
  self->entries[at] = entry;
}

void
ls_heap_replace_top (LsHeap *self, LsHeapEntry entry)
{
  gsize at = 0;

  for (gsize child = 1; child < self->length; child = 2 * at + 1)
    {
      if (child + 1 < self->length && is_less (&self->entries[child + 1], &self->entries[child]))
        child++;
      if (!is_less (&self->entries[child], &entry))
        break;
      self->entries[at] = self->entries[child];
      at = child;
    }
  self->entries[at] = entry;
}

LsHeapEntry
ls_heap_pop (LsHeap *self)
{
  LsHeapEntry top = self->entries[0];

  self->length--;
  ls_heap_replace_top (self, self->entries[self->length]);
  return top;
}

void
ls_heap_clear (LsHeap *self)
{
  g_free (self->entries);
  *self = (LsHeap){ 0 };
}
