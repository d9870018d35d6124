#include "model/base/id-table.h"

#include <xxhash.h>

static guint
hash_key (gconstpointer key)
{
  return (guint) XXH3_64bits (key, sizeof (LsIdKey));
}

static gboolean
are_keys_equal (gconstpointer first, gconstpointer second)
{
  const LsIdKey *a = first;
  const LsIdKey *b = second;

  return a->scope == b->scope && a->id == b->id;
}

GHashTable *
ls_id_table_new (GDestroyNotify free_record)
{
  return g_hash_table_new_full (hash_key, are_keys_equal, free_record, NULL);
}

gpointer
ls_id_table_find (GHashTable *table, guint64 scope, guint64 id)
{
  return g_hash_table_lookup (table, &(LsIdKey){ scope, id });
}

gpointer
ls_id_table_ensure (GHashTable *table, guint64 scope, guint64 id, gsize size)
{
  LsIdKey *record = ls_id_table_find (table, scope, id);

  if (record == NULL)
    {
      record = g_malloc0 (size);
      *record = (LsIdKey){ scope, id };
      g_hash_table_add (table, record);
    }
  return record;
}
