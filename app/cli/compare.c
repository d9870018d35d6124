#include <glib/gi18n.h>

#include "app/cli/post-options.h"
#include "app/cli/profile-options.h"
#include "model/analysis/compare/counter-differences.h"
#include "model/analysis/compare/difference-table.h"
#include "model/analysis/compare/frame-differences.h"
#include "model/analysis/compare/system-differences.h"
#include "model/analysis/compare/verdict.h"
#include "model/base/messages.h"
#include "model/base/units.h"

#define SOURCES "cpu|api|gpu|samples|waits"
#define NORMS "total|frame|second"

static guint source = LS_N_COMPARE_SOURCES;
static guint norm = LS_N_NORMS;
static double fail_percent = NAN;
static char *b_range;
static char *frame_slice;

static gboolean
parse_source (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, SOURCES, &source, error);
}

static gboolean
parse_norm (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_parse_choice (option, value, NORMS, &norm, error);
}

static gboolean
parse_percent (const char *option, const char *value, gpointer data, GError **error)
{
  char *end;

  fail_percent = g_ascii_strtod (value, &end);
  return (end > value && (*end == '\0' || g_str_equal (end, "%")) && isfinite (fail_percent)
          && fail_percent >= 0)
         || ls_fail_usage (error, _ ("--fail-over takes a percentage, such as 5, not “%s”."),
                           value);
}

static const GOptionEntry options[] = {
  { "source", 0, 0, G_OPTION_ARG_CALLBACK, parse_source,
    N_ ("What to compare; by default the first that both have"), SOURCES },
  { "per", 0, 0, G_OPTION_ARG_CALLBACK, parse_norm,
    N_ ("How to normalise; by default per frame where both have frames, else totals"), NORMS },
  { "range-b", 0, 0, G_OPTION_ARG_FILENAME, &b_range, N_ ("B’s own range, in place of --range"),
    N_ ("START:END") },
  { "slice", 0, 0, G_OPTION_ARG_FILENAME, &frame_slice,
    N_ ("Take the slices of this name as the frames"), N_ ("NAME") },
  { "fail-over", 0, 0, G_OPTION_ARG_CALLBACK, parse_percent,
    N_ ("Exit with status 3 if B is clearly slower than A by more than this"), N_ ("PERCENT") },
  { 0 },
};

static void
put_figure (LsJsonWriter *json, const char *key, double value)
{
  if (isfinite (value))
    ls_json_put_double (json, key, value);
  else
    ls_json_put_null (json, key);
}

static void
put_choice (LsJsonWriter *json, const char *key, const char *choices, guint index)
{
  g_auto (GStrv) names = g_strsplit (choices, "|", 0);

  ls_json_put_string (json, key, names[index]);
}

static void
write_frames (const LsPair *pair, LsJsonWriter *json)
{
  gboolean has_both =
      pair->sides[LS_SIDE_A].frames != NULL && pair->sides[LS_SIDE_B].frames != NULL;
  LsChange change = has_both ? ls_pair_compare_frame_times (pair) : (LsChange){ { NAN, NAN }, NAN };

  ls_json_open (json, "frames", '{');
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const LsFramesInRange *frames = pair->sides[side].frames;
      const char *key = side == LS_SIDE_A ? "a" : "b";

      if (frames == NULL)
        {
          ls_json_put_null (json, key);
          continue;
        }
      ls_json_open (json, key, '{');
      ls_json_put_string (json, "stream", frames->set->stream->title);
      ls_json_put_integer (json, "frames", (gint64) frames->figures.stats.n_frames);
      put_figure (json, "mean_ms", frames->figures.stats.mean_ms);
      put_figure (json, "median_ms", frames->figures.stats.median_ms);
      put_figure (json, "p99_ms", frames->figures.stats.p99_ms);
      put_figure (json, "average_fps", frames->figures.stats.average_fps);
      put_figure (json, "low1_fps", frames->figures.stats.low1_fps);
      ls_json_put_integer (json, "stutters", (gint64) frames->figures.stats.n_stutters);
      ls_json_close (json, '}');
    }
  put_figure (json, "delta_ms", ls_change_get_delta (&change) / 1e6);
  put_figure (json, "delta_percent", ls_change_get_percent (&change));
  put_figure (json, "margin_ms", change.margin / 1e6);
  ls_json_close (json, '}');
}

static void
write_json (const LsRequest *request, const LsPair *pair, const LsPairVerdict *verdict,
            const LsTable *table)
{
  LsJsonWriter json = { .out = stdout };
  g_autoptr (LsTable) figures = ls_frame_difference_table_new (pair, NULL);
  g_autoptr (LsTable) counters = ls_counter_difference_table_new (pair, NULL);
  g_autoptr (LsTable) system = ls_system_difference_table_new (pair, NULL);

  ls_json_open (&json, NULL, '{');
  put_choice (&json, "verdict", "unknown|unclear|slower|faster", verdict->outcome);
  ls_json_put_string (&json, "sentence", verdict->sentence);
  ls_json_put_string (&json, "detail", verdict->detail);
  put_choice (&json, "source", SOURCES, pair->source);
  put_choice (&json, "per", NORMS, pair->norm);
  put_figure (&json, "delta_percent", ls_change_get_percent (&verdict->change));
  put_figure (&json, "margin_percent",
              100 * verdict->change.margin / verdict->change.values[LS_SIDE_A]);
  write_frames (pair, &json);
  ls_table_write (figures, &json, LS_OUTPUT_JSON, "frame_figures", 0);
  ls_table_write (counters, &json, LS_OUTPUT_JSON, "counters", 0);
  ls_table_write (system, &json, LS_OUTPUT_JSON, "system", 0);
  ls_table_write (table, &json, LS_OUTPUT_JSON, "rows", request->limit);
  ls_json_put_boolean (&json, "truncated", ls_table_count_rows (table) > request->limit);
  ls_json_close (&json, '}');
}

