#include "model/import/frame-logs/table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/decimal.h"
#include "model/base/error.h"
#include "model/base/range.h"
#include "model/import/frame-logs/cells.h"

#define SEPARATORS ",;\t"
#define MAX_HEADER_LINE 100
#define MAX_LINE_BYTES LS_SOURCE_HEAD_BYTES
#define MAX_AHEAD_ROWS 500
#define MAX_AHEAD_BYTES ((gsize) 1 << 20)

typedef struct
{
  char *text; /* NULL if it is too long to be a row */
  guint64 offset;
  guint64 number;
  gboolean is_whole;
} Line;

static void
clear_line (gpointer line)
{
  g_free (((Line *) line)->text);
}

static void
clear_column (gpointer data)
{
  LsColumn *column = data;

  g_free (column->title);
  g_free (column->name);
}

static LsColumn
make_column (const char *title)
{
  char name[LS_CELL_NAME_BYTES];

  ls_cell_fold (title, name);
  return (LsColumn){ g_strdup (title), g_strdup (name) };
}

static void
init_table (LsTable *self)
{
  self->columns = g_array_new (FALSE, FALSE, sizeof (LsColumn));
  g_array_set_clear_func (self->columns, clear_column);
  self->ahead = g_array_new (FALSE, FALSE, sizeof (Line));
  g_array_set_clear_func (self->ahead, clear_line);
  self->preamble = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  self->text = g_string_new (NULL);
  self->cells = g_ptr_array_new ();
}

void
ls_table_clear (LsTable *self)
{
  if (self->builder != NULL)
    ls_lines_clear (&self->lines);
  if (self->columns == NULL)
    return;
  g_array_unref (self->columns);
  g_array_unref (self->ahead);
  g_ptr_array_unref (self->preamble);
  g_string_free (self->text, TRUE);
  g_ptr_array_unref (self->cells);
}

/* Returns the number of cells up to the last one that is not empty. */
static guint
split (LsTable *self, const char *line, gssize length)
{
  guint n_used;

  g_string_append_len (g_string_truncate (self->text, 0), line, length);
  ls_cells_split (self->text->str, self->separator, self->cells);
  for (n_used = self->cells->len;
       n_used > 0 && *ls_table_get_text (self, (int) n_used - 1) == '\0';)
    n_used--;
  return n_used;
}

static gboolean
try_header (LsTable *self, const char *line, gsize length, LsHeaderTest is_header)
{
  for (const char *separator = SEPARATORS; *separator != '\0'; separator++)
    {
      guint n_used;

      if (length > MAX_LINE_BYTES || memchr (line, *separator, length) == NULL)
        continue;
      self->separator = *separator;
      n_used = split (self, line, (gssize) length);
      g_array_set_size (self->columns, 0);
      for (guint i = 0; i < n_used; i++)
        {
          LsColumn column = make_column (g_ptr_array_index (self->cells, i));

          g_array_append_val (self->columns, column);
        }
      if (is_header (self))
        return TRUE;
    }
  return FALSE;
}

LsProbe
ls_table_probe (const char *head, gsize size, LsHeaderTest is_header)
{
  g_auto (LsTable) table = { 0 };
  char first = head[strspn (head, " \t\r\n")];

  /* A list of strings in JSON would pass for a header. */
  if (first == '{' || first == '[')
    return LS_PROBE_NO;
  init_table (&table);
  for (guint i = 0; i < MAX_HEADER_LINE && *head != '\0'; i++)
    {
      gsize length = strcspn (head, "\r\n");

      if (try_header (&table, head, length, is_header))
        return LS_PROBE_YES;
      head += length;
      head += g_str_has_prefix (head, "\r\n") ? 2 : *head != '\0';
    }
  return LS_PROBE_NO;
}

static gboolean
read_header (LsTable *self, LsHeaderTest is_header)
{
  g_autoptr (GPtrArray) above = g_ptr_array_new_with_free_func (g_free);
  gboolean is_found = FALSE;

  while (!is_found && above->len < MAX_HEADER_LINE && ls_lines_next (&self->lines))
    {
      is_found = try_header (self, self->lines.text, self->lines.length, is_header);
      if (!is_found)
        g_ptr_array_add (above,
                         g_strndup (self->lines.text, MIN (self->lines.length, MAX_LINE_BYTES)));
    }
  for (guint i = 0; is_found && i < above->len; i++)
    {
      guint n_used = split (self, g_ptr_array_index (above, i), -1);

      g_ptr_array_set_size (self->cells, (int) n_used);
      g_ptr_array_add (self->cells, NULL);
      if (n_used > 0)
        g_ptr_array_add (self->preamble, g_strdupv ((char **) self->cells->pdata));
    }
  return is_found;
}

