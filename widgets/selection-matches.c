/* The expressions of a selection (filter, highlight and search) and the scans for their matches. */
#include "widgets/job.h"
#include "widgets/selection-private.h"

void
ls_match_query_clear (LsMatchQuery *self)
{
  ls_job_cancel (&self->job);
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->filter, ls_filter_unref);
  g_clear_pointer (&self->matcher, ls_matcher_unref);
  g_clear_pointer (&self->matches, ls_matches_unref);
}

static gpointer
find_matches (gpointer input, GCancellable *cancellable, GError **error)
{
  const LsScope *scope = input;

  return ls_matches_find (scope->capture, scope->matcher, cancellable);
}

static void
take_matches (gpointer owner, gpointer matches, const GError *error)
{
  LsMatchQuery *query = owner;
  /* Whoever draws the previous ones lets go of them during the signal. */
  g_autoptr (LsMatches) previous = query->matches;

  query->matches = matches;
  if (previous != NULL || matches != NULL)
    g_signal_emit_by_name (query->selection, "matches-changed");
  if (matches != NULL)
    ls_selection_note_capture_read (query->selection);
}

static void
free_scope (gpointer scope)
{
  ls_scope_clear (scope);
  g_free (scope);
}

static void
scan (LsSelection *self, LsMatchRole role)
{
  static const LsJobClass job = { find_matches, take_matches, free_scope,
                                  (GDestroyNotify) ls_matches_unref };
  LsMatchQuery *query = &self->queries[role];
  LsMatcher *outer =
      role == LS_MATCHES_FILTERED ? NULL : self->queries[LS_MATCHES_FILTERED].matcher;
  LsScope scope;

  ls_job_cancel (&query->job);
  g_clear_pointer (&query->matcher, ls_matcher_unref);
  if (query->filter == NULL)
    {
      take_matches (query, NULL, NULL);
      return;
    }
  query->matcher = ls_matcher_new_within (self->capture, query->filter, outer);
  scope = ls_scope_copy (&(LsScope){ self->capture, LS_RANGE_ALL, NULL, query->matcher });
  ls_job_start (&query->job, &job, query, g_memdup2 (&scope, sizeof scope));
}

/* Returns whether the expression changed. */
static gboolean
set_expression (LsSelection *self, LsMatchRole role, const char *text, LsTextSpan *fault,
                GError **error)
{
  LsMatchQuery *query = &self->queries[role];
  g_autoptr (LsFilter) filter = ls_filter_parse (text, fault, error);
  g_autofree char *bare = g_strstrip (g_strdup (filter ? text : ""));

  if (*error != NULL || g_str_equal (bare, query->text))
    return FALSE;
  g_free (query->text);
  g_clear_pointer (&query->filter, ls_filter_unref);
  query->text = g_steal_pointer (&bare);
  query->filter = g_steal_pointer (&filter);
  scan (self, role);
  return TRUE;
}

const char *
ls_selection_get_expression (LsSelection *self, LsMatchRole role)
{
  return self->queries[role].text;
}

gboolean
ls_selection_set_expression (LsSelection *self, LsMatchRole role, const char *text,
                             LsTextSpan *fault, GError **error)
{
  GError *failure = NULL;

  if (set_expression (self, role, text ? text : "", fault, &failure) && role == LS_MATCHES_FILTERED)
    {
      scan (self, LS_MATCHES_HIGHLIGHTED);
      scan (self, LS_MATCHES_FOUND);
      g_signal_emit_by_name (self, "filter-changed");
      g_signal_emit_by_name (self, "scope-changed");
    }
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, failure);
  return FALSE;
}

const char *
ls_selection_get_filter (LsSelection *self)
{
  return ls_selection_get_expression (self, LS_MATCHES_FILTERED);
}

gboolean
ls_selection_set_filter (LsSelection *self, const char *text, LsTextSpan *fault, GError **error)
{
  return ls_selection_set_expression (self, LS_MATCHES_FILTERED, text, fault, error);
}

void
ls_selection_narrow_filter (LsSelection *self, const char *term, gboolean excludes)
{
  g_autofree char *text = ls_filter_dup_narrowed (ls_selection_get_filter (self), term, excludes);

  ls_selection_set_filter (self, text, NULL, NULL);
}

void
ls_selection_set_highlight (LsSelection *self, const char *expression, guint32 function)
{
  g_autoptr (GError) error = NULL;
  gboolean is_new = self->highlighted_function != function;

  self->highlighted_function = function;
  is_new |=
      set_expression (self, LS_MATCHES_HIGHLIGHTED, expression ? expression : "", NULL, &error);
  /* Past the limits of a filter, no highlight is better than that of another row. */
  if (error != NULL)
    {
      g_clear_error (&error);
      is_new |= set_expression (self, LS_MATCHES_HIGHLIGHTED, "", NULL, &error);
    }
  if (is_new)
    g_signal_emit_by_name (self, "highlight-changed");
}

guint32
ls_selection_get_highlighted_function (LsSelection *self)
{
  return self->highlighted_function;
}

LsMatches *
ls_selection_get_matches (LsSelection *self, LsMatchRole role)
{
  return self->queries[role].matches;
}

gboolean
ls_selection_is_scanning (LsSelection *self, LsMatchRole role)
{
  return self->queries[role].job != NULL;
}

gboolean
ls_selection_check_matches (LsSelection *self, LsMatchRole role, GError **error)
{
  return self->queries[role].matcher == NULL
         || ls_matcher_check (self->queries[role].matcher, error);
}

LsScope
ls_selection_dup_scope (LsSelection *self)
{
  return ls_scope_copy (&(LsScope){ self->capture,
                                    ls_range_length (self->range) > 0 ? self->range : LS_RANGE_ALL,
                                    self->lanes, self->queries[LS_MATCHES_FILTERED].matcher });
}
