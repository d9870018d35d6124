/* The analyses that a picture needs, each run once. */
#include "model/analysis/compare/verdict.h"
#include "model/analysis/lane-load.h"
#include "model/analysis/summary/summary.h"
#include "widgets/paint/picture/picture-private.h"

static LsInquiry *
new_inquiry (const LsPictureSide *side, GCancellable *cancellable)
{
  return ls_inquiry_new (&side->profile->scope, side->frame_choice,
                         (const char *const *) side->profile->options.own_modules, cancellable);
}

static void
complete_scene (LsPictureSide *side, GCancellable *cancellable)
{
  const LsCapture *capture = side->scene.capture;
  LsRange range = { side->profile->scope.range.start_ns,
                    MIN (side->profile->scope.range.end_ns, capture->duration_ns) };

  /* The loads beside the lanes must be of the range that the verdict is on. */
  if (side->scene.busy_shares == NULL && ls_range_length (range) > 0
      && ls_range_length (range) < capture->duration_ns)
    {
      g_autofree double *shares =
          ls_scope_dup_busy_shares (&(LsScope){ (LsCapture *) capture, range }, cancellable);

      side->scene.busy_shares =
          g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&shares);
    }
  if (side->scene.activity == NULL)
    side->scene.activity = ls_activity_new (side->scene.capture);
  if (side->scene.frames == NULL)
    side->scene.frames =
        ls_frame_set_acquire (side->scene.capture, side->frame_choice, cancellable);
}

static void
judge_one (LsPicture *self, GCancellable *cancellable)
{
  LsPictureSide *side = &self->sides[LS_SIDE_A];
  g_autoptr (LsInquiry) inquiry = new_inquiry (side, cancellable);
  LsSummary *summary = ls_summary_new (inquiry);

  if (summary == NULL)
    return;
  side->system = g_array_ref (summary->system);
  self->headline = g_strdup (summary->verdict.sentence);
  ls_picture_take_exhibit (self, "summary", ls_exhibit_new_for_findings (summary->findings));
  ls_summary_free (summary);
}

static void
judge_pair (LsPicture *self, GCancellable *cancellable)
{
  LsPairWish wish = ls_picture_get_wish (self);
  g_autoptr (LsPair) pair = ls_pair_new (&wish, cancellable);
  g_autoptr (LsPairVerdict) verdict = pair ? ls_pair_verdict_new (pair, NULL, cancellable) : NULL;

  for (LsSide side = 0; side < LS_N_SIDES && verdict != NULL; side++)
    {
      g_clear_pointer (&self->sides[side].system, g_array_unref);
      self->sides[side].system = ls_system_describe (pair->sides[side].inquiry);
    }
  if (verdict == NULL || g_cancellable_is_cancelled (cancellable))
    return;
  self->headline = g_steal_pointer (&verdict->sentence);
  self->detail = g_steal_pointer (&verdict->detail);
}

gboolean
ls_picture_find_facts (LsPicture *self, GCancellable *cancellable)
{
  for (guint side = 0; side < self->n_sides; side++)
    complete_scene (&self->sides[side], cancellable);
  if (self->headline == NULL)
    (ls_picture_is_pair (self) ? judge_pair : judge_one) (self, cancellable);
  return !g_cancellable_is_cancelled (cancellable);
}

const LsExhibit *
ls_picture_ensure_exhibit (LsPicture *self, const char *pane, GCancellable *cancellable)
{
  const LsPictureSide *side = &self->sides[LS_SIDE_A];
  LsExhibit *exhibit = g_hash_table_lookup (self->exhibits, pane);

  if (exhibit != NULL)
    return exhibit;
  if (ls_picture_is_pair (self))
    {
      LsPairWish wish = ls_picture_get_wish (self);

      exhibit = ls_exhibit_new_for_pair (pane, &wish, cancellable);
    }
  else
    exhibit = ls_exhibit_new_for_capture (pane, side->profile, side->frame_choice, cancellable);
  if (exhibit != NULL)
    ls_picture_take_exhibit (self, pane, exhibit);
  return exhibit;
}
