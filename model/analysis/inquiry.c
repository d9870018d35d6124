#include "model/analysis/inquiry.h"

#include "model/analysis/modules.h"
#include "model/analysis/profile/keys.h"
#include "model/query/matches.h"

/* Threads of no known process share a group, but are not one program. */
static guint
find_unit (const LsCapture *capture, const LsLane *lane)
{
  if (lane->group->kind != LS_GROUP_SYSTEM || lane->kind > LS_LANE_API)
    return lane->group->index;
  return capture->groups->len + lane->index - (lane->kind == LS_LANE_API && lane->index > 0);
}

static gboolean
is_of_program (const LsLane *lane)
{
  return lane->group->kind == LS_GROUP_PROCESS || lane->kind <= LS_LANE_API;
}

/* Whole processes and GPUs, since a thread's wait is judged by its siblings and a GPU by the
 * frames. Where no program is singled out, all are judged. */
static GBytes *
dup_judged_lanes (const LsScope *scope, gboolean *is_empty, GCancellable *cancellable)
{
  const LsCapture *capture = scope->capture;
  g_autoptr (LsMatches) matches =
      scope->matcher ? ls_matches_find (scope->capture, scope->matcher, cancellable) : NULL;
  g_autofree guint8 *is_chosen =
      g_new0 (guint8, (gsize) capture->groups->len + capture->lanes->len + 1);
  guint8 *lanes = g_new0 (guint8, capture->lanes->len + 1);
  gboolean has_program = FALSE;

  *is_empty = TRUE;
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (!ls_scope_has_lane (scope, lane)
          || (matches != NULL && !ls_matches_has_lane (matches, lane)))
        continue;
      is_chosen[find_unit (capture, lane)] = TRUE;
      has_program |= is_of_program (lane);
      *is_empty = FALSE;
    }
  for (guint i = 0; i < capture->lanes->len && !*is_empty; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      lanes[i] = is_chosen[find_unit (capture, lane)]
                 || (!has_program && lane->group->kind != LS_GROUP_GPU);
    }
  return g_bytes_new_take (lanes, capture->lanes->len);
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
  gboolean is_empty = FALSE;
  g_autoptr (GBytes) lanes =
      scope->matcher || scope->lanes ? dup_judged_lanes (scope, &is_empty, cancellable) : NULL;
  /* One past the end, where a last sample or instant may lie. */
  LsRange range = { scope->range.start_ns,
                    MIN (scope->range.end_ns, scope->capture->duration_ns + 1) };

  *self = (LsInquiry){
    ls_scope_copy (&(LsScope){ scope->capture, range, lanes }),
    g_strdup (frame_choice),
    own_modules ? g_strdupv ((GStrv) own_modules) : dup_programs (scope->capture),
    cancellable ? g_object_ref (cancellable) : NULL,
    g_hash_table_new (NULL, NULL),
    is_empty,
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
