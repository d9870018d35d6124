#include "model/base/interner.h"

#include <string.h>
#include <xxhash.h>

#define INITIAL_SLOTS 256
#define CHUNK_BYTES 16384

typedef struct
{
  const char *text;
  gsize size;
} Entry;

typedef struct
{
  guint32 hash;
  guint32 id_plus_one; /* 0 marks a free slot */
} Slot;

struct _LsInterner
{
  GStringChunk *text;
  GArray *entries;
  Slot *slots; /* open addressing, at most half full */
  gsize n_slots;
};

LsInterner *
ls_interner_new (void)
{
  LsInterner *self = g_new0 (LsInterner, 1);

  self->text = g_string_chunk_new (CHUNK_BYTES);
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  self->n_slots = INITIAL_SLOTS;
  self->slots = g_new0 (Slot, self->n_slots);
  return self;
}

void
ls_interner_free (LsInterner *self)
{
  g_string_chunk_free (self->text);
  g_array_unref (self->entries);
  g_free (self->slots);
  g_free (self);
}

static void
grow (LsInterner *self)
{
  gsize n_slots = self->n_slots * 2;
  Slot *slots = g_new0 (Slot, n_slots);

  for (gsize i = 0; i < self->n_slots; i++)
    {
      gsize at = self->slots[i].hash & (n_slots - 1);

      if (self->slots[i].id_plus_one == 0)
        continue;
      while (slots[at].id_plus_one != 0)
        at = (at + 1) & (n_slots - 1);
      slots[at] = self->slots[i];
    }
  g_free (self->slots);
  self->slots = slots;
  self->n_slots = n_slots;
}

static guint32
insert (LsInterner *self, Slot *slot, guint32 hash, gconstpointer bytes, gsize size)
{
  Entry entry = { g_string_chunk_insert_len (self->text, bytes, (gssize) size), size };

  g_array_append_val (self->entries, entry);
  *slot = (Slot){ hash, self->entries->len };
  if ((gsize) self->entries->len * 2 > self->n_slots)
    grow (self);
  return self->entries->len - 1;
}

guint32
ls_interner_add (LsInterner *self, gconstpointer bytes, gsize size)
{
  guint32 hash = (guint32) XXH3_64bits (bytes, size);

  for (gsize at = hash;; at++)
    {
      Slot *slot = &self->slots[at & (self->n_slots - 1)];

      if (slot->id_plus_one == 0)
        return insert (self, slot, hash, bytes, size);
      if (slot->hash == hash)
        {
          const Entry *entry = &g_array_index (self->entries, Entry, slot->id_plus_one - 1);

          if (entry->size == size && memcmp (entry->text, bytes, size) == 0)
            return slot->id_plus_one - 1;
        }
    }
}

guint32
ls_interner_get_count (const LsInterner *self)
{
  return self->entries->len;
}

const char *
ls_interner_get (const LsInterner *self, guint32 id)
{
  return g_array_index (self->entries, Entry, id).text;
}
