#include "model/import/trace-cmd/page.h"

#define WORD_BYTES 4
#define TYPE_BITS 5
#define DELTA_BITS 27
#define ABSOLUTE_STAMP_BITS (DELTA_BITS + 32)
#define LOW_BITS(n) ((G_GUINT64_CONSTANT (1) << (n)) - 1)

/* Flags beside the length of a page's records. */
#define EVENTS_WERE_LOST (1U << 31)
#define LOSS_IS_COUNTED (1U << 30)

/* The other types are the length of an event in words. */
enum
{
  TYPE_LONG_EVENT = 0,
  TYPE_PADDING = 29,
  TYPE_TIME_EXTEND = 30,
  TYPE_TIME_STAMP = 31,
};

LsDatPage
ls_dat_page_open (const LsDatContainer *container, const guint8 *bytes, gsize size, gsize page_size)
{
  LsDatPage page = { .records = ls_dat_cursor_over (&container->file, bytes, size) };
  guint64 commit, end;

  page.stamp = ls_dat_cursor_read_number (&page.records, sizeof page.stamp);
  commit = ls_dat_cursor_read_number (&page.records, container->long_size);
  end = container->page_header_size + (commit & (LOSS_IS_COUNTED - 1));
  ls_dat_cursor_skip (&page.records, container->page_header_size - page.records.position);
  if (end > page_size)
    page.records.has_failed = TRUE;
  else if (commit & EVENTS_WERE_LOST)
    {
      LsDatCursor tail = ls_dat_cursor_at (&page.records, end);
      guint64 count =
          commit & LOSS_IS_COUNTED ? ls_dat_cursor_read_number (&tail, container->long_size) : 0;

      page.n_lost = CLAMP (count, 1, G_MAXUINT32);
    }
  page.records.end = MIN (end, size);
  return page;
}

gboolean
ls_dat_page_next (LsDatPage *self, LsDatCursor *record)
{
  LsDatCursor *cursor = &self->records;

  while (ls_dat_cursor_get_left (cursor) > 0)
    {
      guint64 header = ls_dat_cursor_read_number (cursor, WORD_BYTES);
      guint64 type = cursor->is_big_endian ? header >> DELTA_BITS : header & LOW_BITS (TYPE_BITS);
      guint64 delta = cursor->is_big_endian ? header & LOW_BITS (DELTA_BITS) : header >> TYPE_BITS;
      guint64 size = type * WORD_BYTES;

      if (type == TYPE_PADDING && delta == 0)
        break;
      if (type == TYPE_TIME_EXTEND || type == TYPE_TIME_STAMP)
        {
          if (type == TYPE_TIME_STAMP)
            self->stamp &= ~LOW_BITS (ABSOLUTE_STAMP_BITS);
          self->stamp += ls_dat_cursor_read_number (cursor, WORD_BYTES) << DELTA_BITS | delta;
          continue;
        }
      /* A length counts its own word. One below that wraps around, and so fails. */
      if (type == TYPE_LONG_EVENT || type == TYPE_PADDING)
        size = ls_dat_cursor_read_number (cursor, WORD_BYTES) - WORD_BYTES;
      self->stamp += delta;
      /* Field by field, as a whole cursor would be put together on the stack and then copied. */
      *record = (LsDatCursor){ 0 };
      record->fd = -1;
      record->memory = cursor->memory + cursor->position;
      record->end = size;
      record->is_big_endian = cursor->is_big_endian;
      if (ls_dat_cursor_skip (cursor, size) && ls_dat_cursor_skip (cursor, -size % WORD_BYTES)
          && type != TYPE_PADDING)
        return TRUE;
    }
  return FALSE;
}
