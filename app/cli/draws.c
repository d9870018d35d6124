#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/draws/draw-gaps.h"
#include "model/analysis/draws/draw-table.h"
#include "model/base/messages.h"
#include "model/base/text.h"

static char *group_name;

static const GOptionEntry options[] = {
  { "group", 0, 0, G_OPTION_ARG_STRING, &group_name, N_ ("What a row is; each draw by default"),
    "draw|pass|shader|label" },
  { NULL },
};

/* LS_N_DRAW_GROUPINGS if there is none of that name. */
static LsDrawGrouping
find_grouping (void)
{
  LsDrawGrouping grouping = LS_DRAWS_BY_DRAW;

  while (group_name != NULL && grouping < LS_N_DRAW_GROUPINGS
         && !g_str_equal (group_name, ls_draw_grouping_get_id (grouping)))
    grouping++;
  return grouping;
}

static gboolean
check_draws (const LsRequest *request, GError **error)
{
  return find_grouping () < LS_N_DRAW_GROUPINGS
         || ls_fail_usage (error, _ ("--group takes draw, pass, shader or label."));
}

static void
write_readings (LsJsonWriter *json, const char *key, const GArray *readings)
{
  if (readings == NULL || readings->len == 0)
    {
      ls_json_put_null (json, key);
      return;
    }
  ls_json_open (json, key, '[');
  for (guint i = 0; i < readings->len; i++)
    {
      ls_json_open (json, NULL, '{');
      ls_json_put_string (json, "name", g_array_index (readings, LsDrawReading, i).name);
      ls_json_put_double (json, "value", g_array_index (readings, LsDrawReading, i).value);
      ls_json_close (json, '}');
    }
  ls_json_close (json, ']');
}

static void
write_details (LsJsonWriter *json, gconstpointer draw)
{
  write_readings (json, "statistics", ((const LsDraw *) draw)->statistics);
  write_readings (json, "counters", ((const LsDraw *) draw)->counters);
}

static void
write_gaps (LsJsonWriter *json, const LsDraws *draws)
{
  ls_json_open (json, "not_measured", '[');
  for (LsDrawPart part = 0; part < LS_N_DRAW_PARTS; part++)
    {
      g_autoptr (GPtrArray) gaps = ls_draw_part_list_gaps (draws->capture, part);
      g_autofree char *reason = ls_draw_part_dup_reason (draws->capture, part);

      if (!ls_draws_lack (draws, part))
        continue;
      ls_json_open (json, NULL, '{');
      ls_json_put_string (json, "part", ls_draw_part_get_id (part));
      ls_json_open (json, "reasons", '[');
      for (guint i = 0; i < gaps->len; i++)
        ls_json_put_string (json, NULL, gaps->pdata[i]);
      ls_json_close (json, ']');
      ls_json_put_string (json, "message", reason);
      ls_json_close (json, '}');
    }
  ls_json_close (json, ']');
}

static void
write_table (const LsRequest *request, const LsTable *table)
{
  const LsDraws *draws = ls_draw_table_get_draws (table);
  gboolean is_json = request->format == LS_OUTPUT_JSON;
  gboolean is_cut = request->limit < ls_table_count_rows (table);
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  LsJsonWriter json;
  LsTableWriter *writer =
      ls_report_start (request, &json, columns, is_json ? LS_N_FIXED_DRAW_COLUMNS : n_columns);

  for (guint64 i = 0; i < MIN (request->limit, ls_table_count_rows (table)); i++)
    {
      ls_table_get_row (table, i, cells);
      ls_table_writer_add_with (writer, cells, write_details, ls_draw_table_get_draw (table, i));
    }
  if (!is_json)
    {
      ls_report_finish (request, &json, writer, is_cut);
      return;
    }
  ls_table_writer_finish (writer);
  ls_json_put_integer (&json, "frames", draws->n_frames);
  ls_json_put_integer (&json, "draws", draws->draws->len);
  if (draws->draws->len > 0)
    ls_json_put_integer (&json, "time_ns", draws->time_ns);
  else
    ls_json_put_null (&json, "time_ns");
  write_gaps (&json, draws);
  ls_json_put_boolean (&json, "truncated", is_cut);
  ls_json_close (&json, '}');
}

/* They are too many for columns, so each shader of the listed rows gets a line. */
static void
print_statistics (const LsRequest *request, const LsTable *table)
{
  g_autoptr (GHashTable) printed = g_hash_table_new (NULL, NULL);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  for (guint64 i = 0; i < MIN (request->limit, ls_table_count_rows (table)); i++)
    {
      const LsDraw *draw = ls_draw_table_get_draw (table, i);
      const char *shader = draw->names[LS_DRAWS_BY_SHADER];
      g_autofree char *line = NULL;
      g_autofree char *printable = NULL;

      if (draw->statistics == NULL || shader == NULL
          || !g_hash_table_add (printed, (char *) shader))
        continue;
      ls_table_get_row (table, i, cells);
      line = g_strdup_printf (_ ("Statistics of “%s”: %s"), shader,
                              cells[LS_N_FIXED_DRAW_COLUMNS].text);
      printable = ls_text_dup_line (line, 0);
      puts (printable);
    }
}

static void
print_notes (const LsRequest *request, const LsTable *table)
{
  const LsDraws *draws = ls_draw_table_get_draws (table);
  g_autofree char *caption = ls_draws_dup_caption (draws);

  if (request->format == LS_OUTPUT_TEXT)
    {
      printf ("\n%s\n", caption);
      print_statistics (request, table);
    }
  for (LsDrawPart part = 0; part < LS_N_DRAW_PARTS; part++)
    {
      g_autofree char *note = ls_draws_dup_note (draws, part);

      if (ls_draws_lack (draws, part) && request->format == LS_OUTPUT_TEXT)
        puts (note);
      else if (ls_draws_lack (draws, part))
        ls_print_message (request->input_path, note);
    }
}

static gboolean
run_draws (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsDraws) draws = ls_draws_new (&scope, NULL);
  g_autoptr (LsTable) table = ls_draw_table_new (draws, find_grouping ());
  g_autofree char *absence = ls_draws_dup_absence (capture);

  if (!ls_request_check_filter (request, error))
    return FALSE;
  write_table (request, table);
  if (draws->draws->len == 0)
    ls_print_message (request->input_path,
                      absence ? absence : _ ("No draw is in the range and matches the filter."));
  else if (request->format != LS_OUTPUT_JSON)
    print_notes (request, table);
  return TRUE;
}

const LsCommand ls_command_draws = {
  .name = "draws",
  .summary = N_ ("Rank the draws of detailed frames by GPU time"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .check = check_draws,
  .run = run_draws,
};
