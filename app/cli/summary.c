#include "model/analysis/summary/summary.h"

#include <glib/gi18n.h>

#include "app/cli/findings.h"
#include "model/base/units.h"

#define TOP_FINDINGS 5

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
  ls_json_close (&json, '}');
}

/* @table is NULL for plain text, where a section is a heading. */
typedef struct
{
  LsTableWriter *table;
  const char *section;
} Lines;

static void
add_line (Lines *self, const char *section, const char *subject, const char *statement)
{
  g_autofree char *line = g_strjoin (" ", subject, statement, NULL);

  if (self->table != NULL)
    {
      ls_table_writer_add (self->table, (LsTableCell[]){ { section }, { subject }, { statement } });
      return;
    }
  if (g_strcmp0 (section, self->section) != 0)
    printf ("\n%s\n", self->section = section);
  ls_print_wrapped (line, 3);
}

static void
add_pair (Lines *self, const char *section, const char *key, const char *value)
{
  g_autofree char *subject = g_strconcat (key, self->table ? "" : ":", NULL);

  add_line (self, section, subject, value);
}

static void
add_facts (Lines *lines, const LsSummary *summary)
{
  const char *const sections[] = { [LS_CANNOT_ANSWER] = _ ("It cannot answer"),
                                   [LS_ANSWERS_IN_PART] = _ ("It answers in part"),
                                   [LS_ANSWERS] = _ ("This capture can answer") };

  for (const LsTimeSpent *time = summary->times; time < summary->times + LS_N_TIMES_SPENT; time++)
    {
      g_autofree char *duration = time->time_ns != LS_NO_TIME ? ls_format_duration (time->time_ns)
                                                              : g_strdup (_ ("not measured"));
      g_autofree char *value =
          time->note ? g_strdup_printf ("%s (%s)", duration, time->note) : g_strdup (duration);

      add_pair (lines, _ ("Time"), time->title, value);
    }
  for (guint i = 0; i < summary->system->len; i++)
    add_pair (lines, _ ("System"), g_array_index (summary->system, LsProperty, i).key,
              g_array_index (summary->system, LsProperty, i).value);
  for (int ability = LS_ANSWERS; ability >= LS_CANNOT_ANSWER; ability--)
    for (guint i = 0; i < summary->questions->len; i++)
      {
        const LsQuestion *question = &g_array_index (summary->questions, LsQuestion, i);

        if ((int) question->ability == ability)
          add_line (lines, sections[ability], question->text, question->advice);
      }
}

static void
write_table (const LsSummary *summary, LsOutputFormat format)
{
  LsJsonWriter stream = { .out = stdout };
  Lines lines = { ls_table_writer_new (&stream, format, NULL, line_columns,
                                       G_N_ELEMENTS (line_columns)) };

  add_line (&lines, _ ("Verdict"), summary->verdict.id, summary->verdict.sentence);
  for (guint i = 0; i < MIN (summary->findings->len, TOP_FINDINGS); i++)
    {
      const LsFinding *finding = &g_array_index (summary->findings, LsFinding, i);
      g_autofree char *statement = g_strjoin (" ", finding->evidence, finding->next_step, NULL);

      add_line (&lines, _ ("Finding"), finding->title, statement);
    }
  add_facts (&lines, summary);
  ls_table_writer_finish (lines.table);
}

static gboolean
run_summary (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsInquiry) inquiry = ls_request_new_inquiry (request, capture, error);
  g_autoptr (LsSummary) summary = inquiry ? ls_summary_new (inquiry) : NULL;

  if (summary == NULL)
    return FALSE;
  if (request->format == LS_OUTPUT_JSON)
    write_json (summary);
  else if (request->format != LS_OUTPUT_TEXT)
    write_table (summary, request->format);
  else
    {
      ls_print_wrapped (summary->verdict.sentence, 0);
      putchar ('\n');
      ls_findings_print (summary->findings, TOP_FINDINGS);
      add_facts (&(Lines){ 0 }, summary);
    }
  return TRUE;
}

const LsCommand ls_command_summary = {
  .name = "summary",
  .summary = N_ ("Say what limits the capture, and what it can answer"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER,
  .shared_options = ls_inquiry_entries,
  .run = run_summary,
};
