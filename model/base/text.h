#pragma once

#include <glib.h>

/* Text from a capture, fit for one line of a terminal or a label: valid UTF-8 in which control
 * characters and direction overrides are spelled out ("\x1b"). Past @max_characters it is cut with
 * an ellipsis; 0 means no limit. */
char *ls_text_dup_line (const char *text, gsize max_characters);

/* Like ls_text_dup_line(), but keeps line breaks and tabs. */
char *ls_text_dup_paragraph (const char *text, gsize max_characters);
