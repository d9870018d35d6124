#include "model/query/filter-pattern.h"

#include <string.h>

static char *
fold_case (const char *text)
{
  return g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
}

void
ls_pattern_init_text (LsPattern *self, const char *text, gboolean is_exact)
{
  *self = (LsPattern){ is_exact ? g_strdup (text) : fold_case (text), is_exact };
}

gboolean
ls_pattern_init_regex (LsPattern *self, const char *source, gboolean is_exact, GError **error)
{
  /* The empty comment ends the settings, so that @source cannot raise the limit. */
  g_autofree char *limited =
      g_strdup_printf ("(*LIMIT_MATCH=%d)(?#)%s", LS_PATTERN_MAX_STEPS, source);
  g_autoptr (GError) failure = NULL;
  const char *reason;

  *self = (LsPattern){ NULL, is_exact,
                       g_regex_new (limited, is_exact ? 0 : G_REGEX_CASELESS, 0, &failure) };
  if (self->regex != NULL)
    return TRUE;
  reason = g_strrstr (failure->message, ": ");
  g_set_error_literal (error, failure->domain, failure->code,
                       reason ? reason + 2 : failure->message);
  return FALSE;
}

void
ls_pattern_clear (LsPattern *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->regex, g_regex_unref);
}

static gboolean
matches_regex (const GRegex *regex, const char *text, int *ran_away)
{
  gsize length = strnlen (text, LS_PATTERN_MAX_SUBJECT_BYTES);
  g_autoptr (GError) error = NULL;
  gboolean is_found;

  if (g_atomic_int_get (ran_away))
    return FALSE;
  if (text[length] != '\0')
    length = (gsize) (g_utf8_find_prev_char (text, text + length) - text);
  is_found = g_regex_match_full (regex, text, (gssize) length, 0, 0, NULL, &error);
  if (error != NULL)
    g_atomic_int_set (ran_away, TRUE);
  return is_found;
}

gboolean
ls_pattern_matches (const LsPattern *self, const char *text, int *ran_away)
{
  g_autofree char *folded = NULL;

  if (text == NULL)
    return FALSE;
  if (self->regex != NULL)
    return matches_regex (self->regex, text, ran_away);
  if (self->is_exact)
    return strcmp (text, self->text) == 0;
  folded = fold_case (text);
  return strstr (folded, self->text) != NULL;
}

gboolean
ls_pattern_matches_whole (const LsPattern *self, const char *text, int *ran_away)
{
  if (text == NULL || self->regex != NULL || self->is_exact)
    return ls_pattern_matches (self, text, ran_away);
  return g_ascii_strcasecmp (text, self->text) == 0;
}
