#pragma once

#include <glib.h>

/* Text from a capture, fit for one line of a terminal or a label: valid UTF-8 in which control
 * characters and direction overrides are spelled out ("\x1b"). Past @max_characters it is cut with
 * an ellipsis; 0 means no limit. */
char *ls_text_dup_line (const char *text, gsize max_characters);

/* Like ls_text_dup_line(), but keeps line breaks and tabs. */
char *ls_text_dup_paragraph (const char *text, gsize max_characters);

/* The rest take such printable text. */

/* The cells that it takes in a terminal. */
gsize ls_text_measure_columns (const char *line);
/* Breaks @line at spaces or wide characters to fit a terminal, and ends it. */
void ls_text_append_wrapped (GString *out, const char *line, int first_indent, int indent);

/* What stands between “ and ”. */
typedef struct
{
  const char *opening;
  const char *start;
  const char *end;
  const char *after;
} LsQuoted;

/* The first in @line. */
gboolean ls_text_find_quoted (const char *line, LsQuoted *quoted);

/* A name in a right-to-left script would swap places with the figures beside it, so it gets
 * Unicode's isolates around it. Any other is just copied. */
char *ls_text_dup_isolated (const char *name);
/* The same for each quoted name. */
char *ls_text_dup_isolating_quoted (const char *text);
