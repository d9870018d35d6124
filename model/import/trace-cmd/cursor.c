#include "model/import/trace-cmd/cursor.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#define MAX_NAME_BYTES 4096

static gboolean
read_fully (int fd, guint8 *buffer, gsize size, guint64 position)
{
  for (gsize done = 0; done < size;)
    {
      gssize count = pread (fd, buffer + done, size - done, (off_t) (position + done));

      if (count > 0)
        done += count;
      else if (count == 0 || errno != EINTR)
        return FALSE;
    }
  return TRUE;
}

gboolean
ls_dat_cursor_read (LsDatCursor *self, gpointer buffer, gsize size)
{
  guint64 start = self->position;

  if (ls_dat_cursor_skip (self, size) && self->memory != NULL)
    memcpy (buffer, self->memory + start, size);
  else if (self->has_failed || !read_fully (self->fd, buffer, size, start))
    {
      self->has_failed = TRUE;
      memset (buffer, 0, size);
    }
  return !self->has_failed;
}

guint64
ls_dat_cursor_read_file_number (LsDatCursor *self, guint size)
{
  guint8 bytes[sizeof (guint64)] = { 0 };
  g_return_val_if_fail (size <= sizeof bytes, 0);
  ls_dat_cursor_read (self, bytes, size);
  return ls_dat_load_number (bytes, size, self->is_big_endian);
}

void
ls_dat_cursor_read_name (LsDatCursor *self, char *name, gsize capacity)
{
  gsize length = 0;
  char byte;

  for (guint n_read = 0; (byte = (char) ls_dat_cursor_read_number (self, 1)) != '\0'; n_read++)
    if (n_read == MAX_NAME_BYTES)
      self->has_failed = TRUE;
    else if (length + 1 < capacity)
      name[length++] = byte;
  name[length] = '\0';
}

char *
ls_dat_cursor_read_text (LsDatCursor *self, guint64 size)
{
  g_autofree char *text = NULL;

  if (size > MIN (ls_dat_cursor_get_left (self), LS_DAT_MAX_PIECE_BYTES))
    {
      ls_dat_cursor_skip (self, size);
      return NULL;
    }
  text = g_malloc (size + 1);
  text[size] = '\0';
  return ls_dat_cursor_read (self, text, size) ? g_steal_pointer (&text) : NULL;
}

guint8 *
ls_dat_cursor_read_block (LsDatCursor *self, LsDatCompression compression, gsize *size)
{
  gsize packed_size = ls_dat_cursor_read_number (self, 4);
  gsize capacity = ls_dat_cursor_read_number (self, 4);
  g_autofree char *packed = ls_dat_cursor_read_text (self, packed_size);
  g_autofree guint8 *block = NULL;
  uLongf zlib_size = capacity;

  if (packed == NULL || capacity > LS_DAT_MAX_PIECE_BYTES)
    return NULL;
  block = g_malloc (capacity + 1);
  *size = capacity;
  if (compression == LS_DAT_ZSTD
      && ZSTD_decompress (block, capacity, packed, packed_size) == capacity)
    return g_steal_pointer (&block);
  if (compression == LS_DAT_ZLIB
      && uncompress (block, &zlib_size, (const Bytef *) packed, packed_size) == Z_OK
      && zlib_size == capacity)
    return g_steal_pointer (&block);
  return NULL;
}