/* The line's text is borrowed. */
static gboolean
read_line (LsLines *lines, Line *line)
{
  if (!ls_lines_next (lines))
    return FALSE;
  *line = (Line){ NULL, lines->offset, lines->number, lines->is_whole };
  if (lines->length > MAX_LINE_BYTES)
    return TRUE;
  line->text = lines->text;
  for (gsize i = strlen (line->text); i < lines->length; i++)
    if (line->text[i] == '\0')
      line->text[i] = ' ';
  return TRUE;
}

/* The cells of each column vote. Where none proves a mark, as with "16,667", those of the whole
 * table do, and after that the mark that occurs is taken. */
static void
find_decimal_marks (LsTable *self)
{
  g_autofree int *comma_leads = g_new0 (int, self->columns->len);
  gboolean has_point = FALSE;
  int table_lead = 0;

  ls_table_begin_survey (self);
  while (ls_table_next (self))
    for (guint i = 0; i < self->columns->len; i++)
      {
        const char *cell = ls_table_get_text (self, (int) i);
        char mark = ls_cell_find_decimal_mark (cell);
        int vote = (mark == ',') - (mark == '.');

        comma_leads[i] += vote;
        table_lead += vote;
        has_point |= g_ascii_isdigit (*cell) && cell[strspn (cell, "0123456789")] == '.';
      }
  if (table_lead == 0)
    table_lead = !has_point && self->separator != ',';
  for (guint i = 0; i < self->columns->len; i++)
    g_array_index (self->columns, LsColumn, i).has_decimal_comma =
        (comma_leads[i] != 0 ? comma_leads[i] : table_lead) > 0;
}

gboolean
ls_table_open (LsTable *self, LsImport *import, LsHeaderTest is_header, GError **error)
{
  gsize ahead_bytes = 0;
  Line line;

  init_table (self);
  self->builder = import->builder;
  ls_lines_init (&self->lines, import);
  if (!read_header (self, is_header))
    {
      if (ls_table_finish (self, error))
        g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                             _ ("The log has no row of column names. Copy or record it again."));
      return FALSE;
    }
  while (self->ahead->len < MAX_AHEAD_ROWS && ahead_bytes < MAX_AHEAD_BYTES
         && read_line (&self->lines, &line))
    {
      line.text = g_strdup (line.text);
      ahead_bytes += self->lines.length;
      g_array_append_val (self->ahead, line);
    }
  find_decimal_marks (self);
  return TRUE;
}

gboolean
ls_table_finish (LsTable *self, GError **error)
{
  return ls_lines_finish (&self->lines, !self->is_cut, error);
}

static int
find_column (LsTable *self, const char *names, gboolean takes)
{
  int found = LS_NO_COLUMN;

  for (gsize length; (length = strcspn (names, " ")) > 0; names += length + (names[length] == ' '))
    for (guint i = 0; i < self->columns->len; i++)
      {
        LsColumn *column = &g_array_index (self->columns, LsColumn, i);

        if (strncmp (column->name, names, length) != 0 || column->name[length] != '\0')
          continue;
        column->is_taken |= takes;
        if (found == LS_NO_COLUMN)
          found = (int) i;
      }
  return found;
}

int
ls_table_take (LsTable *self, const char *names)
{
  return find_column (self, names, TRUE);
}

gboolean
ls_table_has (LsTable *self, const char *names)
{
  return find_column (self, names, FALSE) != LS_NO_COLUMN;
}

void
ls_table_part_column (LsTable *self, const char *first, const char *second)
{
  g_autofree char *fused = g_strconcat (first, second, NULL);
  char name[LS_CELL_NAME_BYTES];
  int index;

  ls_cell_fold (fused, name);
  index = find_column (self, name, FALSE);
  if (index == LS_NO_COLUMN)
    return;
  g_array_remove_index (self->columns, (guint) index);
  g_array_insert_vals (self->columns, (guint) index,
                       (LsColumn[]){ make_column (first), make_column (second) }, 2);
  find_decimal_marks (self);
}

void
ls_table_begin_survey (LsTable *self)
{
  self->is_surveying = TRUE;
}

