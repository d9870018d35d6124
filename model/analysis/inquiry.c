#include "model/analysis/inquiry.h"

#include "model/analysis/modules.h"
#include "model/analysis/profile/keys.h"
#include "model/query/matches.h"

static GBytes *
dup_matching_lanes (const LsScope *scope, GCancellable *cancellable)
{
  const LsCapture *capture = scope->capture;
  g_autoptr (LsMatches) matches = ls_matches_find (scope->capture, scope->matcher, cancellable);
  guint8 *is_chosen = g_new0 (guint8, capture->lanes->len + 1);

  for (guint i = 0; matches != NULL && i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      is_chosen[i] = ls_scope_has_lane (scope, lane) && ls_matches_has_lane (matches, lane);
      if (lane->kind == LS_LANE_API && i > 0)
        is_chosen[i - 1] = is_chosen[i] |= is_chosen[i - 1];
    }
  return g_bytes_new_take (is_chosen, capture->lanes->len);
}

static GStrv
dup_programs (const LsCapture *capture)
{
  g_autoptr (GArray) modules = ls_modules_list (capture);

  return ls_modules_dup_programs (modules);
}

LsInquiry *
ls_inquiry_new (const LsScope *scope, const char *frame_choice, const char *const *own_modules,
                GCancellable *cancellable)
{
  LsInquiry *self = g_new (LsInquiry, 1);
  g_autoptr (GBytes) lanes = scope->matcher ? dup_matching_lanes (scope, cancellable) : NULL;
  /* One past the end, where a last sample or instant may lie. */
  LsRange range = { scope->range.start_ns,
                    MIN (scope->range.end_ns, scope->capture->duration_ns + 1) };

  *self = (LsInquiry){
    ls_scope_copy (&(LsScope){ scope->capture, range, lanes ? lanes : scope->lanes }),
    g_strdup (frame_choice),
    own_modules ? g_strdupv ((GStrv) own_modules) : dup_programs (scope->capture),
    cancellable ? g_object_ref (cancellable) : NULL,
    g_hash_table_new (NULL, NULL),
  };
  return self;
}

static void
free_result (gpointer analysis, gpointer result, gpointer data)
{
  if (result != NULL)
    ((const LsAnalysis *) analysis)->free_result (result);
}

void
ls_inquiry_free (LsInquiry *self)
{
  g_hash_table_foreach (self->results, free_result, NULL);
  g_hash_table_unref (self->results);
  g_clear_object (&self->cancellable);
  g_strfreev (self->own_modules);
  g_free (self->frame_choice);
  ls_scope_clear (&self->scope);
  g_free (self);
}

gconstpointer
ls_inquiry_get (LsInquiry *self, const LsAnalysis *analysis)
{
  gpointer result = NULL;

  if (!g_hash_table_lookup_extended (self->results, analysis, NULL, &result))
    {
      result = g_cancellable_is_cancelled (self->cancellable) ? NULL : analysis->compute (self);
      g_hash_table_insert (self->results, (gpointer) analysis, result);
    }
  return result;
}
