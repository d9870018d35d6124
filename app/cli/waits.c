#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/waits/wait-tables.h"
#include "model/base/messages.h"

static gboolean lists_threads;
static gboolean hides_idle;

static const GOptionEntry options[] = {
  { "threads", 0, 0, G_OPTION_ARG_NONE, &lists_threads,
    N_ ("List each thread’s running, runnable and blocked time instead") },
  { "no-idle", 0, 0, G_OPTION_ARG_NONE, &hides_idle,
    N_ ("Leave out the waits of threads that have nothing to do") },
  { NULL },
};

typedef struct
{
  const LsWaits *waits;
  const LsWaitRow *row;
} Line;

static void
write_details (LsJsonWriter *json, gconstpointer data)
{
  const LsPlaces *places = ((const Line *) data)->waits->places;
  const LsWaitRow *row = ((const Line *) data)->row;

  ls_json_open (json, "stack", '[');
  for (guint32 id = row->place; id != 0; id = ls_places_get (places, id)->caller)
    ls_json_put_string (json, NULL, ls_places_get (places, id)->name);
  ls_json_close (json, ']');
  ls_json_put_string (json, "source", ls_wait_source_get_id (row->source));
  ls_json_put_string (json, "system_call", row->object.system_call);
  ls_json_put_boolean (json, "other_objects", row->has_other_objects);
  ls_json_put_boolean (json, "idle", row->is_idle);
  ls_json_put_boolean (json, "cut", row->n_cut > 0);
  ls_json_put_boolean (json, "uninterruptible", (row->flags & LS_WAIT_UNINTERRUPTIBLE) != 0);
  ls_json_put_boolean (json, "io", (row->flags & LS_WAIT_FOR_IO) != 0);
  ls_json_put_boolean (json, "wakeup_recorded", row->has_waker);
  ls_json_put_integer (json, "longest_start_ns", row->longest.span.start_ns);
}

/* The words that stand in for unknown text are for people only. */
static void
add_wait (const LsRequest *request, LsTableWriter *writer, const LsWaits *waits,
          const LsTable *table, guint64 index)
{
  gboolean is_for_machines = request->format == LS_OUTPUT_JSON || request->format == LS_OUTPUT_CSV;
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  const LsWaitRow *row = ls_wait_table_get_row (table, index);
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  ls_table_get_row (table, index, cells);
  for (guint i = 0; is_for_machines && i < n_columns; i++)
    {
      cells[i].text = cells[i].is_muted || cells[i].is_unmeasured ? NULL : cells[i].text;
      if (g_str_equal (columns[i].key, "object"))
        cells[i].text = row->object.name;
    }
  ls_table_writer_add_with (writer, cells, write_details, &(Line){ waits, row });
}

static void
put_measured (LsJsonWriter *json, const char *key, gint64 number, gboolean is_measured)
{
  if (is_measured)
    ls_json_put_integer (json, key, number);
  else
    ls_json_put_null (json, key);
}

static void
write_totals (const LsWaits *waits, const LsTable *threads, LsJsonWriter *json)
{
  ls_table_write (threads, json, LS_OUTPUT_JSON, "threads", 0);
  ls_json_put_string (json, "source", ls_wait_source_get_id (waits->source));
  ls_json_put_integer (json, "range_ns", ls_range_length (waits->scope.range));
  put_measured (json, "cpu_ns", waits->cpu_ns, waits->cpu_ns != LS_NO_TIME);
  put_measured (json, "cores", waits->n_cores, waits->n_cores > 0);
  ls_json_put_string (json, "program", ls_program_get_name (&waits->program));
}

static void
write_report (const LsRequest *request, LsWaits *waits)
{
  g_autoptr (LsTable) threads = ls_thread_time_table_new (waits);
  gboolean is_of_threads = lists_threads && request->format != LS_OUTPUT_JSON;
  g_autoptr (LsTable) table =
      is_of_threads ? ls_table_ref (threads) : ls_wait_table_new (waits, !hides_idle);
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  gboolean is_cut = request->limit < ls_table_count_rows (table);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  LsJsonWriter json;
  LsTableWriter *writer = ls_report_start (request, &json, columns, n_columns);

  for (guint64 i = 0; i < MIN (request->limit, ls_table_count_rows (table)); i++)
    if (is_of_threads)
      {
        ls_table_get_row (table, i, cells);
        ls_table_writer_add (writer, cells);
      }
    else
      add_wait (request, writer, waits, table, i);
  if (request->format != LS_OUTPUT_JSON)
    {
      ls_report_finish (request, &json, writer, is_cut);
      return;
    }
  ls_table_writer_finish (writer);
  write_totals (waits, threads, &json);
  ls_json_put_boolean (&json, "truncated", is_cut);
  ls_json_close (&json, '}');
}

static gboolean
run_waits (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsWaits) waits = ls_waits_new (&scope, NULL);
  const char *note = ls_waits_explain_source (waits);

  if (!ls_request_check_filter (request, error))
    return FALSE;
  if (note != NULL)
    ls_print_message (request->input_path, note);
  if (waits->source != LS_WAITS_FROM_SCHEDULER)
    ls_print_message (NULL, ls_waits_get_recipe (waits->scope.capture));
  write_report (request, waits);
  return TRUE;
}

const LsCommand ls_command_waits = {
  .name = "waits",
  .summary = N_ ("List blocked time by thread, blocking call and stack"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .run = run_waits,
};
