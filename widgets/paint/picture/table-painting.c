/* Paints the lines of a table that fit, with the columns that fit. */
#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/paint/names.h"
#include "widgets/paint/picture/sheet.h"

#define ROW_PX 20
#define GAP_PX 14
#define INDENT_PX 12
#define BAR_PX 56
#define BAR_HEIGHT_PX 8
#define BAR_GAP_PX 6
#define SELECTION_TINT 50
#define STRIPE_TINT 110
/* Of the width: what the names keep before another column stays, and what any other text may take.
 */
#define NAME_SHARE 0.36
#define TEXT_SHARE 0.3

typedef struct
{
  LsLine line;
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
} Row;

typedef struct
{
  const LsPainting *painting;
  const LsColumn *columns;
  guint n_columns;
  guint main_column;
  Row *rows;
  guint n_rows;
  double widths_px[LS_TABLE_MAX_COLUMNS]; /* 0 for one that is left out */
} Grid;

static char *
dup_words (const LsColumn *column, const LsTableCell *cell)
{
  if (cell->is_unmeasured)
    return g_strdup ("–");
  return column->type == LS_COLUMN_TEXT ? g_strdup (cell->text ? cell->text : "")
                                        : ls_column_dup_words (column, cell);
}

static double
get_bar_room (const LsColumn *column)
{
  return column->has_bar ? BAR_PX + BAR_GAP_PX : 0;
}

/* 0 if no row has anything in it. */
static double
measure_column (const Grid *self, guint index, double limit_px)
{
  const LsColumn *column = &self->columns[index];
  double width_px = 0;

  for (guint i = 0; i < self->n_rows && column->title != NULL; i++)
    {
      g_autofree char *words = dup_words (column, &self->rows[i].cells[index]);
      double indent_px =
          index == self->main_column ? (double) self->rows[i].line.depth * INDENT_PX : 0;

      if (!self->rows[i].cells[index].is_unmeasured)
        width_px = fmax (width_px, indent_px
                                       + ls_lettering_measure (self->painting->lettering,
                                                               LS_TEXT_REGULAR, words, limit_px));
    }
  if (width_px == 0)
    return 0;
  width_px = fmax (width_px, ls_lettering_measure (self->painting->lettering, LS_TEXT_SMALL,
                                                   _ (column->title), limit_px));
  return ceil (fmin (width_px, limit_px)) + 1 + get_bar_room (column);
}

static double
find_excess (const Grid *self, double room_px)
{
  for (guint i = 0; i < self->n_columns; i++)
    room_px -= self->widths_px[i] > 0 ? self->widths_px[i] + GAP_PX : 0;
  return -room_px - GAP_PX;
}

/* The one that the table can best spare, or else the last. */
static gboolean
drop_column (Grid *self)
{
  guint worst = self->main_column;

  for (guint i = 0; i < self->n_columns; i++)
    if (i != self->main_column && self->widths_px[i] > 0
        && (worst == self->main_column
            || self->columns[i].spare_rank >= self->columns[worst].spare_rank))
      worst = i;
  if (worst != self->main_column)
    self->widths_px[worst] = 0;
  return worst != self->main_column;
}

static void
fit_columns (Grid *self, double room_px)
{
  guint n_wide = 0;
  double spare_px;

  for (guint i = 0; i < self->n_columns; i++)
    self->widths_px[i] =
        measure_column (self, i, room_px * (i == self->main_column ? NAME_SHARE : TEXT_SHARE));
  while (find_excess (self, room_px) > 0 && drop_column (self))
    continue;
  spare_px = -find_excess (self, room_px);
  for (guint i = 0; i < self->n_columns; i++)
    n_wide += self->columns[i].is_wide && self->widths_px[i] > 0;
  for (guint i = 0; i < self->n_columns; i++)
    if (self->widths_px[i] > 0 && (n_wide > 0 ? self->columns[i].is_wide : i == self->main_column))
      self->widths_px[i] += floor (spare_px / MAX (n_wide, 1));
}

static void
write_cell (const Grid *self, const LsColumn *column, const char *words, LsTextStyle style,
            LsColor color, cairo_rectangle_t box)
{
  LsLettering *lettering = self->painting->lettering;
  double room_px = box.width - get_bar_room (column);

  if (column->type == LS_COLUMN_TEXT)
    words = ls_lettering_shorten_name (lettering, words, room_px);
  else
    box.x += fmax (room_px - ls_lettering_measure (lettering, style, words, room_px), 0);
  ls_painting_write (self->painting, style, color, words, box.x, box.y + box.height / 2, room_px);
}

