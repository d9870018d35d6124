/* A sliding window over a source of text. A parser works in place between @at and @end, and asks
 * for more when an item runs past the end. */
#pragma once

#include "model/import/importer.h"

/* The largest item, such as one event with its arguments, that a parser can see at once. */
#define LS_TEXT_WINDOW_MAX_BYTES ((gsize) 256 << 20)

/* Enough for a scan of JSON, and for two loads of a vector. */
#define LS_TEXT_WINDOW_PADDING 96

typedef struct
{
  const char *at;     /* what is before it may be dropped */
  const char *end;    /* followed by LS_TEXT_WINDOW_PADDING zero bytes */
  gboolean has_ended; /* nothing follows @end */

  LsImport *import;
  char *buffer; /* a GRcBox */
  gsize capacity;
  guint64 buffer_offset; /* of the buffer's first byte in the source */
  const char *counted;   /* line breaks before this are in @n_lines */
  guint64 n_lines;
} LsTextWindow;

/* Reads the first text, and skips a byte order mark. */
gboolean ls_text_window_init (LsTextWindow *self, LsImport *import, GError **error);
void ls_text_window_clear (LsTextWindow *self);

/* Keeps the present text alive, unchanged, until g_atomic_rc_box_release(). Returns its start. */
char *ls_text_window_hold (LsTextWindow *self);

/* Reads more, which moves the text to a new buffer. Fails past the size limit, and when the import
 * must stop. */
gboolean ls_text_window_extend (LsTextWindow *self, GError **error);

/* Puts @text, which came just before @at and started on @line, into view again. */
void ls_text_window_put_back (LsTextWindow *self, const GString *text, guint64 line);

static inline guint64
ls_text_window_get_offset (const LsTextWindow *self, const char *at)
{
  return self->buffer_offset + (guint64) (at - self->buffer);
}

guint64 ls_count_line_breaks (const char *at, const char *end);
/* Counts from the previous call on, so it is cheap while @at only moves forward. */
guint64 ls_text_window_get_line (LsTextWindow *self, const char *at);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsTextWindow, ls_text_window_clear)
