#include "app/cli/command.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"
#include "model/query/lane-names.h"

/* People get a screenful; programs get everything. */
#define DEFAULT_ROWS_FOR_PEOPLE 40

typedef struct
{
  gboolean json;
  gboolean csv;
  gboolean markdown;
  char *range;
  char *filter;
  char *limit;
  char **offsets;
  char **files;
} Words;

static void
clear_words (Words *words)
{
  g_free (words->range);
  g_free (words->filter);
  g_free (words->limit);
  g_strfreev (words->offsets);
  g_strfreev (words->files);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Words, clear_words)

gboolean
ls_fail_usage (GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (
      error, g_error_new_valist (G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end (arguments);
  return FALSE;
}

static gboolean
read_words (LsRequest *self, const LsCommand *command, char **arguments, Words *words,
            GError **error)
{
  g_autofree char *usage = g_strconcat (
      command->name, " ",
      command->takes & (LS_TAKES_MORE_FILES | LS_TAKES_PAIR) ? _ ("FILE…") : _ ("FILE"), NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (usage);
  g_auto (GStrv) copy = g_strdupv (arguments);
  const struct
  {
    LsTakes when;
    GOptionEntry entries[2];
  } common[] = {
    { LS_TAKES_OUTPUT,
      { { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output_path, N_ ("The file to write"),
          N_ ("FILE") } } },
    { LS_TAKES_FORMAT, { { "json", 0, 0, G_OPTION_ARG_NONE, &words->json, N_ ("Print JSON") } } },
    { LS_TAKES_FORMAT, { { "csv", 0, 0, G_OPTION_ARG_NONE, &words->csv, N_ ("Print CSV") } } },
    { LS_TAKES_FORMAT,
      { { "markdown", 0, 0, G_OPTION_ARG_NONE, &words->markdown, N_ ("Print Markdown") } } },
    /* As a file name, so that "µs" passes unconverted in any locale. */
    { LS_TAKES_RANGE,
      { { "range", 0, 0, G_OPTION_ARG_FILENAME, &words->range,
          N_ ("Only this part, from the capture’s start, as in 1.5s:1520ms"),
          N_ ("START:END") } } },
    { LS_TAKES_FILTER,
      { { "filter", 0, 0, G_OPTION_ARG_FILENAME, &words->filter,
          N_ ("Only matching events, as in “draw lane:gpu dur>1ms”"), N_ ("EXPR") } } },
    { LS_TAKES_LANES,
      { { "lanes", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->lane_names,
          N_ ("Only the lanes or groups of this name; repeat it for more"), N_ ("NAME") } } },
    { LS_TAKES_LIMIT,
      { { "limit", 0, 0, G_OPTION_ARG_STRING, &words->limit, N_ ("At most N rows; 0 for all"),
          "N" } } },
    { LS_TAKES_MORE_FILES,
      { { "offset", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->offsets,
          N_ ("Where the second file starts, from the first one’s start; repeat it for further "
              "files"),
          N_ ("TIME") } } },
    { LS_TAKES_SHIFT,
      { { "offset", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->offsets,
          N_ ("Where the second file starts, from the first one’s start"), N_ ("TIME") } } },
    { command->takes,
      { { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words->files } } },
  };

  g_option_context_set_summary (context, _ (command->summary));
  if (command->shared_options != NULL)
    g_option_context_add_main_entries (context, command->shared_options, GETTEXT_PACKAGE);
  if (command->options != NULL)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  for (gsize i = 0; i < G_N_ELEMENTS (common); i++)
    if (command->takes & common[i].when)
      g_option_context_add_main_entries (context, common[i].entries, GETTEXT_PACKAGE);
  return g_option_context_parse_strv (context, &copy, error);
}

static gboolean
take_format (LsRequest *self, const Words *words, GError **error)
{
  if (words->json + words->csv + words->markdown > 1)
    return ls_fail_usage (error, _ ("Choose one of --json, --csv and --markdown."));
  if (words->json || words->csv)
    self->format = words->json ? LS_OUTPUT_JSON : LS_OUTPUT_CSV;
  else
    {
      self->format = words->markdown ? LS_OUTPUT_MARKDOWN : LS_OUTPUT_TEXT;
      self->limit = DEFAULT_ROWS_FOR_PEOPLE;
    }
  if (words->limit != NULL
      && !g_ascii_string_to_unsigned (words->limit, 10, 0, G_MAXUINT64, &self->limit, NULL))
    return ls_fail_usage (error, _ ("--limit takes a number of rows, or 0 for all, not “%s”."),
                          words->limit);
  self->has_limit = words->limit != NULL;
  if (self->limit == 0)
    self->limit = G_MAXUINT64;
  return TRUE;
}

static gboolean
take_files (LsRequest *self, const LsCommand *command, Words *words, GError **error)
{
  guint n_files = words->files ? g_strv_length (words->files) : 0;
  guint n_offsets = words->offsets ? g_strv_length (words->offsets) : 0;

  if (n_files > 2 && command->takes & LS_TAKES_PAIR)
    return ls_fail_usage (error, _ ("Name at most two captures."));
  if (n_files == 0 || (n_files > 1 && !(command->takes & (LS_TAKES_MORE_FILES | LS_TAKES_PAIR))))
    return ls_fail_usage (error, _ ("Name one capture, or - for standard input."));
  if (n_offsets >= n_files)
    return ls_fail_usage (error, _ ("Each --offset needs a further capture to place."));
  self->input_paths = g_steal_pointer (&words->files);
  self->input_path = self->input_paths[0];
  self->offsets_ns = g_array_new (FALSE, FALSE, sizeof (gint64));
  for (guint i = 0; i + 1 < n_files; i++)
    {
      gint64 offset_ns = LS_NO_TIME;

      if (i < n_offsets && !ls_parse_offset (words->offsets[i], &offset_ns, error))
        return FALSE;
      g_array_append_val (self->offsets_ns, offset_ns);
    }
  return TRUE;
}

static gboolean
take_filter (LsRequest *self, const char *text, GError **error)
{
  g_autoptr (GError) failure = NULL;

  self->filter = ls_filter_parse (text, NULL, &failure);
  self->filter_text = g_strdup (text);
  return failure == NULL || ls_fail_usage (error, "--filter: %s", failure->message);
}

gboolean
ls_request_parse (LsRequest *self, const LsCommand *command, char **arguments, GError **error)
{
  g_auto (Words) words = { 0 };

  *self = (LsRequest){ .range = LS_RANGE_ALL };
  if (!read_words (self, command, arguments, &words, error) || !take_format (self, &words, error))
    return FALSE;
  if (!take_files (self, command, &words, error))
    return FALSE;
  if (command->takes & LS_TAKES_OUTPUT && self->output_path == NULL)
    return ls_fail_usage (error, _ ("Name the file to write with -o."));
  if (words.range != NULL && !ls_parse_range (words.range, &self->range, error))
    return FALSE;
  if (words.filter != NULL && !take_filter (self, words.filter, error))
    return FALSE;
  return command->check == NULL || command->check (self, error);
}

void
ls_request_clear (LsRequest *self)
{
  g_clear_pointer (&self->input_paths, g_strfreev);
  g_clear_pointer (&self->offsets_ns, g_array_unref);
  g_clear_pointer (&self->output_path, g_free);
  g_clear_pointer (&self->lane_names, g_strfreev);
  g_clear_pointer (&self->lanes, g_bytes_unref);
  g_clear_pointer (&self->other_lanes, g_bytes_unref);
  g_clear_pointer (&self->matcher, ls_matcher_unref);
  g_clear_pointer (&self->other_matcher, ls_matcher_unref);
  g_clear_pointer (&self->other, ls_capture_unref);
  g_clear_pointer (&self->filter, ls_filter_unref);
  g_clear_pointer (&self->filter_text, g_free);
}

gboolean
ls_request_find_lanes (LsRequest *self, const LsCapture *capture, GError **error)
{
  guint n_other_lanes = self->other ? self->other->lanes->len : 0;
  guint8 *lanes;
  guint8 *other_lanes;

  if (self->lane_names == NULL)
    return TRUE;
  lanes = g_malloc0 (capture->lanes->len);
  other_lanes = g_malloc0 (n_other_lanes);
  self->lanes = g_bytes_new_take (lanes, capture->lanes->len);
  self->other_lanes = g_bytes_new_take (other_lanes, n_other_lanes);
  for (char **name = self->lane_names; *name != NULL; name++)
    {
      gboolean is_in_other =
          self->other && ls_capture_mark_named_lanes (self->other, *name, other_lanes);

      if (!ls_capture_mark_named_lanes (capture, *name, lanes) && !is_in_other)
        return ls_fail_usage (
            error, _ ("--lanes: No lane or group is called “%s”. “lanescope-cli info” lists them."),
            *name);
    }
  return TRUE;
}

LsScope
ls_request_get_scope (const LsRequest *self, const LsCapture *capture)
{
  return (LsScope){ (LsCapture *) capture, self->range, self->lanes, self->matcher };
}

LsScope
ls_request_get_other_scope (const LsRequest *self)
{
  return (LsScope){ self->other, self->range, self->other_lanes, self->other_matcher };
}

gint64
ls_request_get_offset (const LsRequest *self)
{
  gint64 offset_ns = self->offsets_ns->len > 0 ? g_array_index (self->offsets_ns, gint64, 0) : 0;

  return offset_ns != LS_NO_TIME ? offset_ns : 0;
}

gboolean
ls_request_check_filter (const LsRequest *self, GError **error)
{
  g_autoptr (GError) failure = NULL;

  return ((self->matcher == NULL || ls_matcher_check (self->matcher, &failure))
          && (self->other_matcher == NULL || ls_matcher_check (self->other_matcher, &failure)))
         || ls_fail_usage (error, "--filter: %s", failure->message);
}

gboolean
ls_request_output_ends_in (const LsRequest *self, const char *suffix)
{
  g_autofree char *lowered = g_ascii_strdown (self->output_path, -1);

  return g_str_has_suffix (lowered, suffix);
}

LsTableWriter *
ls_report_start (const LsRequest *request, LsJsonWriter *json, const LsColumn *columns,
                 guint n_columns)
{
  *json = (LsJsonWriter){ .out = stdout };
  if (request->format == LS_OUTPUT_JSON)
    ls_json_open (json, NULL, '{');
  return ls_table_writer_new (json, request->format, "rows", columns, n_columns);
}

void
ls_report_finish (const LsRequest *request, LsJsonWriter *json, LsTableWriter *table,
                  gboolean is_cut)
{
  ls_table_writer_finish (table);
  if (request->format == LS_OUTPUT_JSON)
    {
      ls_json_put_boolean (json, "truncated", is_cut);
      ls_json_close (json, '}');
    }
  else if (is_cut && request->format != LS_OUTPUT_CSV)
    printf ("\n%s\n", _ ("There are more rows; --limit 0 prints them all."));
}
