/* A table of unsigned integers in one chunk. Each column is split into byte planes, as many as its
 * largest value needs: the high planes are nearly constant and compress to almost nothing. */
#pragma once

#include "model/store/chunk.h"

#define LS_COLUMNS_MAX 16

/* @values holds one column after the other, @count values each. */
LsChunk ls_columns_write (LsChunkWriter *writer, const guint64 *values, gsize count,
                          guint n_columns);

typedef struct
{
  guint8 *content;
  gsize count;
  guint8 widths[LS_COLUMNS_MAX]; /* 0 for a column of zeros, and for one that is not stored */
  const guint8 *planes[LS_COLUMNS_MAX];
} LsColumns;

/* FALSE if the chunk is damaged, empty or has more than @max_count rows. */
gboolean ls_columns_read (LsColumns *self, const LsBacking *backing, LsChunk chunk,
                          gsize max_count);
void ls_columns_get (const LsColumns *self, guint column, guint64 *values);
/* FALSE if the column is too wide. */
gboolean ls_columns_get_32 (const LsColumns *self, guint column, guint32 *values);
/* The first @n_columns, laid out as ls_columns_write() takes them. */
guint64 *ls_columns_dup_all (const LsColumns *self, guint n_columns);
void ls_columns_clear (LsColumns *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsColumns, ls_columns_clear)
