/* Writes the text of filters. */
#include <string.h>

#include "model/base/wordings.h"
#include "model/query/filter-private.h"

char *
ls_filter_dup_lane_title (const LsLane *lane, gboolean is_full)
{
  locale_t previous = ls_use_plain_locale ();
  char *title = is_full ? ls_lane_dup_full_title (lane) : ls_lane_dup_title (lane);

  uselocale (previous);
  return title;
}

char *
ls_filter_dup_group_title (const LsGroup *group)
{
  locale_t previous = ls_use_plain_locale ();
  char *title = ls_group_dup_title (group);

  uselocale (previous);
  return title;
}

char *
ls_filter_dup_term (const char *field, const char *value)
{
  static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.:-";
  GString *term = g_string_new (field);

  if (*value != '\0' && value[strspn (value, plain)] == '\0')
    {
      g_string_append_printf (term, "=%s", value);
      return g_string_free (term, FALSE);
    }
  g_string_append (term, "=\"");
  for (const char *at = value; *at != '\0'; at++)
    {
      if (strchr ("\"\\\n\t", *at) != NULL)
        g_string_append_c (term, '\\');
      g_string_append_c (term, *at == '\n' ? 'n' : *at == '\t' ? 't' : *at);
    }
  return g_string_free (g_string_append_c (term, '"'), FALSE);
}

char *
ls_filter_dup_lane_term (const LsLane *lane)
{
  gboolean is_thread = lane->kind == LS_LANE_THREAD || lane->kind == LS_LANE_API;
  const char *thread = !is_thread ? NULL : lane->id ? lane->id : lane->name;
  g_autofree char *group = ls_filter_dup_group_title (lane->group);
  g_autofree char *title = ls_filter_dup_lane_title (lane, FALSE);
  g_autofree char *process =
      ls_filter_dup_term ("process", lane->group->id ? lane->group->id : group);
  g_autofree char *own =
      thread ? ls_filter_dup_term ("thread", thread) : ls_filter_dup_term ("lane", title);

  if (lane->kind == LS_LANE_THREAD)
    return g_strdup_printf ("(%s %s)", process, own);
  return g_strdup_printf ("(%s %s lane=%s)", process, own, ls_lane_kind_get_id (lane->kind));
}

/* Puts @text in parentheses if its outermost operator is from @first_kind to @last_kind. */
static char *
dup_operand (const char *text, LsTermKind first_kind, LsTermKind last_kind)
{
  g_autoptr (LsFilter) filter = ls_filter_parse (text, NULL, NULL);
  g_autofree char *opposite = g_strconcat ("-", text, NULL);
  g_autoptr (LsFilter) negated = ls_filter_parse (opposite, NULL, NULL);
  /* A minus reaches over the whole of a text that has its parentheses already. */
  gboolean is_one_term = negated != NULL && negated->root->kind == LS_TERM_NOT;

  if (filter == NULL || is_one_term || filter->root->kind < first_kind
      || filter->root->kind > last_kind)
    return g_strdup (text);
  return g_strdup_printf ("(%s)", text);
}

char *
ls_filter_dup_narrowed (const char *text, const char *term, gboolean excludes)
{
  g_autofree char *bare = g_strstrip (g_strdup (term));
  g_autofree char *left = dup_operand (text, LS_TERM_OR, LS_TERM_OR);
  g_autofree char *right = dup_operand (bare, excludes ? LS_TERM_AND : LS_TERM_OR, LS_TERM_OR);

  return g_strconcat (left, *left ? " " : "", excludes ? "-" : "", right, NULL);
}
