#include "app/cli/prose.h"

#include <stdio.h>

#include "model/base/text.h"

void
ls_print_wrapped (const char *text, int indent)
{
  g_autofree char *printable = ls_text_dup_line (text, 0);
  g_autofree char *line = ls_text_dup_isolating_quoted (printable);
  g_autoptr (GString) lines = g_string_new (NULL);

  ls_text_append_wrapped (lines, line, indent, indent);
  fputs (lines->str, stdout);
}
