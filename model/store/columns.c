#include "model/store/columns.h"

#include <string.h>

#include "model/base/varint.h"

#define MAX_HEADER_BYTES (2 * LS_VARINT_MAX_BYTES + LS_COLUMNS_MAX)
/* Shorter planes do not pay for an entropy table each. */
#define MIN_SEPARATE_PLANE_BYTES 512

static guint8
measure_width (const guint64 *values, gsize count)
{
  guint64 bits = 0;
  guint8 width = 0;

  for (gsize i = 0; i < count; i++)
    bits |= values[i];
  for (; bits != 0; bits >>= 8)
    width++;
  return width;
}

static void
extract_plane (const guint64 *restrict values, gsize count, guint plane, guint8 *restrict out)
{
  for (gsize i = 0; i < count; i++)
    out[i] = (guint8) (values[i] >> (8 * plane));
}

LsChunk
ls_columns_write (LsChunkWriter *writer, const guint64 *values, gsize count, guint n_columns)
{
  g_autofree guint8 *content = g_malloc (MAX_HEADER_BYTES + count * n_columns * sizeof (guint64));
  guint8 *widths = ls_encode_varint (ls_encode_varint (content, count), n_columns);
  guint8 *out = widths + n_columns;

  for (guint column = 0; column < n_columns; column++, values += count)
    {
      widths[column] = measure_width (values, count);
      for (guint plane = 0; plane < widths[column]; plane++, out += count)
        extract_plane (values, count, plane, out);
    }
  return ls_chunk_write (writer, content, (gsize) (out - content),
                         count >= MIN_SEPARATE_PLANE_BYTES ? count : 0);
}

gboolean
ls_columns_read (LsColumns *self, const LsBacking *backing, LsChunk chunk, gsize max_count)
{
  gsize size = 0;
  LsReader reader;
  guint64 n_columns;

  *self = (LsColumns){ 0 };
  self->content = ls_chunk_read (
      backing, chunk, MAX_HEADER_BYTES + max_count * LS_COLUMNS_MAX * sizeof (guint64), &size);
  if (self->content == NULL)
    return FALSE;

  reader = ls_reader_over (self->content, size);
  self->count = ls_read_bounded (&reader, max_count);
  n_columns = ls_read_bounded (&reader, LS_COLUMNS_MAX);
  for (guint column = 0; column < n_columns; column++)
    self->widths[column] = (guint8) ls_read_bounded (&reader, sizeof (guint64));
  for (guint column = 0; column < n_columns; column++)
    {
      gsize column_size = self->widths[column] * self->count;

      if (column_size > (gsize) (reader.end - reader.at))
        return FALSE;
      self->planes[column] = reader.at;
      reader.at += column_size;
    }
  return !reader.failed && self->count > 0;
}

void
ls_columns_get (const LsColumns *self, guint column, guint64 *restrict values)
{
  const guint8 *restrict bytes = self->planes[column];
  gsize count = self->count;

  memset (values, 0, count * sizeof *values);
  for (guint plane = 0; plane < self->widths[column]; plane++, bytes += count)
    for (gsize i = 0; i < count; i++)
      values[i] |= (guint64) bytes[i] << (8 * plane);
}

gboolean
ls_columns_get_32 (const LsColumns *self, guint column, guint32 *restrict values)
{
  const guint8 *restrict bytes = self->planes[column];
  gsize count = self->count;

  if (self->widths[column] > sizeof *values)
    return FALSE;
  memset (values, 0, count * sizeof *values);
  for (guint plane = 0; plane < self->widths[column]; plane++, bytes += count)
    for (gsize i = 0; i < count; i++)
      values[i] |= (guint32) bytes[i] << (8 * plane);
  return TRUE;
}

guint64 *
ls_columns_dup_all (const LsColumns *self, guint n_columns)
{
  guint64 *values = g_new (guint64, self->count * n_columns);

  for (guint column = 0; column < n_columns; column++)
    ls_columns_get (self, column, values + column * self->count);
  return values;
}

void
ls_columns_clear (LsColumns *self)
{
  g_clear_pointer (&self->content, g_free);
}
