/* A binary min-heap, for merging sorted sequences and for packing rows. */
#pragma once

#include <glib.h>

/* Ordered by @key, then @subkey, then @item. */
typedef struct
{
  gint64 key;
  gint64 subkey;
  guint64 item;
} LsHeapEntry;

/* All zeros is an empty heap. The smallest entry is entries[0]. */
typedef struct
{
  LsHeapEntry *entries;
  gsize length;
  gsize capacity;
} LsHeap;

void ls_heap_push (LsHeap *self, LsHeapEntry entry);
LsHeapEntry ls_heap_pop (LsHeap *self);
/* Pop and push in one step; O(1) while @entry stays the smallest. */
void ls_heap_replace_top (LsHeap *self, LsHeapEntry entry);
void ls_heap_clear (LsHeap *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsHeap, ls_heap_clear)
