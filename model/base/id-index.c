#include "model/base/id-index.h"

#define MIN_BITS 3
#define MAX_BITS 16
#define SLOTS_PER_RECORD 4

static void
reset_slots (LsIdIndex *self, guint bits)
{
  g_free (self->recent);
  self->recent = g_new0 (LsIdKey *, (gsize) 1 << bits);
  self->bits = bits;
}

LsIdIndex
ls_id_index_make (GDestroyNotify free_record)
{
  LsIdIndex self = { ls_id_table_new (free_record) };

  reset_slots (&self, MIN_BITS);
  return self;
}

void
ls_id_index_clear (LsIdIndex *self)
{
  g_clear_pointer (&self->table, g_hash_table_unref);
  g_clear_pointer (&self->recent, g_free);
}

void
ls_id_index_remove_all (LsIdIndex *self)
{
  g_hash_table_remove_all (self->table);
  reset_slots (self, MIN_BITS);
}

gboolean
ls_id_index_add (LsIdIndex *self, gpointer record)
{
  LsIdKey *key = record;
  gboolean is_new = g_hash_table_add (self->table, key);

  if (self->bits < MAX_BITS
      && g_hash_table_size (self->table) > (1U << self->bits) / SLOTS_PER_RECORD)
    reset_slots (self, self->bits + 1);
  *ls_id_index_get_slot (self, key->scope, key->id) = key;
  return is_new;
}

gpointer
ls_id_index_fetch (const LsIdIndex *self, guint64 scope, guint64 id)
{
  LsIdKey *record = ls_id_table_find (self->table, scope, id);

  if (record != NULL)
    *ls_id_index_get_slot (self, scope, id) = record;
  return record;
}

gpointer
ls_id_index_add_zeros (LsIdIndex *self, guint64 scope, guint64 id, gsize size)
{
  LsIdKey *record = g_malloc0 (size);

  *record = (LsIdKey){ scope, id };
  ls_id_index_add (self, record);
  return record;
}