static gboolean
print_post (const LsRequest *request, const LsPair *pair, LsDifferences *differences,
            const LsPairVerdict *verdict, GError **error)
{
  const LsPostSubject subjects[LS_N_SIDES] = {
    ls_request_get_post_subject (request, LS_SIDE_A, &pair->sides[LS_SIDE_A].scope),
    ls_request_get_post_subject (request, LS_SIDE_B, &pair->sides[LS_SIDE_B].scope),
  };
  g_autoptr (LsPost) post =
      ls_post_new_comparison (subjects, pair, differences, verdict,
                              request->has_limit ? request->limit : LS_POST_DIFFERENCES,
                              ls_request_get_post_style (request));

  return ls_request_print_post (request, post, error);
}

static LsPair *
new_pair (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autofree char *choice = frame_slice ? ls_frame_choice_dup_for_slices (NULL, frame_slice) : NULL;
  LsPairWish wish = { { ls_request_get_scope (request, capture),
                        ls_request_get_other_scope (request) },
                      { choice, choice },
                      source,
                      norm };
  g_autoptr (LsPair) pair = NULL;

  if (b_range != NULL && !ls_parse_range (b_range, &wish.scopes[LS_SIDE_B].range, error))
    {
      (*error)->domain = G_OPTION_ERROR;
      return NULL;
    }
  if (wish.scopes[LS_SIDE_B].range.start_ns > request->other->duration_ns)
    {
      ls_fail_usage (error, _ ("The range starts after B’s end. Give B its own with --range-b."));
      return NULL;
    }
  pair = ls_pair_new (&wish, NULL);
  if (norm != LS_N_NORMS && pair->norm != norm)
    ls_fail_usage (
        error,
        norm == LS_PER_FRAME
            ? _ ("--per frame needs frames on both sides. Name a slice that repeats with --slice.")
            : _ ("--per second needs times on both sides."));
  else if (choice != NULL
           && (pair->sides[LS_SIDE_A].frames == NULL || pair->sides[LS_SIDE_B].frames == NULL
               || !pair->sides[LS_SIDE_A].frames->set->is_chosen
               || !pair->sides[LS_SIDE_B].frames->set->is_chosen))
    ls_fail_usage (error, _ ("Both sides need slices called “%s”."), frame_slice);
  return *error == NULL ? g_steal_pointer (&pair) : NULL;
}

static gboolean
check_compare (const LsRequest *request, GError **error)
{
  if (request->input_paths[1] == NULL)
    return ls_fail_usage (error, _ ("Name two captures: A, and then B."));
  return ls_request_check_post (request, error);
}

static gboolean
run_compare (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsPair) pair = new_pair (request, capture, error);
  g_autoptr (LsDifferences) differences = pair ? ls_differences_new (pair, NULL) : NULL;
  g_autoptr (LsPairVerdict) verdict = pair ? ls_pair_verdict_new (pair, differences, NULL) : NULL;
  g_autoptr (LsTable) table =
      pair ? ls_difference_table_new (differences, LS_DIFFERENCES_FOR_PROGRAMS) : NULL;

  if (pair == NULL || !ls_request_check_filter (request, error))
    return FALSE;
  if (request->format == LS_OUTPUT_JSON)
    write_json (request, pair, verdict, table);
  else if (request->format == LS_OUTPUT_CSV)
    ls_table_write (table, &(LsJsonWriter){ .out = stdout }, LS_OUTPUT_CSV, NULL, request->limit);
  else if (!print_post (request, pair, differences, verdict, error))
    return FALSE;
  if (differences->absence != NULL)
    ls_print_message (NULL, differences->absence);
  if (isnan (fail_percent))
    return TRUE;
  /* A check that cannot be made must not pass for one that held. */
  if (verdict->outcome == LS_OUTCOME_UNKNOWN)
    return ls_fail_usage (error,
                          _ ("--fail-over needs frames or a source that both captures have."));
  if (ls_pair_verdict_exceeds (verdict, fail_percent))
    *request->status = LS_EXIT_SLOWER;
  return TRUE;
}

const LsCommand ls_command_compare = {
  .name = "compare",
  .summary = N_ ("Say whether capture B is slower than A, and where"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT | LS_TAKES_PAIR,
  .options = options,
  .shared_options = ls_post_entries,
  .check = check_compare,
  .run = run_compare,
};
