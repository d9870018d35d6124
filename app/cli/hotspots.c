#include "model/analysis/hotspots.h"

#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/samples.h"
#include "model/base/messages.h"

static LsHotspotSource source = LS_N_SOURCES; /* until one is chosen */
static char *event_name;

static gboolean
parse_source (const char *option, const char *value, gpointer data, GError **error)
{
  static const char *const names[LS_N_SOURCES] = { [LS_SOURCE_CPU] = "cpu",
                                                   [LS_SOURCE_API] = "api",
                                                   [LS_SOURCE_GPU] = "gpu",
                                                   [LS_SOURCE_SAMPLES] = "samples" };

  for (source = 0; source < LS_N_SOURCES; source++)
    if (g_str_equal (value, names[source]))
      return TRUE;
  return ls_fail_usage (error, _ ("--source takes cpu, api, gpu or samples, not “%s”."), value);
}

static const GOptionEntry options[] = {
  { "source", 0, 0, G_OPTION_ARG_CALLBACK, parse_source,
    N_ ("Slices on threads, API calls alone, GPU work or samples; by default the first that the "
        "capture has"),
    "cpu|api|gpu|samples" },
  { "event", 0, 0, G_OPTION_ARG_STRING, &event_name,
    N_ ("The sampled event to rank by; by default the most frequent"), N_ ("NAME") },
  { 0 },
};

static const LsColumn columns[] = {
  { "self_ns", N_ ("Self"), LS_COLUMN_DURATION },
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION },
  { "count", N_ ("Count"), LS_COLUMN_COUNT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
};

static const LsColumn sample_columns[] = {
  { "self_samples", N_ ("Self samples"), LS_COLUMN_COUNT },
  { "total_samples", N_ ("Total samples"), LS_COLUMN_COUNT },
  { "self_weight", N_ ("Self weight"), LS_COLUMN_COUNT },
  { "total_weight", N_ ("Total weight"), LS_COLUMN_COUNT },
  { "module", N_ ("Module"), LS_COLUMN_TEXT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
};

static GArray *
rank_samples (const LsCapture *capture, LsRange range, GError **error)
{
  g_autoptr (GArray) events = ls_sampled_events_list (capture);
  g_autoptr (GString) known = g_string_new (NULL);

  for (guint i = 0; i < events->len; i++)
    {
      guint32 event = g_array_index (events, LsSampledEvent, i).label;

      if (event_name == NULL || g_str_equal (event_name, ls_capture_get_name (capture, event)))
        return ls_samples_compute_hotspots (capture, event, range, NULL);
      g_string_append_printf (known, "%s%s", i > 0 ? ", " : "",
                              ls_capture_get_name (capture, event));
    }
  if (events->len == 0)
    return g_array_new (FALSE, FALSE, sizeof (LsHotspot));
  ls_fail_usage (error, _ ("The capture has no samples of “%s”. It has: %s."), event_name,
                 known->str);
  return NULL;
}

static void
write_hotspot (LsTableWriter *table, const LsHotspot *hotspot)
{
  const LsTableCell slice_cells[] = { { .number = hotspot->self_ns },
                                      { .number = hotspot->total_ns },
                                      { .number = (gint64) hotspot->count },
                                      { hotspot->name } };
  const LsTableCell sample_cells[] = { { .number = (gint64) hotspot->count },
                                       { .number = (gint64) hotspot->total_count },
                                       { .number = hotspot->self_weight },
                                       { .number = hotspot->total_weight },
                                       { hotspot->module },
                                       { hotspot->name } };

  ls_table_writer_add (table, source == LS_SOURCE_SAMPLES ? sample_cells : slice_cells);
}

static gboolean
run_hotspots (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (GArray) hotspots = NULL;
  LsJsonWriter json;
  LsTableWriter *table;

  if (source == LS_N_SOURCES)
    source = event_name ? LS_SOURCE_SAMPLES : ls_capture_choose_source (capture);
  hotspots = source == LS_SOURCE_SAMPLES
                 ? rank_samples (capture, request->range, error)
                 : ls_hotspots_compute (capture, source, request->range, NULL);
  if (hotspots == NULL)
    return FALSE;
  table = source == LS_SOURCE_SAMPLES
              ? ls_report_start (request, &json, sample_columns, G_N_ELEMENTS (sample_columns))
              : ls_report_start (request, &json, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < MIN (hotspots->len, request->limit); i++)
    write_hotspot (table, &g_array_index (hotspots, LsHotspot, i));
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
