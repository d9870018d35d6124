/* Reads a source of text line by line. A line ends with LF, CR LF or a lone CR. */
#pragma once

#include "model/import/text-window.h"

typedef struct
{
  char
      *text; /* without its ending, NUL-terminated; the caller may change it, until the next line */
  gsize length;
  guint64 number; /* from 1 */
  guint64 offset;
  gboolean is_whole; /* FALSE for a last line without an ending, which may have been cut */

  LsTextWindow window;
  GError *error;
} LsLines;

void ls_lines_init (LsLines *self, LsImport *import);
/* FALSE at the end, and when the import must stop. */
gboolean ls_lines_next (LsLines *self);
/* Counts a problem at the present line. @detail may be NULL. */
void ls_lines_complain (const LsLines *self, LsProblemKind kind, const char *detail);
/* After the last line: notes how the source ended, or fails if the import must stop. */
gboolean ls_lines_finish (LsLines *self, gboolean is_whole, GError **error);
void ls_lines_clear (LsLines *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsLines, ls_lines_clear)
