#include "model/import/text-window.h"

#include <glib/gi18n.h>

#include "model/base/error.h"

/* Small enough to stay in the processor's cache between reading and parsing. */
#define INITIAL_BYTES ((gsize) 256 << 10)
#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define COUNTING_STRIDE 240

/* Tallies in a byte, which lets the compiler compare a whole vector at a time. */
guint64
ls_count_line_breaks (const char *at, const char *end)
{
  guint64 count = 0;

  while (at < end)
    {
      gsize length = MIN ((gsize) (end - at), COUNTING_STRIDE);
      guint8 tally = 0;

      for (gsize i = 0; i < length; i++)
        tally += at[i] == '\n';
      count += tally;
      at += length;
    }
  return count;
}

guint64
ls_text_window_get_line (LsTextWindow *self, const char *at)
{
  self->n_lines +=
      ls_count_line_breaks (self->counted, at) - ls_count_line_breaks (at, self->counted);
  self->counted = at;
  return self->n_lines + 1;
}

gboolean
ls_text_window_extend (LsTextWindow *self, GError **error)
{
  guint64 line = ls_text_window_get_line (self, self->at);
  gsize kept = (gsize) (self->end - self->at);
  char *buffer;
  gsize count;

  if (kept >= LS_TEXT_WINDOW_MAX_BYTES)
    {
      g_set_error (error, LS_ERROR, LS_ERROR_LIMIT,
                   _ ("The item that starts on line %lu is larger than the limit of %lu MiB. "
                      "Record the trace without such large arguments."),
                   (gulong) line, (gulong) (LS_TEXT_WINDOW_MAX_BYTES >> 20));
      return FALSE;
    }
  self->buffer_offset = ls_text_window_get_offset (self, self->at);
  /* Doubling keeps the work of parsing a long item again and again linear. */
  if (kept > self->capacity / 2 && self->capacity < LS_TEXT_WINDOW_MAX_BYTES)
    self->capacity *= 2;
  else if (kept < INITIAL_BYTES / 2)
    self->capacity = INITIAL_BYTES;
  buffer = memcpy (g_atomic_rc_box_alloc (self->capacity + LS_TEXT_WINDOW_PADDING), self->at, kept);
  g_atomic_rc_box_release (self->buffer);
  self->buffer = buffer;
  count = ls_source_read (self->import->source, self->buffer + kept, self->capacity - kept);
  memset (self->buffer + kept + count, 0, LS_TEXT_WINDOW_PADDING);
  self->has_ended = kept + count < self->capacity;
  self->at = self->counted = self->buffer;
  self->end = self->buffer + kept + count;
  return ls_import_go_on (self->import, error);
}

void
ls_text_window_put_back (LsTextWindow *self, const GString *text, guint64 line)
{
  gsize size = text->len + (gsize) (self->end - self->at);
  char *buffer = g_atomic_rc_box_alloc0 (size + LS_TEXT_WINDOW_PADDING);

  memcpy (mempcpy (buffer, text->str, text->len), self->at, size - text->len);
  self->buffer_offset = ls_text_window_get_offset (self, self->at) - text->len;
  g_atomic_rc_box_release (self->buffer);
  self->at = self->counted = self->buffer = buffer;
  self->end = buffer + size;
  self->n_lines = line - 1;
  while (self->capacity < size)
    self->capacity *= 2;
}

gboolean
ls_text_window_init (LsTextWindow *self, LsImport *import, GError **error)
{
  char *buffer = g_atomic_rc_box_alloc0 (LS_TEXT_WINDOW_PADDING);

  *self = (LsTextWindow){ .at = buffer,
                          .end = buffer,
                          .import = import,
                          .buffer = buffer,
                          .capacity = INITIAL_BYTES,
                          .counted = buffer };
  if (!ls_text_window_extend (self, error))
    return FALSE;
  if (memcmp (self->at, BYTE_ORDER_MARK, strlen (BYTE_ORDER_MARK)) == 0)
    self->at += strlen (BYTE_ORDER_MARK);
  return TRUE;
}

void
ls_text_window_clear (LsTextWindow *self)
{
  g_clear_pointer (&self->buffer, g_atomic_rc_box_release);
}

char *
ls_text_window_hold (LsTextWindow *self)
{
  return g_atomic_rc_box_acquire (self->buffer);
}
