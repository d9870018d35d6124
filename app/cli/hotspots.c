#include "model/analysis/hotspots.h"

#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/base/messages.h"

static LsHotspotSource source = LS_SOURCE_CPU;

static gboolean
parse_source (const char *option, const char *value, gpointer data, GError **error)
{
  static const char *const names[LS_N_SOURCES] = {
    [LS_SOURCE_CPU] = "cpu", [LS_SOURCE_API] = "api", [LS_SOURCE_GPU] = "gpu"
  };

  for (source = 0; source < LS_N_SOURCES; source++)
    if (g_str_equal (value, names[source]))
      return TRUE;
  return ls_fail_usage (error, _ ("--source takes cpu, api or gpu, not “%s”."), value);
}

static const GOptionEntry options[] = {
  { "source", 0, 0, G_OPTION_ARG_CALLBACK, parse_source,
    N_ ("Slices on threads (the default), API calls alone, or GPU work"), "cpu|api|gpu" },
  { 0 },
};

static const LsColumn columns[] = {
  { "self_ns", N_ ("Self"), LS_COLUMN_DURATION },
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION },
  { "count", N_ ("Count"), LS_COLUMN_COUNT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
};

static gboolean
run_hotspots (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (GArray) hotspots = ls_hotspots_compute (capture, source, request->range, NULL);
  LsJsonWriter json;
  LsTableWriter *table = ls_report_start (request, &json, columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < MIN (hotspots->len, request->limit); i++)
    {
      const LsHotspot *hotspot = &g_array_index (hotspots, LsHotspot, i);

      ls_table_writer_add (table, (LsTableCell[]){ { .number = hotspot->self_ns },
                                                   { .number = hotspot->total_ns },
                                                   { .number = (gint64) hotspot->count },
                                                   { hotspot->name } });
    }
  ls_report_finish (request, &json, table, hotspots->len > request->limit);
  if (!ls_capture_has_source (capture, source))
    ls_print_message (request->input_path, ls_hotspot_source_explain_absence (source));
  return TRUE;
}

const LsCommand ls_command_hotspots = {
  .name = "hotspots",
  .summary = N_ ("Rank names by the time they take"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_LIMIT,
  .options = options,
  .run = run_hotspots,
};