static void
paint_cell (const Grid *self, const Row *row, guint index, cairo_rectangle_t box)
{
  const LsTheme *theme = self->painting->theme;
  const LsColumn *column = &self->columns[index];
  const LsTableCell *cell = &row->cells[index];
  g_autofree char *words = dup_words (column, cell);
  double indent_px =
      index == self->main_column ? fmin ((double) row->line.depth * INDENT_PX, box.width / 2) : 0;

  if (column->has_bar && !cell->is_unmeasured && cell->bar > 0)
    ls_painting_fill (self->painting,
                      column->is_signed && cell->decimal > 0 ? theme->gpu : theme->cpu,
                      box.x + box.width - BAR_PX, box.y + (ROW_PX - BAR_HEIGHT_PX) / 2.0,
                      ceil (fmin (cell->bar, 1) * BAR_PX), BAR_HEIGHT_PX);
  box.x += indent_px;
  box.width -= indent_px;
  write_cell (self, column, words, LS_TEXT_REGULAR,
              cell->is_muted || cell->is_unmeasured ? theme->muted_text : theme->text, box);
}

/* The titles if @row is NULL. */
static void
paint_row (const Grid *self, const Row *row, LsSheet *sheet)
{
  cairo_rectangle_t box = { LS_SHEET_MARGIN_PX, sheet->y_px, 0, ROW_PX };

  for (guint i = 0; i < self->n_columns; i++)
    {
      box.width = self->widths_px[i];
      if (box.width <= 0)
        continue;
      if (row != NULL)
        paint_cell (self, row, i, box);
      else
        write_cell (self, &self->columns[i], _ (self->columns[i].title), LS_TEXT_SMALL,
                    self->painting->theme->muted_text, box);
      box.x += box.width + GAP_PX;
    }
  sheet->y_px += ROW_PX;
}

static void
write_extent (const LsSheet *sheet, guint64 first, guint n_shown, guint64 n_lines)
{
  g_autofree char *from = ls_format_count (first + 1);
  g_autofree char *to = ls_format_count (first + n_shown);
  g_autofree char *all = ls_format_count (n_lines);
  g_autofree char *text = g_strdup_printf (_ ("rows %s to %s of %s"), from, to, all);

  ls_sheet_write_extent (sheet, text);
}

void
ls_exhibit_paint_table (const LsExhibit *self, LsSheet *sheet, int room_px)
{
  const LsTable *table = ls_outline_get_table (self->outline);
  const LsTheme *theme = sheet->painting.theme;
  guint64 n_lines = ls_outline_count_lines (self->outline);
  guint n_rows = (guint) MIN (n_lines, (guint64) MAX (room_px / ROW_PX - 1, 0));
  guint64 first = MIN (self->first_line, n_lines - n_rows);
  g_autofree Row *rows = g_new0 (Row, n_rows);
  Grid grid = { &sheet->painting, .main_column = ls_table_find_main_column (table), .rows = rows,
                .n_rows = n_rows };

  if (n_rows == 0)
    return;
  grid.columns = ls_table_get_columns (table, &grid.n_columns);
  for (guint i = 0; i < n_rows; i++)
    {
      rows[i].line = ls_outline_get_line (self->outline, first + i);
      ls_table_get_row (rows[i].line.table, rows[i].line.index, rows[i].cells);
    }
  if (n_rows < n_lines && self->overlay == NULL)
    write_extent (sheet, first, n_rows, n_lines);
  fit_columns (&grid, sheet->width_px - 2 * LS_SHEET_MARGIN_PX);
  paint_row (&grid, NULL, sheet);
  for (guint i = 0; i < n_rows; i++)
    {
      if (first + i == self->selected_line)
        ls_painting_fill (grid.painting,
                          ls_color_blend (theme->background, theme->accent, SELECTION_TINT), 0,
                          sheet->y_px, sheet->width_px, ROW_PX);
      else if (i % 2 == 0)
        ls_painting_fill (grid.painting,
                          ls_color_blend (theme->background, theme->group_background, STRIPE_TINT),
                          0, sheet->y_px, sheet->width_px, ROW_PX);
      paint_row (&grid, &rows[i], sheet);
    }
}
