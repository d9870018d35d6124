#include <glib/gi18n.h>

#include "app/cli/profile-options.h"
#include "model/analysis/drivers/driver-table.h"
#include "model/base/messages.h"

#define ORDERS "module|function"
#define BASES "any|samples|calls"
/* Below each row, unless all rows are asked for. */
#define MAX_CHILDREN 5

static guint order = LS_DRIVERS_BY_MODULE;
static guint basis = LS_BASIS_ANY;
static char **added_modules;

static gboolean
parse_order (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, ORDERS, &order, error);
}

static gboolean
parse_basis (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, BASES, &basis, error);
}

static const GOptionEntry options[] = {
  { "group", 0, 0, G_OPTION_ARG_CALLBACK, parse_order,
    N_ ("Start from the modules, or from the own functions that call them"), ORDERS },
  { "basis", 0, 0, G_OPTION_ARG_CALLBACK, parse_basis,
    N_ ("Use samples or the API calls’ durations; by default samples if there are any"), BASES },
  { "mine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &added_modules,
    N_ ("A module that is own code, besides the program’s executable; may be repeated"),
    N_ ("MODULE") },
  { 0 },
};

/* People get the name after the figures, as it may be of any length, and then its note. */
typedef struct
{
  LsTableWriter *writer;
  guint n_columns;
  guint note; /* an index among the table's columns, of which the name is the first */
  gboolean is_for_people;
  guint64 n_rows_left;
  guint64 max_children;
  gboolean is_cut;
} Report;

static void
write_row (Report *self, const LsTable *table, guint64 index, guint depth)
{
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  g_autoptr (GString) name = g_string_new (NULL);

  ls_table_get_row (table, index, cells);
  for (guint level = 0; self->is_for_people && level < depth; level++)
    g_string_append (name, "· ");
  g_string_append (name, cells[0].text);
  if (self->is_for_people && *cells[self->note].text != '\0')
    g_string_append_printf (name, " – %s", cells[self->note].text);
  cells[self->n_columns] = (LsTableCell){ .number = depth };
  cells[self->n_columns + 1] = (LsTableCell){ name->str };
  ls_table_writer_add (self->writer, cells + 1);
}

static void
write_rows (Report *self, const LsTable *table,
            guint depth) /* NOLINT(misc-no-recursion): three levels */
{
  gboolean is_counted = depth == 0 || !self->is_for_people;
  for (guint64 i = 0; i < ls_table_count_rows (table); i++)
    {
      g_autoptr (LsTable) children = NULL;

      if (is_counted ? self->n_rows_left == 0 : i == self->max_children)
        {
          self->is_cut = TRUE;
          return;
        }
      self->n_rows_left -= is_counted;
      write_row (self, table, i, depth);
      children = ls_table_new_children (table, i, NULL);
      if (children != NULL)
        write_rows (self, children, depth + 1);
    }
}

static void
put_share (LsJsonWriter *json, const char *key, double share)
{
  if (isnan (share))
    ls_json_put_null (json, key);
  else
    ls_json_put_double (json, key, share);
}

static void
write_headline (LsJsonWriter *json, const LsDrivers *drivers)
{
  static const char *const owners[LS_N_OWNERS] = { "own", "gpu_drivers", "libraries", "kernel",
                                                   "unknown" };

  ls_json_put_string (json, "basis", drivers->basis == LS_BASIS_SAMPLES ? "samples" : "calls");
  ls_json_put_string (json, "event", drivers->event);
  if (drivers->basis == LS_BASIS_SAMPLES)
    ls_json_put_integer (json, "samples", (gint64) drivers->n_samples);
  else
    ls_json_put_null (json, "samples");
  if (drivers->cpu_time_ns != LS_NO_TIME)
    ls_json_put_integer (json, "cpu_time_ns", drivers->cpu_time_ns);
  else
    ls_json_put_null (json, "cpu_time_ns");
  ls_json_open (json, "shares", '{');
  for (LsOwner owner = 0; owner < LS_N_OWNERS; owner++)
    put_share (json, owners[owner], drivers->shares[owner]);
  ls_json_close (json, '}');
  put_share (json, "symbol_coverage", drivers->symbol_coverage);
}

static void
write_report (const LsRequest *request, LsDrivers *drivers)
{
  g_autoptr (LsTable) table = ls_driver_table_new (drivers, order);
  g_autofree char *caption = ls_drivers_dup_caption (drivers);
  Report report = { .is_for_people =
                        request->format == LS_OUTPUT_TEXT || request->format == LS_OUTPUT_MARKDOWN,
                    .n_rows_left = request->limit };
  const LsColumn *own_columns = ls_table_get_columns (table, &report.n_columns);
  LsColumn columns[LS_TABLE_MAX_COLUMNS];
  LsJsonWriter json = { .out = stdout };

  report.max_children =
      report.is_for_people && request->limit != G_MAXUINT64 ? MAX_CHILDREN : G_MAXUINT64;
  for (guint i = 0; i < report.n_columns; i++)
    {
      columns[i] = own_columns[i];
      if (g_str_equal (columns[i].key, "note"))
        {
          report.note = i;
          columns[i].title = NULL;
        }
    }
  columns[report.n_columns] = (LsColumn){ "depth", NULL, LS_COLUMN_COUNT };
  columns[report.n_columns + 1] = own_columns[0];
  if (request->format == LS_OUTPUT_JSON)
    {
      ls_json_open (&json, NULL, '{');
      write_headline (&json, drivers);
    }
  else if (request->format == LS_OUTPUT_TEXT && drivers->charges->len > 0)
    printf ("%s\n\n", caption);
  report.writer =
      ls_table_writer_new (&json, request->format, "rows", columns + 1, report.n_columns + 1);
  write_rows (&report, table, 0);
  ls_report_finish (request, &json, report.writer, report.is_cut);
}

static gboolean
run_drivers (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_auto (GStrv) own_modules = ls_dup_own_modules (capture, added_modules, error);
  g_autoptr (LsDrivers) drivers =
      own_modules ? ls_drivers_new (&scope, basis, (const char *const *) own_modules, NULL) : NULL;

  if (drivers == NULL || !ls_request_check_filter (request, error))
    return FALSE;
  write_report (request, drivers);
  if (drivers->charges->len == 0 && ls_drivers_explain_absence (drivers) != NULL)
    ls_print_message (request->input_path, ls_drivers_explain_absence (drivers));
  return TRUE;
}

const LsCommand ls_command_drivers = {
  .name = "drivers",
  .summary = N_ ("Charge time in drivers and libraries to the calls that cause it"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .run = run_drivers,
};
