#include "model/import/perfetto/table.h"

#include <xxhash.h>

guint64
ls_perfetto_mix (guint64 seed, guint64 id)
{
  const guint64 both[] = { seed, id };

  return XXH3_64bits (both, sizeof both) | 1;
}

static guint
hash_key (gconstpointer key)
{
  return (guint) XXH3_64bits (key, sizeof (LsPerfettoKey));
}

static gboolean
are_keys_equal (gconstpointer first, gconstpointer second)
{
  const LsPerfettoKey *a = first;
  const LsPerfettoKey *b = second;

  return a->scope == b->scope && a->id == b->id;
}

GHashTable *
ls_perfetto_table_new (GDestroyNotify free_record)
{
  return g_hash_table_new_full (hash_key, are_keys_equal, free_record, NULL);
}

gpointer
ls_perfetto_table_find (GHashTable *table, guint64 scope, guint64 id)
{
  return g_hash_table_lookup (table, &(LsPerfettoKey){ scope, id });
}

gpointer
ls_perfetto_table_ensure (GHashTable *table, guint64 scope, guint64 id, gsize size)
{
  LsPerfettoKey *record = ls_perfetto_table_find (table, scope, id);

  if (record == NULL)
    {
      record = g_malloc0 (size);
      *record = (LsPerfettoKey){ scope, id };
      g_hash_table_add (table, record);
    }
  return record;
}
