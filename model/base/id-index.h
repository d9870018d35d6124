/* An id table for look-ups that happen for every event: a record that was found before is found
 * again with one multiplication. Ids that share a slot only fall back on the table. */
#pragma once

#include "model/base/id-table.h"

/* 2^64 divided by the golden ratio, which spreads consecutive numbers evenly. */
#define LS_ID_SPREAD G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)

typedef struct
{
  GHashTable *table; /* to be changed only through these functions */
  LsIdKey **recent;
  guint bits;
} LsIdIndex;

LsIdIndex ls_id_index_make (GDestroyNotify free_record);
void ls_id_index_clear (LsIdIndex *self);
void ls_id_index_remove_all (LsIdIndex *self);

/* Takes @record. Returns FALSE if that replaces another, which is freed. */
gboolean ls_id_index_add (LsIdIndex *self, gpointer record);

/* The slow parts of the functions below. */
gpointer ls_id_index_fetch (const LsIdIndex *self, guint64 scope, guint64 id);
gpointer ls_id_index_add_zeros (LsIdIndex *self, guint64 scope, guint64 id, gsize size);

static inline LsIdKey **
ls_id_index_get_slot (const LsIdIndex *self, guint64 scope, guint64 id)
{
  return &self->recent[(scope * (LS_ID_SPREAD >> 16) + id) * LS_ID_SPREAD >> (64 - self->bits)];
}

static inline gpointer
ls_id_index_find (const LsIdIndex *self, guint64 scope, guint64 id)
{
  LsIdKey *record = *ls_id_index_get_slot (self, scope, id);

  return G_LIKELY (record != NULL && record->id == id && record->scope == scope)
             ? record
             : ls_id_index_fetch (self, scope, id);
}

/* As ls_id_table_ensure(). */
static inline gpointer
ls_id_index_ensure (LsIdIndex *self, guint64 scope, guint64 id, gsize size)
{
  gpointer record = ls_id_index_find (self, scope, id);

  return record ? record : ls_id_index_add_zeros (self, scope, id, size);
}
