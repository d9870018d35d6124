#include "model/export/outline-writer.h"

#include <string.h>

#include "model/base/output-file.h"
#include "model/base/wordings.h"

#define BUFFER_BYTES 65536
#define MAX_INDENTED_DEPTH 200

typedef struct
{
  LsOutputFile *file;
  GError *error;
} Sink;

static char *
dup_indented (const char *text, guint depth, LsOutputFormat format)
{
  GString *indented = g_string_new (NULL);

  /* Markdown drops plain spaces at the start of a cell, but keeps em spaces. */
  for (guint i = 0; i < MIN (depth, MAX_INDENTED_DEPTH); i++)
    g_string_append (indented, format == LS_OUTPUT_MARKDOWN ? "\u2003" : "  ");
  g_string_append (indented, text ? text : "");
  return g_string_free (indented, FALSE);
}

static void
write_lines (const LsOutline *outline, LsJsonWriter *json, LsOutputFormat format, guint64 first,
             guint64 end, GCancellable *cancellable)
{
  const LsTable *table = ls_outline_get_table (outline);
  gboolean is_for_people = format == LS_OUTPUT_TEXT || format == LS_OUTPUT_MARKDOWN;
  guint top_depth = first < end ? ls_outline_get_line (outline, first).depth : 0;
  guint n_columns;
  const LsColumn *own_columns = ls_table_get_columns (table, &n_columns);
  guint main_column = ls_table_find_main_column (table);
  LsColumn columns[LS_TABLE_MAX_COLUMNS + 1];
  LsTableCell cells[LS_TABLE_MAX_COLUMNS + 1];
  LsTableWriter *writer;

  memcpy (columns, own_columns, n_columns * sizeof *columns);
  columns[n_columns] = (LsColumn){ "depth", NULL, LS_COLUMN_ID };
  writer = ls_table_writer_new (json, format, "rows", columns,
                                n_columns + (ls_table_is_tree (table) ? 1 : 0));
  for (guint64 i = first;
       i < end && !ferror (json->out) && !g_cancellable_is_cancelled (cancellable); i++)
    {
      LsLine line = ls_outline_get_line (outline, i);
      g_autofree char *indented = NULL;

      ls_table_get_row (line.table, line.index, cells);
      cells[n_columns] = (LsTableCell){ .number = line.depth };
      if (is_for_people && line.depth > top_depth)
        cells[main_column].text = indented =
            dup_indented (cells[main_column].text, line.depth - top_depth, format);
      ls_table_writer_add (writer, cells);
    }
  ls_table_writer_finish (writer);
}

static void
write_document (const LsOutline *outline, FILE *out, LsOutputFormat format, guint64 first,
                guint64 count, GCancellable *cancellable)
{
  LsJsonWriter json = { out };

  if (format == LS_OUTPUT_JSON)
    ls_json_open (&json, NULL, '{');
  write_lines (outline, &json, format, first,
               first + MIN (count, ls_outline_count_lines (outline) - first), cancellable);
  if (format == LS_OUTPUT_JSON)
    ls_json_close (&json, '}');
}

static ssize_t
write_to_string (void *string, const char *bytes, size_t size)
{
  g_string_append_len (string, bytes, (gssize) size);
  return (ssize_t) size;
}

static FILE *
open_stream (gpointer target, cookie_write_function_t *write)
{
  FILE *out = fopencookie (target, "w", (cookie_io_functions_t){ .write = write });

  if (out == NULL)
    g_error ("Out of memory for a stream");
  return out;
}

char *
ls_outline_dup_text (const LsOutline *outline, LsOutputFormat format, guint64 first, guint64 count,
                     GCancellable *cancellable)
{
  GString *text = g_string_new (NULL);
  FILE *out = open_stream (text, write_to_string);

  write_document (outline, out, format, first, count, cancellable);
  fclose (out);
  return g_string_free (text, g_cancellable_is_cancelled (cancellable));
}

static ssize_t
write_to_file (void *data, const char *bytes, size_t size)
{
  Sink *sink = data;

  return sink->error == NULL && ls_output_file_write (sink->file, bytes, size, &sink->error)
             ? (ssize_t) size
             : 0;
}

gboolean
ls_outline_export (const LsOutline *outline, LsOutputFormat format, const char *path,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (LsOutputFile) file = ls_output_file_new (path, error);
  g_autofree char *buffer = g_malloc (BUFFER_BYTES);
  Sink sink = { file };
  locale_t locale;
  FILE *out;

  if (file == NULL)
    return FALSE;
  out = open_stream (&sink, write_to_file);
  setvbuf (out, buffer, _IOFBF, BUFFER_BYTES);
  locale = ls_use_plain_locale ();
  write_document (outline, out, format, 0, G_MAXUINT64, cancellable);
  uselocale (locale);
  fclose (out);
  if (sink.error != NULL)
    {
      g_propagate_error (error, sink.error);
      return FALSE;
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error)
         && ls_output_file_commit (file, error);
}
