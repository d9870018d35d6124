#include "model/analysis/findings/finding.h"

#include <glib/gi18n.h>

#include "model/analysis/experiments/trials.h"
#include "model/analysis/findings/rules.h"
#include "model/base/short-name.h"
#include "model/base/units.h"

#define MAX_NAME_CHARACTERS 80

static void
clear_finding (gpointer data)
{
  LsFinding *finding = data;

  g_free (finding->title);
  g_free (finding->evidence);
  g_free (finding->next_step);
  g_free (finding->pointer.highlight);
}

static int
compare_stakes (gconstpointer first, gconstpointer second)
{
  const LsFinding *a = first;
  const LsFinding *b = second;

  if (a->is_urgent != b->is_urgent)
    return a->is_urgent ? -1 : 1;
  return (a->stake_ns < b->stake_ns) - (a->stake_ns > b->stake_ns);
}

static GArray *
apply_rules (const LsRule *const *rules, LsInquiry *inquiry)
{
  g_autoptr (GArray) findings = g_array_new (FALSE, TRUE, sizeof (LsFinding));

  g_array_set_clear_func (findings, clear_finding);
  for (; *rules != NULL && !g_cancellable_is_cancelled (inquiry->cancellable); rules++)
    {
      guint first = findings->len;

      (*rules)->check ((*rules)->sees_experiments ? inquiry : ls_inquiry_get_unaltered (inquiry),
                       findings);
      for (guint i = first; i < findings->len; i++)
        g_array_index (findings, LsFinding, i).id = (*rules)->id;
    }
  g_array_sort (findings, compare_stakes);
  return g_cancellable_is_cancelled (inquiry->cancellable) ? NULL : g_steal_pointer (&findings);
}

GArray *
ls_findings_list (LsInquiry *inquiry)
{
  return apply_rules (ls_rules, inquiry);
}

GArray *
ls_rule_list_findings (const LsRule *rule, LsInquiry *inquiry)
{
  return apply_rules ((const LsRule *const[]){ rule, NULL }, inquiry);
}

char *
ls_finding_dup_name (const char *name)
{
  g_autofree char *line = ls_name_dup_short (name, MAX_NAME_CHARACTERS);

  /* Translators: quotation marks around a name from the capture. */
  return g_strdup_printf (_ ("“%s”"), line);
}

char *
ls_finding_dup_stake (const LsFinding *self)
{
  g_autofree char *duration = ls_format_duration (MAX (self->stake_ns, 0));

  return self->stake_ns != LS_NO_STAKE ? g_strdup_printf (_ ("up to %s at stake"), duration) : NULL;
}
