/* Reads the cells of the lines in view. For a slow table a job does that, with a margin, so that
 * steady scrolling finds them ready. */
#include <string.h>

#include "widgets/table/table-private.h"

#define MARGIN_LINES 64

struct _LsFetchedLines
{
  LsOutline *outline;
  guint64 first;
  guint64 end;
  guint n_columns;
  LsTableCell *cells;
};

static void
free_lines (gpointer data)
{
  LsFetchedLines *lines = data;

  g_clear_pointer (&lines->outline, ls_table_view_release_outline);
  g_free (lines->cells);
  g_free (lines);
}

static gpointer
read_lines (gpointer input, GCancellable *cancellable, GError **error)
{
  LsFetchedLines *lines = g_memdup2 (input, sizeof *lines);
  const LsOutline *outline = g_steal_pointer (&lines->outline);

  lines->cells = g_new0 (LsTableCell, (lines->end - lines->first) * lines->n_columns);
  for (guint64 i = lines->first; i < lines->end && !g_cancellable_is_cancelled (cancellable); i++)
    {
      LsLine line = ls_outline_get_line (outline, i);

      ls_table_get_row (line.table, line.index,
                        &lines->cells[(i - lines->first) * lines->n_columns]);
    }
  return lines;
}

static void
take_lines (gpointer owner, gpointer lines, const GError *error)
{
  LsTableView *self = owner;

  g_clear_pointer (&self->fetched, free_lines);
  self->fetched = lines;
  ls_table_view_update_spinner (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
ls_table_view_fetch (LsTableView *self, guint64 first, guint64 end)
{
  static const LsJobClass job = { read_lines, take_lines, free_lines, free_lines };
  guint64 n_lines = ls_outline_count_lines (self->outline);
  LsFetchedLines wanted = { self->outline, first - MIN (first, MARGIN_LINES),
                            MIN (end + MARGIN_LINES, n_lines), self->geometry.n_columns };

  /* A job is left to finish, or nothing would appear while the scrollbar is dragged. */
  if (!ls_table_is_slow (ls_outline_get_table (self->outline)) || self->fetch_job != NULL)
    return;
  if (self->fetched != NULL && self->fetched->first <= first - MIN (first, MARGIN_LINES / 2)
      && self->fetched->end >= MIN (end + MARGIN_LINES / 2, n_lines))
    return;
  ls_outline_ref (self->outline);
  ls_job_start (&self->fetch_job, &job, self, g_memdup2 (&wanted, sizeof wanted));
  ls_table_view_update_spinner (self);
}

gboolean
ls_table_view_read_line (LsTableView *self, guint64 line, LsTableCell *cells)
{
  const LsFetchedLines *fetched = self->fetched;
  LsLine row = ls_outline_get_line (self->outline, line);

  if (!ls_table_is_slow (row.table))
    ls_table_get_row (row.table, row.index, cells);
  else if (fetched != NULL && line >= fetched->first && line < fetched->end)
    memcpy (cells, &fetched->cells[(line - fetched->first) * fetched->n_columns],
            fetched->n_columns * sizeof *cells);
  else
    return FALSE;
  return TRUE;
}

void
ls_table_view_forget_fetched (LsTableView *self)
{
  ls_job_cancel (&self->fetch_job);
  g_clear_pointer (&self->fetched, free_lines);
  for (guint i = 0; i < self->slots->len; i++)
    g_array_index (self->slots, LsTableSlot, i).line = LS_NO_LINE;
}
