/* A chunk is one independent, checksummed zstd frame in a backing: the unit in which everything is
 * stored, read and, if damaged, lost. ("Frame" is kept for the frames that a program draws.) */
#pragma once

#include "model/store/backing.h"

/* A @size of 0 means that there is no such chunk. */
typedef struct
{
  guint64 offset;
  guint32 size;
} LsChunk;

/* Zero bytes after the content of a chunk that was read, so that text can be scanned in place. */
#define LS_CHUNK_PADDING 16

typedef struct _LsChunkWriter LsChunkWriter;

/* Without a @backing, it holds the chunks, and their offsets count from the first that it holds. */
LsChunkWriter *ls_chunk_writer_new (LsBacking *backing);
GBytes *ls_chunk_writer_take_held (LsChunkWriter *self);
void ls_chunk_writer_free (LsChunkWriter *self);

/* With a @stride, entropy coding starts afresh after each @stride bytes, counted from the end. */
LsChunk ls_chunk_write (LsChunkWriter *self, gconstpointer content, gsize size, gsize stride);

/* Returns the content, or NULL if it is damaged or larger than @max_size. Any thread. */
guint8 *ls_chunk_read (const LsBacking *backing, LsChunk chunk, gsize max_size, gsize *size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsChunkWriter, ls_chunk_writer_free)
