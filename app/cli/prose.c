#include "app/cli/prose.h"

#include <stdio.h>

#include "model/base/text.h"

#define LINE_CHARACTERS 100

void
ls_print_wrapped (const char *text, int indent)
{
  g_autofree char *printable = ls_text_dup_line (text, 0);
  g_auto (GStrv) words = g_strsplit (printable, " ", 0);
  glong column = 0;

  for (char **word = words; *word != NULL; word++)
    {
      glong length = g_utf8_strlen (*word, -1);

      if (column > 0 && indent + column + length >= LINE_CHARACTERS)
        {
          putchar ('\n');
          column = 0;
        }
      printf ("%*s%s", column == 0 ? indent : 1, "", *word);
      column += length + 1;
    }
  putchar ('\n');
}
