#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/prose.h"
#include "model/analysis/experiments/trial-words.h"

static void
write_json (const LsRequest *request, const LsDiagnosis *diagnosis, const LsTable *table)
{
  const LsDiagnosis *known = diagnosis ? diagnosis : &(LsDiagnosis){ 0 };
  LsJsonWriter json = { .out = stdout };

  ls_json_open (&json, NULL, '{');
  ls_json_put_string (&json, "diagnosis", known->id);
  ls_json_put_string (&json, "title", known->title);
  ls_json_put_string (&json, "evidence", known->evidence);
  ls_json_put_string (&json, "next_step", known->next_step);
  ls_json_put_string (&json, "experiment", known->experiment);
  ls_table_write (table, &json, LS_OUTPUT_JSON, "rows", request->limit);
  ls_json_put_boolean (&json, "truncated", request->limit < ls_table_count_rows (table));
  ls_json_close (&json, '}');
}

static void
write_for_people (const LsRequest *request, const LsDiagnosis *diagnosis, const LsTable *table)
{
  g_auto (GStrv) lines = ls_diagnosis_dup_lines (diagnosis, request->limit);

  for (guint i = 0; lines[i] != NULL; i++)
    {
      gboolean is_trial = i > 0 && lines[i + 1] != NULL;

      fputs (i == 1 || (i > 0 && !is_trial) ? "\n" : "", stdout);
      ls_print_wrapped (lines[i], is_trial ? 3 : 0);
    }
  if (request->limit < ls_table_count_rows (table))
    printf ("\n%s\n", _ ("There are more rows; --limit 0 prints them all."));
}

static gboolean
run_experiments (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (&scope, NULL, (const char *const[]){ NULL }, NULL);
  const LsDiagnosis *diagnosis = ls_inquiry_get (inquiry, &ls_diagnosis_analysis);
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (LsTrial));
  g_autoptr (LsTable) table = ls_trial_table_new (diagnosis ? diagnosis->trials : none);

  if (!ls_request_check_filter (request, error))
    return FALSE;
  if (request->format == LS_OUTPUT_JSON)
    write_json (request, diagnosis, table);
  else if (request->format == LS_OUTPUT_TEXT)
    write_for_people (request, diagnosis, table);
  else
    ls_table_write (table, &(LsJsonWriter){ .out = stdout }, request->format, NULL, request->limit);
  return TRUE;
}

const LsCommand ls_command_experiments = {
  .name = "experiments",
  .summary = N_ ("Say what each experiment saved, and what limits the frames"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .run = run_experiments,
};
