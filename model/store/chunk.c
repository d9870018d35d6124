#include "model/store/chunk.h"

#include <string.h>
#include <zstd.h>

#define COMPRESSION_LEVEL 1
#define PLANE_MIN_MATCH 7
#define PLANE_HASH_LOG 10
#define ZSTD_BLOCK_OVERHEAD 8
#define MAX_OVERHEAD_BYTES 1024
/* At best, four bytes stand for a whole block of one value. */
#define MAX_COMPRESSION_RATIO (ZSTD_BLOCKSIZE_MAX / 4)

struct _LsChunkWriter
{
  LsBacking *backing;
  ZSTD_CCtx *context;
  GByteArray *compressed;
  gsize held_size; /* at its start */
};

LsChunkWriter *
ls_chunk_writer_new (LsBacking *backing)
{
  LsChunkWriter *self = g_new0 (LsChunkWriter, 1);

  self->backing = backing;
  self->compressed = g_byte_array_new ();
  self->context = ZSTD_createCCtx ();
  ZSTD_CCtx_setParameter (self->context, ZSTD_c_compressionLevel, COMPRESSION_LEVEL);
  ZSTD_CCtx_setParameter (self->context, ZSTD_c_checksumFlag, 1);
  return self;
}

void
ls_chunk_writer_free (LsChunkWriter *self)
{
  ZSTD_freeCCtx (self->context);
  g_byte_array_unref (self->compressed);
  g_free (self);
}

LsChunk
ls_chunk_write (LsChunkWriter *self, gconstpointer content, gsize size, gsize stride)
{
  gsize n_parts = stride > 0 ? MAX (size / stride, 1) : 1;
  ZSTD_inBuffer in = { .src = content };
  ZSTD_outBuffer out = { .size = ZSTD_compressBound (size) + n_parts * ZSTD_BLOCK_OVERHEAD };

  g_byte_array_set_size (self->compressed, (guint) (self->held_size + out.size));
  out.dst = self->compressed->data + self->held_size;
  /* Short matches in byte planes are chance: they cost time and more bits than they save. */
  ZSTD_CCtx_setParameter (self->context, ZSTD_c_minMatch, stride > 0 ? PLANE_MIN_MATCH : 0);
  ZSTD_CCtx_setParameter (self->context, ZSTD_c_hashLog, stride > 0 ? PLANE_HASH_LOG : 0);
  ZSTD_CCtx_setPledgedSrcSize (self->context, size);
  while (n_parts-- > 0)
    {
      gsize status;

      in.size = size - n_parts * stride;
      status =
          ZSTD_compressStream2 (self->context, &out, &in, n_parts > 0 ? ZSTD_e_flush : ZSTD_e_end);
      /* The output has room for the worst case, so only a lack of memory gets here. */
      if (status != 0)
        g_error ("zstd: %s", ZSTD_getErrorName (status));
    }
  if (self->backing != NULL)
    return (LsChunk){ ls_backing_append (self->backing, out.dst, out.pos), (guint32) out.pos };
  self->held_size += out.pos;
  return (LsChunk){ self->held_size - out.pos, (guint32) out.pos };
}

GBytes *
ls_chunk_writer_take_held (LsChunkWriter *self)
{
  GBytes *bytes = g_bytes_new (self->compressed->data, self->held_size);

  self->held_size = 0;
  return bytes;
}

static void
free_decompressor (gpointer context)
{
  ZSTD_freeDCtx (context);
}

static ZSTD_DCtx *
get_decompressor (void)
{
  static GPrivate per_thread = G_PRIVATE_INIT (free_decompressor);

  if (g_private_get (&per_thread) == NULL)
    g_private_set (&per_thread, ZSTD_createDCtx ());
  return g_private_get (&per_thread);
}

guint8 *
ls_chunk_read (const LsBacking *backing, LsChunk chunk, gsize max_size, gsize *size)
{
  g_autofree guint8 *compressed = NULL;
  g_autofree guint8 *content = NULL;
  guint64 content_size;

  if (chunk.size == 0 || chunk.size > ls_backing_get_size (backing)
      || chunk.size > MAX_OVERHEAD_BYTES + 2 * max_size)
    return NULL;
  compressed = g_try_malloc (chunk.size);
  if (compressed == NULL || !ls_backing_read (backing, chunk.offset, compressed, chunk.size))
    return NULL;
  /* zstd's codes for "unknown" and "error" are huge, so this refuses them too. */
  content_size = ZSTD_getFrameContentSize (compressed, chunk.size);
  if (content_size > max_size || content_size / MAX_COMPRESSION_RATIO > chunk.size)
    return NULL;
  content = g_try_malloc (content_size + LS_CHUNK_PADDING);
  if (content == NULL
      || ZSTD_decompressDCtx (get_decompressor (), content, content_size, compressed, chunk.size)
             != content_size)
    return NULL;
  memset (content + content_size, 0, LS_CHUNK_PADDING);
  *size = content_size;
  return g_steal_pointer (&content);
}
