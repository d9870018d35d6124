#include "model/export/table-writer.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "model/export/markdown.h"

/* Plain text takes its column widths from this many rows, and streams the rest. */
#define MEASURED_ROWS 1000
#define SECOND_NS 1000000000
#define LEAST_PERCENT 0.1

struct _LsTableWriter
{
  LsJsonWriter *json;
  LsOutputFormat format;
  const LsColumn *columns;
  guint n_columns;
  GPtrArray *held_rows; /* NULL once they are printed */
  gsize *widths;
};

static void
open_json_row (LsTableWriter *self, const LsTableCell *cells)
{
  ls_json_open (self->json, NULL, '{');
  for (guint i = 0; i < self->n_columns; i++)
    if (cells[i].is_unmeasured)
      ls_json_put_null (self->json, self->columns[i].key);
    else if (self->columns[i].type == LS_COLUMN_TEXT)
      ls_json_put_string (self->json, self->columns[i].key, cells[i].text);
    else if (ls_column_type_is_decimal (self->columns[i].type))
      ls_json_put_double (self->json, self->columns[i].key, cells[i].decimal);
    else
      ls_json_put_integer (self->json, self->columns[i].key, cells[i].number);
}

static void
write_json_row (LsTableWriter *self, const LsTableCell *cells)
{
  open_json_row (self, cells);
  ls_json_close (self->json, '}');
}

static void
write_csv_text (FILE *out, const char *text)
{
  g_autofree char *printable = ls_text_dup_paragraph (text, 0);
  g_autoptr (GString) field = g_string_new (printable);

  /* A spreadsheet would run what follows one of these as a formula. */
  if (*printable != '\0' && strchr ("=+-@\t", *printable) != NULL)
    g_string_prepend_c (field, '\'');
  g_string_replace (field, "\"", "\"\"", 0);
  fprintf (out, strpbrk (field->str, "\",;\n\t") ? "\"%s\"" : "%s", field->str);
}

static void
write_csv_row (LsTableWriter *self, const LsTableCell *cells)
{
  FILE *out = self->json->out;
  char decimal[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < self->n_columns; i++)
    {
      if (cells == NULL)
        fputs (self->columns[i].key, out);
      else if (self->columns[i].type == LS_COLUMN_TEXT && cells[i].text != NULL)
        write_csv_text (out, cells[i].text);
      else if (self->columns[i].type == LS_COLUMN_VALUE && !cells[i].is_unmeasured)
        fputs (g_ascii_formatd (decimal, sizeof decimal, "%.15g", cells[i].decimal), out);
      else if (ls_column_type_is_decimal (self->columns[i].type) && !cells[i].is_unmeasured)
        fputs (g_ascii_formatd (decimal, sizeof decimal, "%.6f", cells[i].decimal), out);
      else if (self->columns[i].type != LS_COLUMN_TEXT && !cells[i].is_unmeasured)
        fprintf (out, "%" G_GINT64_FORMAT, cells[i].number);
      fputc (i + 1 < self->n_columns ? ',' : '\n', out);
    }
}

/* To a tenth, since most rows of a flat profile are below one percent. Never rounds to none or all.
 */
static char *
word_share (double share)
{
  double percent = share * 100;

  if (percent > 0 && percent < LEAST_PERCENT)
    return g_strdup_printf ("<%.1f %%", LEAST_PERCENT);
  return g_strdup_printf ("%.1f %%", share < 1 ? MIN (percent, 100 - LEAST_PERCENT) : percent);
}

char *
ls_table_cell_dup_words (const LsTableCell *cell, LsColumnType type)
{
  if (cell->is_unmeasured)
    return g_strdup (type != LS_COLUMN_TEXT && cell->text != NULL ? cell->text
                                                                  : _ ("not measured"));
  switch (type)
    {
    case LS_COLUMN_COUNT:
      return ls_format_count ((guint64) cell->number);
    case LS_COLUMN_BYTES:
      return ls_format_bytes (cell->number);
    case LS_COLUMN_ID:
      return g_strdup_printf ("%" G_GINT64_FORMAT, cell->number);
    case LS_COLUMN_DECIMAL:
      return g_strdup_printf ("%.2f", cell->decimal);
    case LS_COLUMN_SHARE:
      return word_share (cell->decimal);
    case LS_COLUMN_VALUE:
      return ls_format_value (cell->decimal);
    case LS_COLUMN_DURATION:
      return ls_format_duration (cell->number);
    case LS_COLUMN_TIME:
      return ls_format_time (cell->number, cell->number < SECOND_NS ? SECOND_NS - 1 : SECOND_NS);
    default:
      return ls_text_dup_line (cell->text ? cell->text : "", 0);
    }
}

