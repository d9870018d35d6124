/* Markdown as GitHub and Discourse read it. Tables are padded, for chats that show their source. */
#include <string.h>

#include "model/base/text.h"
#include "model/export/markdown.h"
#include "model/post/writers.h"

/* Of the rule under a column's title. */
#define MIN_COLUMN_WIDTH 3

static void
append_sentences (GString *out, const char *text)
{
  for (LsQuoted quoted; ls_text_find_quoted (text, &quoted); text = quoted.after)
    {
      g_autofree char *before = g_strndup (text, (gsize) (quoted.opening - text));
      g_autofree char *name = g_strndup (quoted.start, (gsize) (quoted.end - quoted.start));

      ls_markdown_append_text (out, before, FALSE);
      if (*name != '\0')
        ls_markdown_append_code (out, name, FALSE);
      else
        g_string_append (out, "“”");
    }
  ls_markdown_append_text (out, text, FALSE);
}

static void
append_between (GString *out, const char *before, const char *text, const char *after)
{
  g_autoptr (GString) line = g_string_new (NULL);

  /* On a line of its own, since a list's item starts afresh too. */
  append_sentences (line, text);
  g_string_append_printf (out, "%s%s%s", before, line->str, after);
}

static GPtrArray *
dup_escaped_rows (const LsPart *self)
{
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint i = 0; i < self->rows->len; i++)
    {
      GStrv row = g_new0 (char *, self->n_columns + 1);

      for (guint column = 0; column < self->n_columns; column++)
        {
          const char *text = ((GStrv) self->rows->pdata[i])[column];
          GString *cell = g_string_new (" ");

          if (i > 0 && self->columns[column].kind == LS_CELLS_NAMES)
            ls_markdown_append_code (cell, text, TRUE);
          else
            ls_markdown_append_text (cell, text, TRUE);
          row[column] = g_string_free (g_string_append_c (cell, ' '), FALSE);
        }
      g_ptr_array_add (rows, row);
    }
  return rows;
}

static void
append_rule (const LsPart *self, const gsize *widths, GString *out)
{
  for (guint column = 0; column < self->n_columns; column++)
    {
      g_autofree char *dashes = g_strnfill (MAX (widths[column], MIN_COLUMN_WIDTH) - 1, '-');

      g_string_append_printf (out, "|%s%c", dashes,
                              self->columns[column].kind == LS_CELLS_FIGURES ? ':' : '-');
    }
  g_string_append (out, "|\n");
}

static void
write_table (const LsPart *self, GString *out)
{
  g_autoptr (GPtrArray) rows = dup_escaped_rows (self);
  g_autofree gsize *widths = ls_rows_dup_widths (rows, self->n_columns);

  if (self->columns[self->n_columns - 1].kind != LS_CELLS_FIGURES)
    widths[self->n_columns - 1] = 0;
  for (guint i = 0; i < rows->len; i++)
    {
      for (guint column = 0; column < self->n_columns; column++)
        ls_append_padded (g_string_append_c (out, '|'), ((GStrv) rows->pdata[i])[column],
                          widths[column], self->columns[column].kind);
      g_string_append (out, "|\n");
      if (i == 0)
        append_rule (self, widths, out);
    }
}

/* Two spaces end a line, and unlike a backslash they do not show where that is not understood. */
static void
write_point (const LsPart *self, GString *out)
{
  g_string_append_printf (out, "%u. ", self->number);
  append_between (out, "**", self->title, "**  \n");
  append_between (out, "   ", self->text, "  \n");
  append_between (out, "   ", self->more, "\n");
}

static void
write_fold (const LsPart *self, GString *out)
{
  g_autofree char *title = g_markup_escape_text (self->text, -1);

  g_string_append_printf (out, "<details><summary>%s</summary>\n", title);
}

void
ls_part_write_markdown (const LsPart *self, const LsPartPlace *place, GString *out)
{
  if (place->previous != NULL
      && (self->kind != LS_PART_ITEM || place->previous->kind != LS_PART_ITEM))
    g_string_append_c (out, '\n');
  switch (self->kind)
    {
    case LS_PART_LEAD:
      append_between (out, "**", self->text, "**\n");
      break;
    case LS_PART_PARAGRAPH:
      append_between (out, "", self->text, "\n");
      break;
    case LS_PART_HEADING:
      append_between (out, place->is_folded ? "**" : "### ", self->text,
                      place->is_folded ? "**\n" : "\n");
      break;
    case LS_PART_ITEM:
      if (self->title != NULL)
        append_between (out, "- **", self->title, ":**");
      append_between (out, self->title ? " " : "- ", self->text, "\n");
      break;
    case LS_PART_POINT:
      write_point (self, out);
      break;
    case LS_PART_TABLE:
      write_table (self, out);
      break;
    default:
      write_fold (self, out);
    }
  if (place->is_folded && place->next == NULL)
    g_string_append (out, "\n</details>\n");
}
