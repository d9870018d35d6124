#include "tests/rule-checks.h"

#include <string.h>

static GArray *
list_findings (const LsRule *rule, const LsCapture *capture)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&scope, NULL, NULL, NULL);

  return ls_rule_list_findings (rule, inquiry);
}

gint64
ls_test_assert_fires (const LsRule *rule, const LsCapture *capture, const char *words)
{
  g_autoptr (GArray) findings = list_findings (rule, capture);
  g_autoptr (GError) error = NULL;
  g_autoptr (LsFilter) highlight = NULL;
  g_autofree char *text = NULL;
  const LsFinding *finding;

  g_assert_cmpuint (findings->len, >, 0);
  finding = &g_array_index (findings, LsFinding, 0);
  text = g_strconcat (finding->title, ": ", finding->evidence, NULL);
  if (strstr (text, words) == NULL)
    g_error ("“%s” is not in “%s”", words, text);
  g_assert_true (*finding->title != '\0' && *finding->evidence != '\0'
                 && *finding->next_step != '\0');
  g_assert_cmpint (finding->stake_ns, <=, capture->duration_ns + 1);
  g_assert_true (!finding->pointer.has_event
                 || ls_capture_has_event (capture, finding->pointer.event));
  highlight =
      ls_filter_parse (finding->pointer.highlight ? finding->pointer.highlight : "", NULL, &error);
  g_assert_no_error (error);
  return finding->stake_ns;
}

void
ls_test_assert_silent (const LsRule *rule, const LsCapture *capture)
{
  g_autoptr (GArray) findings = list_findings (rule, capture);

  if (findings->len > 0)
    g_error ("%s fired: %s", rule->id, g_array_index (findings, LsFinding, 0).evidence);
}
