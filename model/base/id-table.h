/* Records found by an id within a scope, which is 0 where ids are unique. They keep their
 * addresses. */
#pragma once

#include <glib.h>

/* The first member of every record. */
typedef struct
{
  guint64 scope;
  guint64 id;
} LsIdKey;

/* A set of records, which @free_record frees. */
GHashTable *ls_id_table_new (GDestroyNotify free_record);
gpointer ls_id_table_find (GHashTable *table, guint64 scope, guint64 id);
/* Adds a record of @size zero bytes, but for its key, if there is none. */
gpointer ls_id_table_ensure (GHashTable *table, guint64 scope, guint64 id, gsize size);
