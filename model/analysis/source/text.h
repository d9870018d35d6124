/* A source file that a capture names, found on this machine and made fit to show. It is immutable.
 * Blocks, so keep it off the main thread. */
#pragma once

#include <gio/gio.h>

#define LS_SOURCE_TEXT_MAX_BYTES (16 << 20)

typedef struct
{
  const char *recorded_path; /* not trusted */
  const char *folder;        /* where the user keeps sources; NULL or empty for none */
  gboolean prefers_folder;   /* to a file that is at the recorded path */
} LsSourceSearch;

typedef struct
{
  char *path; /* that was found, or NULL */
  gint64 modified_s;
  /* With tabs expanded, and as from ls_text_dup_line(). Empty if the file was not found, is too
   * large or is no text. */
  GPtrArray *lines;
} LsSourceText;

/* In the folder, the file whose path shares the longest ending with the recorded one counts. */
LsSourceText *ls_source_text_load (const LsSourceSearch *search, GCancellable *cancellable);
LsSourceText *ls_source_text_ref (LsSourceText *self);
void ls_source_text_unref (LsSourceText *self);

/* Whether it was found, and has not changed since. */
gboolean ls_source_text_is_current (const LsSourceText *self);

/* NULL past the end. */
static inline const char *
ls_source_text_get_line (const LsSourceText *self, guint32 number)
{
  return number - 1 < self->lines->len ? g_ptr_array_index (self->lines, number - 1) : NULL;
}

/* Why the text is missing or may not fit samples up to line @last_number, compiled by
 * @source_time_s; or NULL. Translated. */
char *ls_source_text_dup_warning (const LsSourceText *self, const LsSourceSearch *search,
                                  gint64 source_time_s, guint32 last_number);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSourceText, ls_source_text_unref)
