#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/counters.h"

static gboolean
run_counters (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsTable) table = ls_counter_table_new (&scope, NULL);
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  LsJsonWriter json;
  LsTableWriter *writer;

  if (!ls_request_check_filter (request, error))
    return FALSE;
  writer = ls_report_start (request, &json, columns, n_columns);
  for (guint64 i = 0; i < MIN (request->limit, ls_table_count_rows (table)); i++)
    {
      ls_table_get_row (table, i, cells);
      ls_table_writer_add (writer, cells);
    }
  ls_report_finish (request, &json, writer, request->limit < ls_table_count_rows (table));
  return TRUE;
}

const LsCommand ls_command_counters = {
  .name = "counters",
  .summary = N_ ("List each counter’s minimum, mean and maximum"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .run = run_counters,
};