char *
ls_column_dup_words (const LsColumn *column, const LsTableCell *cell)
{
  g_autofree char *words = ls_table_cell_dup_words (cell, column->type);
  gboolean is_positive =
      ls_column_type_is_decimal (column->type) ? cell->decimal > 0 : cell->number > 0;

  return column->is_signed && is_positive && !cell->is_unmeasured ? g_strconcat ("+", words, NULL)
                                                                  : g_steal_pointer (&words);
}

/* The titles if @cells is NULL. */
static GStrv
word_row (const LsTableWriter *self, const LsTableCell *cells)
{
  GStrv words = g_new0 (char *, self->n_columns + 1);

  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].title == NULL)
      words[i] = g_strdup ("");
    else
      words[i] = cells ? ls_column_dup_words (&self->columns[i], &cells[i])
                       : g_strdup (_ (self->columns[i].title));
  return words;
}

static void
write_markdown_row (LsTableWriter *self, const LsTableCell *cells)
{
  g_auto (GStrv) words = word_row (self, cells);
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < self->n_columns; i++)
    {
      if (self->columns[i].title == NULL)
        continue;
      g_string_append (line, "| ");
      ls_markdown_append_text (line, words[i], TRUE);
      g_string_append_c (line, ' ');
    }
  fprintf (self->json->out, "%s|\n", line->str);
}

static void
write_markdown_header (LsTableWriter *self)
{
  write_markdown_row (self, NULL);
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].title != NULL)
      fputs (self->columns[i].type == LS_COLUMN_TEXT ? "| --- " : "| ---: ", self->json->out);
  fputs ("|\n", self->json->out);
}

static void
print_aligned (const LsTableWriter *self, char *const *words)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < self->n_columns; i++)
    {
      gsize width = ls_text_measure_columns (words[i]);
      int padding = (int) (MAX (self->widths[i], width) - width);

      if (self->columns[i].title == NULL)
        continue;
      if (self->columns[i].type == LS_COLUMN_TEXT)
        {
          g_autofree char *name = ls_text_dup_isolated (words[i]);

          g_string_append_printf (line, "%s%*s  ", name, padding, "");
        }
      else
        g_string_append_printf (line, "%*s%s  ", padding, "", words[i]);
    }
  fprintf (self->json->out, "%s\n", g_strchomp (line->str));
}

static void
print_held_rows (LsTableWriter *self)
{
  g_autoptr (GPtrArray) rows = g_steal_pointer (&self->held_rows);

  for (guint i = 0; rows != NULL && i < rows->len; i++)
    print_aligned (self, g_ptr_array_index (rows, i));
}

static void
write_text_row (LsTableWriter *self, const LsTableCell *cells)
{
  g_auto (GStrv) words = word_row (self, cells);

  if (self->held_rows == NULL)
    {
      print_aligned (self, words);
      return;
    }
  for (guint i = 0; i < self->n_columns; i++)
    self->widths[i] = MAX (self->widths[i], ls_text_measure_columns (words[i]));
  g_ptr_array_add (self->held_rows, g_steal_pointer (&words));
  if (self->held_rows->len == MEASURED_ROWS)
    print_held_rows (self);
}

LsTableWriter *
ls_table_writer_new (LsJsonWriter *json, LsOutputFormat format, const char *key,
                     const LsColumn *columns, guint n_columns)
{
  LsTableWriter *self = g_new (LsTableWriter, 1);

  *self = (LsTableWriter){ json,
                           format,
                           columns,
                           n_columns,
                           g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev),
                           g_new0 (gsize, n_columns) };
  if (format == LS_OUTPUT_JSON)
    ls_json_open (json, key, '[');
  else if (format == LS_OUTPUT_MARKDOWN)
    write_markdown_header (self);
  else
    ls_table_writer_add (self, NULL);
  return self;
}

void
ls_table_writer_add (LsTableWriter *self, const LsTableCell *cells)
{
  static void (*const writers[]) (LsTableWriter *, const LsTableCell *) = {
    [LS_OUTPUT_TEXT] = write_text_row,
    [LS_OUTPUT_JSON] = write_json_row,
    [LS_OUTPUT_CSV] = write_csv_row,
    [LS_OUTPUT_MARKDOWN] = write_markdown_row,
  };

  writers[self->format](self, cells);
}

void
ls_table_writer_add_with (LsTableWriter *self, const LsTableCell *cells,
                          void (*write_more) (LsJsonWriter *json, gconstpointer data),
                          gconstpointer data)
{
  if (self->format != LS_OUTPUT_JSON)
    {
      ls_table_writer_add (self, cells);
      return;
    }
  open_json_row (self, cells);
  write_more (self->json, data);
  ls_json_close (self->json, '}');
}

void
ls_table_writer_finish (LsTableWriter *self)
{
  print_held_rows (self);
  if (self->format == LS_OUTPUT_JSON)
    ls_json_close (self->json, ']');
  g_free (self->widths);
  g_free (self);
}
