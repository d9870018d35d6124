#include "model/analysis/summary/summary.h"

#include <glib/gi18n.h>

#include "app/cli/findings.h"
#include "app/cli/post-options.h"

static const LsColumn line_columns[] = {
  { "section", N_ ("Section"), LS_COLUMN_TEXT },
  { "subject", N_ ("Subject"), LS_COLUMN_TEXT },
  { "statement", N_ ("Statement"), LS_COLUMN_TEXT },
};

static void
write_questions (const GArray *questions, LsJsonWriter *json)
{
  static const char *const abilities[] = {
    [LS_CANNOT_ANSWER] = "no", [LS_ANSWERS_IN_PART] = "partly", [LS_ANSWERS] = "yes"
  };

  ls_json_open (json, "questions", '[');
  for (guint i = 0; i < questions->len; i++)
    {
      const LsQuestion *question = &g_array_index (questions, LsQuestion, i);

      ls_json_open (json, NULL, '{');
      ls_json_put_string (json, "id", question->id);
      ls_json_put_string (json, "question", question->text);
      ls_json_put_string (json, "answered", abilities[question->ability]);
      ls_json_put_string (json, "advice", question->advice);
      ls_json_close (json, '}');
    }
  ls_json_close (json, ']');
}

static void
write_json (const LsSummary *summary)
{
  LsJsonWriter json = { .out = stdout };

  ls_json_open (&json, NULL, '{');
  ls_json_put_string (&json, "verdict", summary->verdict.id);
  ls_json_put_string (&json, "sentence", summary->verdict.sentence);
  for (const LsTimeSpent *time = summary->times; time < summary->times + LS_N_TIMES_SPENT; time++)
    {
      ls_json_open (&json, time->key, '{');
      if (time->time_ns != LS_NO_TIME)
        ls_json_put_integer (&json, "time_ns", time->time_ns);
      else
        ls_json_put_null (&json, "time_ns");
      ls_json_put_string (&json, "note", time->note);
      ls_json_close (&json, '}');
    }
  ls_findings_write (summary->findings, &json, LS_OUTPUT_JSON, "findings", G_MAXUINT64);
  ls_json_open (&json, "system", '[');
  for (guint i = 0; i < summary->system->len; i++)
    {
      ls_json_open (&json, NULL, '{');
      ls_json_put_string (&json, "key", g_array_index (summary->system, LsProperty, i).key);
      ls_json_put_string (&json, "value", g_array_index (summary->system, LsProperty, i).value);
      ls_json_close (&json, '}');
    }
  ls_json_close (&json, ']');
  write_questions (summary->questions, &json);
  ls_json_put_string (&json, "program_failure", summary->program_failure);
  ls_json_put_string (&json, "experiment", summary->verdict.experiment);
  ls_json_put_string (&json, "experiment_note", summary->experiment_note);
  ls_json_open (&json, "notices", '[');
  for (guint i = 0; i < summary->notices->len; i++)
    ls_json_put_string (&json, NULL, g_ptr_array_index (summary->notices, i));
  ls_json_close (&json, ']');
  ls_json_close (&json, '}');
}

static void
add_line (LsTableWriter *table, const char *section, const char *subject, const char *statement)
{
  ls_table_writer_add (table, (LsTableCell[]){ { section }, { subject }, { statement } });
}

static void
add_facts (LsTableWriter *table, const LsSummary *summary)
{
  for (const LsTimeSpent *time = summary->times; time < summary->times + LS_N_TIMES_SPENT; time++)
    {
      g_autofree char *value = ls_time_spent_dup_words (time);

      add_line (table, _ ("Time"), time->title, value);
    }
  for (guint i = 0; i < summary->system->len; i++)
    add_line (table, _ ("System"), g_array_index (summary->system, LsProperty, i).key,
              g_array_index (summary->system, LsProperty, i).value);
  for (int ability = LS_ANSWERS; ability >= LS_CANNOT_ANSWER; ability--)
    for (guint i = 0; i < summary->questions->len; i++)
      {
        const LsQuestion *question = &g_array_index (summary->questions, LsQuestion, i);

        if ((int) question->ability == ability)
          add_line (table, ls_ability_get_title (question->ability), question->text,
                    question->advice);
      }
}

static void
write_csv (const LsSummary *summary)
{
  LsJsonWriter stream = { .out = stdout };
  LsTableWriter *table =
      ls_table_writer_new (&stream, LS_OUTPUT_CSV, NULL, line_columns, G_N_ELEMENTS (line_columns));

  add_line (table, _ ("Verdict"), summary->verdict.id, summary->verdict.sentence);
  for (guint i = 0; i < MIN (summary->findings->len, LS_POST_FINDINGS); i++)
    {
      const LsFinding *finding = &g_array_index (summary->findings, LsFinding, i);
      g_autofree char *statement = g_strjoin (" ", finding->evidence, finding->next_step, NULL);

      add_line (table, _ ("Finding"), finding->title, statement);
    }
  if (summary->program_failure != NULL)
    add_line (table, _ ("Program"), NULL, summary->program_failure);
  if (summary->experiment_note != NULL)
    add_line (table, _ ("Experiment"), NULL, summary->experiment_note);
  for (guint i = 0; i < summary->notices->len; i++)
    add_line (table, _ ("From the recorder"), NULL, g_ptr_array_index (summary->notices, i));
  add_facts (table, summary);
  ls_table_writer_finish (table);
}

static gboolean
print_post (const LsRequest *request, const LsCapture *capture, LsInquiry *inquiry, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  LsPostSubject subject = ls_request_get_post_subject (request, 0, &scope);
  g_autoptr (LsPost) post =
      ls_post_new_summary (&subject, inquiry, ls_request_get_post_style (request));

  return ls_request_print_post (request, post, error);
}

static gboolean
run_summary (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsInquiry) inquiry = ls_request_new_inquiry (request, capture, error);
  g_autoptr (LsSummary) summary = NULL;

  if (inquiry == NULL)
    return FALSE;
  if (ls_request_wants_post (request))
    return print_post (request, capture, inquiry, error);
  summary = ls_summary_new (inquiry);
  if (request->format == LS_OUTPUT_JSON)
    write_json (summary);
  else
    write_csv (summary);
  return TRUE;
}

const LsCommand ls_command_summary = {
  .name = "summary",
  .summary = N_ ("Say what limits the capture, and what it can answer"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER,
  .options = ls_post_entries,
  .shared_options = ls_inquiry_entries,
  .check = ls_request_check_post,
  .run = run_summary,
};
