/* Plain text, for a terminal, a mail or a chat. */
#include "model/base/text.h"
#include "model/post/writers.h"

#define INDENT 3
#define COLUMN_GAP "  "

gboolean
ls_part_continues (const LsPart *self, const LsPartPlace *place)
{
  if (place->previous == NULL || place->previous->kind == LS_PART_FOLD)
    return TRUE;
  if (self->kind == LS_PART_HEADING || self->kind == LS_PART_FOLD || self->number > 1)
    return FALSE;
  return place->is_under_heading || self->kind != LS_PART_ITEM
         || place->previous->kind == LS_PART_ITEM;
}

gsize *
ls_rows_dup_widths (const GPtrArray *rows, guint n_columns)
{
  gsize *widths = g_new0 (gsize, n_columns);

  for (guint i = 0; i < rows->len; i++)
    for (guint column = 0; column < n_columns; column++)
      widths[column] =
          MAX (widths[column], ls_text_measure_columns (((GStrv) rows->pdata[i])[column]));
  return widths;
}

void
ls_append_padded (GString *out, const char *text, gsize width, LsCellKind kind)
{
  int padding = (int) (width - MIN (width, ls_text_measure_columns (text)));

  if (kind == LS_CELLS_FIGURES)
    g_string_append_printf (out, "%*s%s", padding, "", text);
  else
    g_string_append_printf (out, "%s%*s", text, padding, "");
}

void
ls_part_append_aligned (const LsPart *self, int indent, GString *out)
{
  g_autofree gsize *widths = ls_rows_dup_widths (self->rows, self->n_columns);

  for (guint i = 0; i < self->rows->len; i++)
    {
      g_autoptr (GString) line = g_string_new (NULL);

      for (guint column = 0; column < self->n_columns; column++)
        {
          ls_append_padded (line, ((GStrv) self->rows->pdata[i])[column], widths[column],
                            self->columns[column].kind);
          g_string_append (line, COLUMN_GAP);
        }
      g_string_append_printf (out, "%*s%s\n", indent, "", g_strchomp (line->str));
    }
}

static void
write_point (const LsPart *self, GString *out)
{
  g_autofree char *title = g_strdup_printf ("%u. %s", self->number, self->title);

  ls_text_append_wrapped (out, title, 0, INDENT);
  ls_text_append_wrapped (out, self->text, INDENT, INDENT);
  ls_text_append_wrapped (out, self->more, INDENT, INDENT);
}

void
ls_part_write_text (const LsPart *self, const LsPartPlace *place, GString *out)
{
  int indent = place->is_under_heading && self->kind != LS_PART_HEADING ? INDENT : 0;
  g_autofree char *fact = self->title ? g_strconcat (self->title, ": ", self->text, NULL) : NULL;

  if (!ls_part_continues (self, place))
    g_string_append_c (out, '\n');
  if (self->kind == LS_PART_TABLE)
    ls_part_append_aligned (self, indent, out);
  else if (self->kind == LS_PART_POINT)
    write_point (self, out);
  else if (self->kind != LS_PART_FOLD)
    ls_text_append_wrapped (out, fact ? fact : self->text, indent,
                            indent + (self->kind == LS_PART_ITEM ? 2 : 0));
}
