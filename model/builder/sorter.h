/* Stable sorting of more records than fit in memory. All sorters of a pool share one budget; when
 * it is spent, each writes what it holds to a temporary file as a sorted run, and reading merges
 * the runs. Traces are nearly in order, which makes both steps close to linear. */
#pragma once

#include <gio/gio.h>

/* Sorted by @key, @subkey and @rank. The rest is carried along and means what the user wants. */
typedef struct
{
  gint64 key;
  gint64 subkey;
  guint64 value;
  guint64 offset;
  guint32 label;
  guint32 args;
  guint32 extra;
  guint16 rank;
  guint16 flags;
} LsRecord;

typedef struct _LsSortPool LsSortPool;
typedef struct _LsSorter LsSorter;

LsSortPool *ls_sort_pool_new (gsize budget_bytes);
/* FALSE if the temporary file has failed, and records were lost. */
gboolean ls_sort_pool_check (const LsSortPool *self, GError **error);
/* Also frees its sorters. */
void ls_sort_pool_free (LsSortPool *self);

/* Belongs to @pool. */
LsSorter *ls_sorter_new (LsSortPool *pool);
void ls_sorter_push (LsSorter *self, const LsRecord *record);
/* The same for a record that the caller fills in at once, which saves a copy. */
LsRecord *ls_sorter_add_place (LsSorter *self);

/* Takes out the smallest record. Nothing may be pushed after the first call. */
gboolean ls_sorter_next (LsSorter *self, LsRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSortPool, ls_sort_pool_free)
