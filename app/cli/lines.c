#include <glib/gi18n.h>
#include <string.h>

#include "app/cli/profile-options.h"
#include "model/analysis/source/places.h"
#include "model/analysis/source/text.h"
#include "model/base/messages.h"

static char *function_name;
static char *event_name;
static char *source_folder;

static const GOptionEntry options[] = {
  /* As a file name, so that it passes unconverted in any locale. */
  { "function", 0, 0, G_OPTION_ARG_FILENAME, &function_name, N_ ("Only the lines of this function"),
    N_ ("NAME") },
  { "event", 0, 0, G_OPTION_ARG_STRING, &event_name,
    N_ ("The sampled event to rank by; by default the most frequent"), N_ ("NAME") },
  { "source-folder", 0, 0, G_OPTION_ARG_FILENAME, &source_folder,
    N_ ("Also print each line’s code, from this folder or its recorded path"), N_ ("FOLDER") },
  { 0 },
};

/* The last is left out without a source folder. */
static const LsColumn columns[] = {
  { "self_samples", N_ ("Self samples"), LS_COLUMN_COUNT },
  { "total_samples", N_ ("Total samples"), LS_COLUMN_COUNT },
  { "self_weight", NULL, LS_COLUMN_COUNT },
  { "total_weight", NULL, LS_COLUMN_COUNT },
  { "module", NULL, LS_COLUMN_TEXT },
  { "file", N_ ("File"), LS_COLUMN_TEXT },
  { "line", N_ ("Line"), LS_COLUMN_ID },
  { "function", N_ ("Function"), LS_COLUMN_TEXT },
  { "code", N_ ("Code"), LS_COLUMN_TEXT },
};

static gboolean
check_function (const LsCapture *capture, GError **error)
{
  for (guint32 label = 1; function_name != NULL && label < capture->labels->len; label++)
    if (ls_capture_get_label (capture, label)->kind == LS_LABEL_FUNCTION
        && g_str_equal (ls_capture_get_name (capture, label), function_name))
      return TRUE;
  return function_name == NULL
         || ls_fail_usage (
             error, _ ("No sample has the function “%s”. “lanescope-cli hotspots” lists them."),
             function_name);
}

/* Keeps those with a line, of the function if one is named. */
static GArray *
list_lines (const LsScope *scope, guint32 event)
{
  g_autofree LsStackSum *sums = ls_stack_sums_scan (scope, event, NULL);
  g_autoptr (GArray) places =
      ls_places_count (scope->capture, sums, LS_PLACE_FUNCTION | LS_PLACE_LINE, NULL);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (LsPlace));

  for (guint i = 0; i < places->len; i++)
    {
      const LsPlace *place = &g_array_index (places, LsPlace, i);

      if (place->file != 0
          && (function_name == NULL
              || g_str_equal (ls_capture_get_name (scope->capture, place->function),
                              function_name)))
        g_array_append_vals (lines, place, 1);
    }
  return lines;
}

/* @texts holds those read so far, by recorded path. NULL if the line is not there. */
static const char *
get_code (const LsRequest *request, const LsCapture *capture, GHashTable *texts,
          const LsPlace *place)
{
  LsSourceSearch search = { ls_interner_get (capture->strings, place->file), source_folder, TRUE };
  LsSourceText *text = g_hash_table_lookup (texts, search.recorded_path);

  if (text == NULL)
    {
      g_autofree char *warning = NULL;

      text = ls_source_text_load (&search, NULL);
      g_hash_table_insert (texts, (gpointer) search.recorded_path, text);
      warning = ls_source_text_dup_warning (text, &search, capture->source_time_s, place->number);
      if (warning != NULL)
        ls_print_message (request->input_path, warning);
    }
  return ls_source_text_get_line (text, place->number);
}

static void
write_line (LsTableWriter *table, const LsCapture *capture, const LsPlace *place, const char *code)
{
  const LsTableCell cells[] = {
    { .number = (gint64) place->self.count },
    { .number = (gint64) place->total.count },
    { .number = (gint64) place->self.weight },
    { .number = (gint64) place->total.weight },
    { ls_capture_get_category (capture, place->function) },
    { ls_interner_get (capture->strings, place->file) },
    { .number = place->number },
    { ls_capture_get_name (capture, place->function) },
    { code ? code + strspn (code, " ") : "" },
  };

  ls_table_writer_add (table, cells);
}

static gboolean
run_lines (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (GHashTable) texts =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) ls_source_text_unref);
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (GArray) lines = NULL;
  guint32 event = 0;
  LsJsonWriter json;
  LsTableWriter *table;

  if (!ls_find_sampled_event (capture, event_name, &event, error)
      || !check_function (capture, error))
    return FALSE;
  lines = list_lines (&scope, event);
  table =
      ls_report_start (request, &json, columns, G_N_ELEMENTS (columns) - (source_folder == NULL));
  for (guint i = 0; i < MIN (lines->len, request->limit); i++)
    {
      const LsPlace *place = &g_array_index (lines, LsPlace, i);

      write_line (table, capture, place,
                  source_folder ? get_code (request, capture, texts, place) : NULL);
    }
  ls_report_finish (request, &json, table, lines->len > request->limit);
  if (lines->len == 0)
    ls_print_message (
        request->input_path,
        ls_capture_has_source_lines (capture)
            ? _ ("None of these samples has a source line. Code has them if it is built with -g.")
            : ls_places_explain_absence (capture));
  return TRUE;
}

const LsCommand ls_command_lines = {
  .name = "lines",
  .summary = N_ ("Rank source lines by their samples"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .run = run_lines,
};
