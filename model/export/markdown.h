/* Text that stays text in Markdown. Backslashes stop the syntax itself, but sites look for
 * mentions, issue numbers, addresses and emoji after parsing, and leave only code alone. So a word
 * that could be one of those is set as code.
 *
 * Both take a printable line; see model/base/text.h. */
#pragma once

#include <glib.h>

void ls_markdown_append_text (GString *out, const char *text, gboolean is_in_table);
void ls_markdown_append_code (GString *out, const char *text, gboolean is_in_table);
