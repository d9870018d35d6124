/* The post about one capture: the answer first, then what the first reply would ask for. */
#include <glib/gi18n.h>

#include "model/post/sections.h"

static void
add_subject (LsDocument *document, const LsPostSubject *subject, const LsSummary *summary)
{
  g_autofree char *capture = ls_post_subject_dup_capture (subject);
  g_autofree char *range = ls_post_subject_dup_range (subject);
  g_autofree char *filter = ls_post_subject_dup_filter (subject);

  ls_document_add_fact (document, _ ("Capture"), capture);
  ls_document_add_own_fact (document, _ ("Range"), range ? range : _ ("the whole capture"));
  if (filter != NULL)
    ls_document_add_fact (document, _ ("Filter"), filter);
  if (summary->scope_note != NULL)
    ls_document_add_own (document, LS_PART_PARAGRAPH,
                         _ ("Hotspots and waits follow the filter and the lanes. For the rest, "
                            "those only choose the processes, and all their events count."));
}

static void
add_system (LsDocument *document, const GArray *system)
{
  ls_document_add_own (document, LS_PART_HEADING, _ ("System"));
  for (guint i = 0; i < system->len; i++)
    ls_document_add_fact (document, g_array_index (system, LsProperty, i).key,
                          g_array_index (system, LsProperty, i).value);
  ls_post_add_version (document);
}

static void
add_findings (LsDocument *document, const GArray *findings)
{
  guint n_left_out = findings->len - MIN (findings->len, LS_POST_FINDINGS);
  g_autofree char *rest = g_strdup_printf (
      ngettext ("%u smaller finding is left out.", "%u smaller findings are left out.", n_left_out),
      n_left_out);

  ls_document_add_own (document, LS_PART_HEADING, _ ("Findings"));
  for (guint i = 0; i < findings->len - n_left_out; i++)
    {
      const LsFinding *finding = &g_array_index (findings, LsFinding, i);
      g_autofree char *stake = ls_finding_dup_stake (finding);
      g_autofree char *title = stake ? g_strdup_printf ("%s (%s)", finding->title, stake) : NULL;
      /* Translators: %s is what to try next. */
      g_autofree char *next_step = g_strdup_printf (_ ("Next: %s"), finding->next_step);

      ls_document_add_point (document, title ? title : finding->title, finding->evidence,
                             next_step);
    }
  if (findings->len == 0 || n_left_out > 0)
    ls_document_add_own (document, LS_PART_PARAGRAPH, n_left_out > 0 ? rest : _ ("No findings."));
}

static void
add_notices (LsDocument *document, const GPtrArray *notices)
{
  if (notices->len > 0)
    ls_document_add_own (document, LS_PART_HEADING, _ ("From the recorder"));
  for (guint i = 0; i < notices->len; i++)
    ls_document_add (document, LS_PART_ITEM, g_ptr_array_index (notices, i));
}

static void
add_times (LsDocument *document, const LsTimeSpent *times)
{
  ls_document_add_own (document, LS_PART_HEADING, _ ("Time"));
  for (const LsTimeSpent *time = times; time < times + LS_N_TIMES_SPENT; time++)
    {
      g_autofree char *value = ls_time_spent_dup_words (time);

      ls_document_add_own_fact (document, time->title, value);
    }
}

static void
add_figures (LsDocument *document, const LsScope *scope, LsInquiry *inquiry,
             const LsSummary *summary)
{
  const char *absences[3];

  absences[0] = ls_post_add_frames (document, inquiry);
  add_times (document, summary->times);
  absences[1] = ls_post_add_hotspots (document, scope, inquiry);
  absences[2] = ls_post_add_waits (document, scope, inquiry);
  for (gsize i = 0, n_listed = 0; i < G_N_ELEMENTS (absences); i++)
    {
      if (absences[i] == NULL)
        continue;
      if (n_listed++ == 0)
        ls_document_add_own (document, LS_PART_HEADING, _ ("Not measured"));
      ls_document_add_own (document, LS_PART_ITEM, absences[i]);
    }
}

static void
add_questions (LsDocument *document, const GArray *questions)
{
  ls_document_add_own (document, LS_PART_FOLD,
                       _ ("What this capture can answer, and how to record more"));
  for (int ability = LS_ANSWERS; ability >= LS_CANNOT_ANSWER; ability--)
    for (guint i = 0, n_listed = 0; i < questions->len; i++)
      {
        const LsQuestion *question = &g_array_index (questions, LsQuestion, i);
        g_autofree char *line = g_strjoin (" ", question->text, question->advice, NULL);

        if ((int) question->ability != ability)
          continue;
        if (n_listed++ == 0)
          ls_document_add_own (document, LS_PART_HEADING, ls_ability_get_title (question->ability));
        ls_document_add_own (document, LS_PART_ITEM, line);
      }
}

void
ls_post_add_summary (LsDocument *document, const LsPostSubject *subject, LsInquiry *inquiry)
{
  g_autoptr (LsSummary) summary = ls_summary_new (inquiry);

  if (summary == NULL)
    return;
  ls_document_add (document, LS_PART_LEAD, summary->verdict.sentence);
  if (summary->program_failure != NULL)
    ls_document_add_own (document, LS_PART_PARAGRAPH, summary->program_failure);
  if (summary->experiment_note != NULL)
    ls_document_add_own (document, LS_PART_PARAGRAPH, summary->experiment_note);
  add_subject (document, subject, summary);
  add_system (document, summary->system);
  add_findings (document, summary->findings);
  add_notices (document, summary->notices);
  add_figures (document, subject->scope, inquiry, summary);
  add_questions (document, summary->questions);
}
