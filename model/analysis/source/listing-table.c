#include "model/analysis/source/listing-table.h"

#include <glib/gi18n.h>

#include "model/base/text.h"

#define MAX_NAME_CHARACTERS 100

enum
{
  LINE,
  SELF,
  TOTAL,
  CODE
};

static const LsColumn columns[] = {
  [LINE] = { "line", N_ ("Line"), LS_COLUMN_ID },
  [SELF] = { "self_samples", N_ ("Self"), LS_COLUMN_COUNT,
             N_ ("Samples taken on this line, or in code inlined into it"), TRUE },
  [TOTAL] = { "total_samples", N_ ("Total"), LS_COLUMN_COUNT,
              N_ ("Samples taken on this line or in what it calls"), TRUE, 1 },
  [CODE] = { "code", N_ ("Code"), LS_COLUMN_TEXT },
};

typedef struct
{
  LsSourceText *text;
  GArray *lines;
  guint n_in_text;      /* of @lines; the others get the rows after the text */
  GPtrArray *stand_ins; /* "file:line" for those */
  guint64 most_self;
  guint64 most_total;
} Rows;

static const LsPlace *
get_line (const Rows *self, guint index)
{
  return &g_array_index (self->lines, LsPlace, index);
}

/* How many of the lines with samples lie before line @number. */
static guint
count_before (const Rows *self, guint32 number)
{
  guint low = 0, high = self->lines->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (get_line (self, middle)->number < number)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static LsTableCell
make_count_cell (guint64 count, guint64 most)
{
  return (LsTableCell){ .number = (gint64) count,
                        .bar = (double) count / (double) MAX (most, 1),
                        .is_muted = count == 0 };
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Rows *self = data;
  LsPlace place = { .number = (guint32) index + 1 };

  if (index < self->text->lines->len)
    {
      guint at = count_before (self, place.number);

      if (at < self->lines->len && get_line (self, at)->number == place.number)
        place = *get_line (self, at);
      cells[CODE].text = ls_source_text_get_line (self->text, place.number);
    }
  else
    {
      guint past_text = (guint) index - self->text->lines->len;

      place = *get_line (self, self->n_in_text + past_text);
      cells[CODE].text = g_ptr_array_index (self->stand_ins, past_text);
    }
  cells[LINE].number = place.number;
  cells[SELF] = make_count_cell (place.self.count, self->most_self);
  cells[TOTAL] = make_count_cell (place.total.count, self->most_total);
}

static void
free_rows (gpointer data)
{
  Rows *self = data;

  ls_source_text_unref (self->text);
  g_array_unref (self->lines);
  g_ptr_array_unref (self->stand_ins);
  g_free (self);
}

LsTable *
ls_listing_table_new (LsSourceText *text, const char *recorded_path, GArray *lines, guint32 number,
                      guint64 *row)
{
  static const LsTableClass class = { get_row, free_rows };
  g_autofree char *base_name = g_path_get_basename (recorded_path);
  g_autofree char *name = ls_text_dup_line (base_name, MAX_NAME_CHARACTERS);
  guint n_text_lines = text->lines->len;
  Rows *self = g_new (Rows, 1);

  *self = (Rows){ ls_source_text_ref (text), g_array_ref (lines), 0,
                  g_ptr_array_new_with_free_func (g_free) };
  self->n_in_text = count_before (self, n_text_lines + 1);
  for (guint i = 0; i < lines->len; i++)
    {
      self->most_self = MAX (self->most_self, get_line (self, i)->self.count);
      self->most_total = MAX (self->most_total, get_line (self, i)->total.count);
      if (i >= self->n_in_text)
        g_ptr_array_add (self->stand_ins,
                         g_strdup_printf ("%s:%u", name, get_line (self, i)->number));
    }
  *row = number <= n_text_lines ? number - 1
                                : n_text_lines + count_before (self, number) - self->n_in_text;
  return ls_table_new (&class, columns, G_N_ELEMENTS (columns), n_text_lines + self->stand_ins->len,
                       self);
}
