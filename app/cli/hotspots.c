#include <glib/gi18n.h>

#include "app/cli/profile-options.h"
#include "model/analysis/profile/ranking.h"

#define GROUPINGS "function|module|thread|category"

static guint grouping = LS_BY_FUNCTION;
static gboolean wants_statistics;

static gboolean
parse_grouping (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, GROUPINGS, &grouping, error);
}

static const GOptionEntry options[] = {
  { "group", 0, 0, G_OPTION_ARG_CALLBACK, parse_grouping, N_ ("What a row stands for"), GROUPINGS },
  { "stats", 0, 0, G_OPTION_ARG_NONE, &wants_statistics,
    N_ ("Add the mean, median, p95 and longest duration, which takes a scan of the slices") },
  { 0 },
};

static const LsColumn columns[] = {
  { "self_ns", N_ ("Self"), LS_COLUMN_DURATION },
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION },
  { "count", N_ ("Count"), LS_COLUMN_COUNT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
};

static const LsColumn statistics_columns[] = {
  { "self_ns", N_ ("Self"), LS_COLUMN_DURATION },
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION },
  { "count", N_ ("Count"), LS_COLUMN_COUNT },
  { "mean_ns", N_ ("Mean"), LS_COLUMN_DURATION },
  { "median_ns", N_ ("Median"), LS_COLUMN_DURATION },
  { "p95_ns", N_ ("p95"), LS_COLUMN_DURATION },
  { "longest_ns", N_ ("Longest"), LS_COLUMN_DURATION },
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

static void
write_row (LsTableWriter *table, const LsRankedRow *row)
{
  const LsHotspot *hotspot = &row->hotspot;
  const LsTableCell slice_cells[] = { { .number = hotspot->self_ns },
                                      { .number = hotspot->total_ns },
                                      { .number = (gint64) hotspot->count },
                                      { hotspot->name } };
  const LsTableCell statistics_cells[] = { slice_cells[0],
                                           slice_cells[1],
                                           slice_cells[2],
                                           { .number = row->mean_ns },
                                           { .number = row->median_ns },
                                           { .number = row->p95_ns },
                                           { .number = row->longest_ns },
                                           { hotspot->name } };
  const LsTableCell sample_cells[] = { { .number = (gint64) hotspot->count },
                                       { .number = (gint64) hotspot->total_count },
                                       { .number = hotspot->self_weight },
                                       { .number = hotspot->total_weight },
                                       { hotspot->module },
                                       { hotspot->name } };

  if (hotspot->module != NULL)
    ls_table_writer_add (table, sample_cells);
  else
    ls_table_writer_add (table, wants_statistics ? statistics_cells : slice_cells);
}

static LsTableWriter *
start_report (const LsRequest *request, const LsProfile *profile, LsJsonWriter *json)
{
  if (profile->options.source == LS_SOURCE_SAMPLES)
    return ls_report_start (request, json, sample_columns, G_N_ELEMENTS (sample_columns));
  if (wants_statistics)
    return ls_report_start (request, json, statistics_columns, G_N_ELEMENTS (statistics_columns));
  return ls_report_start (request, json, columns, G_N_ELEMENTS (columns));
}

static gboolean
run_hotspots (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsProfile) profile = ls_request_new_profile (request, capture, grouping, error);
  g_autoptr (LsRanking) ranking = NULL;
  LsJsonWriter json;
  LsTableWriter *table;

  if (profile == NULL)
    return FALSE;
  ranking = !wants_statistics && ls_ranking_can_be_quick (profile)
                ? ls_ranking_new_quick (profile, NULL)
                : ls_ranking_new (profile, NULL, NULL);
  if (!ls_request_check_filter (request, error))
    return FALSE;
  table = start_report (request, profile, &json);
  for (guint i = 0; i < MIN (ranking->rows->len, request->limit); i++)
    write_row (table, ls_ranking_get_row (ranking, i));
  ls_report_finish (request, &json, table, ranking->rows->len > request->limit);
  ls_request_explain_profile (request, profile);
  return TRUE;
}

const LsCommand ls_command_hotspots = {
  .name = "hotspots",
  .summary = N_ ("Rank names by the time they take"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .shared_options = ls_profile_entries,
  .run = run_hotspots,
};
