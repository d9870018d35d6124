#include "model/import/trace-cmd/salvage.h"

/* Each starts with its count of chunks, and each chunk with its packed and its unpacked size. */
static void
skip_compressed_buffer (LsDatCursor *cursor)
{
  for (guint64 n = ls_dat_cursor_read_number (cursor, 4); n > 0 && !cursor->has_failed; n--)
    ls_dat_cursor_skip (cursor, ls_dat_cursor_read_number (cursor, 4) + sizeof (guint32));
}

/* The next processor's buffer starts where time goes back. */
static void
skip_plain_buffer (LsDatCursor *cursor, guint page_size)
{
  for (guint64 latest = 0; ls_dat_cursor_get_left (cursor) > 0;
       ls_dat_cursor_skip (cursor, page_size))
    {
      LsDatCursor page = *cursor;
      guint64 stamp = ls_dat_cursor_read_number (&page, sizeof stamp);

      if (stamp < latest)
        return;
      latest = stamp;
    }
}

void
ls_dat_salvage_buffers (LsDatContainer *self, guint64 pages, guint64 end, gboolean is_compressed)
{
  LsDatCursor cursor = self->file;

  cursor.end = end;
  cursor = ls_dat_cursor_at (&cursor, pages);
  for (guint cpu = 0; self->buffers->len < LS_DAT_MAX_CPUS; cpu++)
    {
      LsDatBuffer buffer = { .cpu = cpu,
                             .page_size = self->page_size,
                             .is_compressed = is_compressed };

      ls_dat_cursor_skip (&cursor,
                          (self->page_size - cursor.position % self->page_size) % self->page_size);
      if (ls_dat_cursor_get_left (&cursor) == 0)
        return;
      buffer.offset = cursor.position;
      if (is_compressed)
        skip_compressed_buffer (&cursor);
      else
        skip_plain_buffer (&cursor, self->page_size);
      buffer.size = (cursor.has_failed ? end : cursor.position) - buffer.offset;
      g_array_append_val (self->buffers, buffer);
    }
}