static gboolean
next_line (LsTable *self, Line *line)
{
  if (self->next_ahead < self->ahead->len)
    {
      *line = g_array_index (self->ahead, Line, self->next_ahead++);
      return TRUE;
    }
  if (!self->is_surveying)
    return read_line (&self->lines, line);
  self->is_surveying = FALSE;
  self->next_ahead = 0;
  self->n_previous_cells = 0;
  return FALSE;
}

/* As in both halves of a row whose cell holds a line break. */
static gboolean
has_lone_quote (const char *text)
{
  gboolean is_open = FALSE;

  for (const char *quote = strchr (text, '"'); quote != NULL; quote = strchr (quote + 1, '"'))
    is_open = !is_open;
  return is_open;
}

/* Comments, and the header where logs were joined. */
static gboolean
is_remark (const LsTable *self)
{
  const char *first = ls_table_get_text (self, 0);

  return g_str_has_prefix (first, "//")
         || (*first != '\0'
             && g_str_equal (first, g_array_index (self->columns, LsColumn, 0).title));
}

gboolean
ls_table_next (LsTable *self)
{
  Line line;

  while (next_line (self, &line))
    {
      gboolean is_damaged = line.text == NULL || has_lone_quote (line.text);
      guint n_used = split (self, is_damaged ? "" : line.text, -1);
      guint n_expected = self->n_previous_cells > 0 ? self->n_previous_cells : self->columns->len;

      self->offset = line.offset;
      self->line = line.number;
      self->is_whole = line.is_whole;
      if (is_damaged)
        ls_table_complain (self, LS_PROBLEM_DAMAGED_TEXT, LS_NO_COLUMN);
      if (n_used == 0 || is_remark (self))
        continue;
      if (!line.is_whole && self->cells->len < n_expected)
        {
          self->is_cut = TRUE;
          continue;
        }
      if (n_used > self->columns->len)
        ls_table_complain (self, LS_PROBLEM_UNREAD_PART, (int) n_used - 1);
      self->n_previous_cells = self->cells->len;
      return TRUE;
    }
  return FALSE;
}

gboolean
ls_table_reaches (const LsTable *self, int column)
{
  return column >= 0 && (guint) column < self->cells->len;
}

const char *
ls_table_get_text (const LsTable *self, int column)
{
  return ls_table_reaches (self, column) ? g_ptr_array_index (self->cells, column) : "";
}

static gboolean
clean_number (const LsTable *self, int column, char number[LS_CELL_NUMBER_BYTES])
{
  return ls_table_reaches (self, column)
         && ls_cell_clean_number (
             ls_table_get_text (self, column),
             g_array_index (self->columns, LsColumn, column).has_decimal_comma ? ',' : '.', number);
}

double
ls_table_get_number (const LsTable *self, int column)
{
  const char *cell = ls_table_get_text (self, column);
  char number[LS_CELL_NUMBER_BYTES];

  if (ls_cell_is_missing (cell))
    return NAN;
  if (clean_number (self, column, number))
    {
      char *end = NULL;
      double value = g_ascii_strtod (number, &end);

      if (*end == '\0' && isfinite (value))
        return value;
    }
  ls_table_complain (self, LS_PROBLEM_INVALID_VALUE, column);
  return NAN;
}

gint64
ls_table_get_time (const LsTable *self, int column, int scale)
{
  char number[LS_CELL_NUMBER_BYTES];
  LsDecimal value;

  if (!clean_number (self, column, number)
      || !ls_decimal_parse (number, strlen (number), scale, &value) || value.whole < LS_TIME_MIN
      || value.whole >= LS_TIME_MAX)
    return LS_NO_TIME;
  return ls_decimal_round (value);
}

void
ls_table_complain (const LsTable *self, LsProblemKind kind, int column)
{
  g_autofree char *detail = NULL;

  if (self->is_surveying)
    return;
  if (column != LS_NO_COLUMN)
    detail = g_strdup_printf ("%s: \"%s\"",
                              (guint) column < self->columns->len
                                  ? g_array_index (self->columns, LsColumn, column).title
                                  : "no column name",
                              ls_table_get_text (self, column));
  ls_builder_add_problem (self->builder, &(LsProblem){ kind, 1, self->offset, self->line, detail });
}

static int
compare_numbers (gconstpointer first, gconstpointer second)
{
  double a = *(const double *) first;
  double b = *(const double *) second;

  return (a > b) - (a < b);
}

double
ls_find_median (GArray *numbers)
{
  g_array_sort (numbers, compare_numbers);
  return numbers->len > 0 ? g_array_index (numbers, double, numbers->len / 2) : NAN;
}
