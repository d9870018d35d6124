#include "app/cli/findings.h"

#include <glib/gi18n.h>

#include "app/cli/profile-options.h"
#include "model/analysis/frames/frame-set.h"

static char **added_modules;
static char *frame_slice;

const GOptionEntry ls_inquiry_entries[] = {
  { "mine", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &added_modules,
    N_ ("A module that is own code, besides the program’s executable; may be repeated"),
    N_ ("MODULE") },
  { "slice", 0, 0, G_OPTION_ARG_FILENAME, &frame_slice,
    N_ ("Take the slices of this name as the frames"), N_ ("NAME") },
  { 0 },
};

static const LsColumn columns[] = {
  { "id", NULL, LS_COLUMN_TEXT },
  { "title", N_ ("Finding"), LS_COLUMN_TEXT },
  { "evidence", N_ ("Evidence"), LS_COLUMN_TEXT },
  { "next_step", N_ ("Next step"), LS_COLUMN_TEXT },
  { "stake_ns", N_ ("At stake"), LS_COLUMN_DURATION },
  { "start_ns", NULL, LS_COLUMN_TIME },
  { "end_ns", NULL, LS_COLUMN_TIME },
  { "filter", NULL, LS_COLUMN_TEXT },
  { "experiment", NULL, LS_COLUMN_TEXT },
};

void
ls_findings_write (const GArray *findings, LsJsonWriter *json, LsOutputFormat format,
                   const char *key, guint64 limit)
{
  LsTableWriter *table = ls_table_writer_new (json, format, key, columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < MIN (findings->len, limit); i++)
    {
      const LsFinding *finding = &g_array_index (findings, LsFinding, i);
      LsRange range = finding->pointer.range;
      const LsTableCell cells[G_N_ELEMENTS (columns)] = {
        { finding->id },
        { finding->title },
        { finding->evidence },
        { finding->next_step },
        { .number = finding->stake_ns, .is_unmeasured = finding->stake_ns == LS_NO_STAKE },
        { .number = range.start_ns, .is_unmeasured = ls_range_length (range) <= 0 },
        { .number = range.end_ns, .is_unmeasured = ls_range_length (range) <= 0 },
        { finding->pointer.highlight },
        { finding->experiment },
      };

      ls_table_writer_add (table, cells);
    }
  ls_table_writer_finish (table);
}

void
ls_findings_print (const GArray *findings, guint64 limit)
{
  if (findings->len == 0)
    puts (_ ("No findings."));
  for (guint i = 0; i < MIN (findings->len, limit); i++)
    {
      const LsFinding *finding = &g_array_index (findings, LsFinding, i);
      g_autofree char *stake = ls_finding_dup_stake (finding);
      g_autofree char *title = stake ? g_strdup_printf ("%u. %s (%s)", i + 1, finding->title, stake)
                                     : g_strdup_printf ("%u. %s", i + 1, finding->title);
      /* Translators: %s is what to try next. */
      g_autofree char *next_step = g_strdup_printf (_ ("Next: %s"), finding->next_step);

      fputs (i > 0 ? "\n" : "", stdout);
      ls_print_wrapped (title, 0);
      ls_print_wrapped (finding->evidence, 3);
      ls_print_wrapped (next_step, 3);
    }
}

static gboolean
run_findings (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsInquiry) inquiry = ls_request_new_inquiry (request, capture, error);
  g_autoptr (GArray) findings = inquiry ? ls_findings_list (inquiry) : NULL;
  LsJsonWriter json = { .out = stdout };

  if (findings == NULL)
    return FALSE;
  if (request->format == LS_OUTPUT_JSON)
    ls_json_open (&json, NULL, '{');
  if (request->format == LS_OUTPUT_TEXT)
    ls_findings_print (findings, request->limit);
  else
    ls_findings_write (findings, &json, request->format, "rows", request->limit);
  if (request->format == LS_OUTPUT_JSON)
    {
      ls_json_put_boolean (&json, "truncated", findings->len > request->limit);
      ls_json_close (&json, '}');
    }
  return TRUE;
}

LsInquiry *
ls_request_new_inquiry (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_auto (GStrv) own_modules = ls_dup_own_modules (capture, added_modules, error);
  g_autofree char *choice = frame_slice ? ls_frame_choice_dup_for_slices (NULL, frame_slice) : NULL;
  g_autoptr (LsFrameSet) frames = choice ? ls_frame_set_acquire (capture, choice, NULL) : NULL;
  g_autoptr (LsInquiry) inquiry = NULL;

  if (own_modules == NULL)
    return NULL;
  if (frames != NULL && !frames->is_chosen)
    {
      ls_fail_usage (error,
                     _ ("No slice is called “%s”. “lanescope-cli hotspots” lists the names."),
                     frame_slice);
      return NULL;
    }
  inquiry = ls_inquiry_new (&scope, choice, (const char *const *) own_modules, NULL);
  return ls_request_check_filter (request, error) ? g_steal_pointer (&inquiry) : NULL;
}

const LsCommand ls_command_findings = {
  .name = "findings",
  .summary = N_ ("Say what costs the most time, and what to try next"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .shared_options = ls_inquiry_entries,
  .run = run_findings,
};
