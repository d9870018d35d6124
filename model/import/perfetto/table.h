/* Records found by a pair of numbers. They keep their addresses. */
#pragma once

#include <glib.h>

/* The first member of every record. */
typedef struct
{
  guint64 scope;
  guint64 id;
} LsPerfettoKey;

/* A set of records, which @free_record frees. */
GHashTable *ls_perfetto_table_new (GDestroyNotify free_record);
gpointer ls_perfetto_table_find (GHashTable *table, guint64 scope, guint64 id);
/* Adds a record of @size zero bytes, but for its key, if there is none. */
gpointer ls_perfetto_table_ensure (GHashTable *table, guint64 scope, guint64 id, gsize size);

/* The kinds of id that become the builder's keys. */
typedef enum
{
  LS_PERFETTO_ID_TRACK = 1,
  LS_PERFETTO_ID_FLOW,
  LS_PERFETTO_ID_LEGACY_ASYNC,
  LS_PERFETTO_ID_LEGACY_STEPPED,
  LS_PERFETTO_ID_LEGACY_FLOW,
  LS_PERFETTO_ID_BOUND_FLOW,
  LS_PERFETTO_ID_SUBMISSION,
  LS_PERFETTO_ID_STAGE_START,
  LS_PERFETTO_ID_STAGE_END,
} LsPerfettoIdKind;

/* A hash of both, never 0. @seed is a kind of id, or an earlier result. */
guint64 ls_perfetto_mix (guint64 seed, guint64 id);
