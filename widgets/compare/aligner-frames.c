/* Aligning by frames: those of one number, the next ones, and the typical ones. */
#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/compare/aligner-private.h"

static const GArray *
get_frames (LsAligner *self, LsSide side)
{
  const LsFrameSet *set = ls_selection_get_frames (self->selections[side]);

  return set != NULL && set->frames->len > 0 ? set->frames : NULL;
}

static gboolean
need_frames (LsAligner *self)
{
  if (get_frames (self, LS_SIDE_A) != NULL && get_frames (self, LS_SIDE_B) != NULL)
    return TRUE;
  if (ls_selection_is_finding_frames (self->selections[LS_SIDE_A])
      || ls_selection_is_finding_frames (self->selections[LS_SIDE_B]))
    ls_aligner_notify (self, _ ("The frames are still being found"));
  else
    ls_aligner_notify (
        self, _ ("Both sides need frames. Choose “Use as Frames” on a slice that repeats"));
  return FALSE;
}

/* FALSE if a side has no such frame. */
static gboolean
show_frames (LsAligner *self, const gint64 *indexes, gboolean are_typical)
{
  LsRange anchors[LS_N_SIDES];

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (indexes[side] < 0 || indexes[side] >= get_frames (self, side)->len)
      return FALSE;
  ls_aligner_begin (self, LS_BY_FRAME);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      guint index = (guint) indexes[side];
      const LsFrame *frame = ls_frames_get (get_frames (self, side), index);
      g_autofree char *length = frame->frame_ns >= 0 ? ls_format_duration (frame->frame_ns)
                                                     : g_strdup (_ ("not measured"));

      anchors[side] = ls_frame_get_span (frame);
      self->anchor_texts[side] = g_strdup_printf (
          are_typical ? _ ("Typical frame %u: %s") : _ ("Frame %u: %s"), index + 1, length);
    }
  ls_aligner_apply (self, anchors, are_typical ? LS_SHOW_FITTED : LS_SHOW_STEADY);
  return TRUE;
}

static gint64
find_frame_at (LsAligner *self, LsSide side, gint64 time_ns)
{
  return MAX ((gint64) ls_frames_count_before (get_frames (self, side), time_ns + 1) - 1, 0);
}

/* That of the selected event or of the range's start, if in view; else the first to start in view.
 */
static gint64
find_current_frame (LsAligner *self)
{
  const LsScene *scene = ls_timeline_get_scene (self->timelines[self->leader]);
  LsRange view = ls_viewport_get_range (&scene->viewport);
  const GArray *frames = get_frames (self, self->leader);
  gint64 time_ns = scene->selected ? scene->selected->own.event.start_ns : LS_NO_TIME;
  guint next;

  if (time_ns >= view.start_ns && time_ns < view.end_ns)
    return find_frame_at (self, self->leader, time_ns);
  next = ls_frames_count_before (
      frames, ls_range_overlap (view, scene->selection.start_ns, scene->selection.end_ns) > 0
                  ? MAX (view.start_ns, scene->selection.start_ns)
                  : view.start_ns);
  return next < frames->len && ls_frames_get (frames, next)->start_ns < view.end_ns
             ? next
             : find_frame_at (self, self->leader, view.start_ns);
}

void
ls_aligner_by_frame (LsAligner *self)
{
  gboolean has_ranges = ls_range_length (ls_aligner_get_range (self, LS_SIDE_A)) > 0
                        && ls_range_length (ls_aligner_get_range (self, LS_SIDE_B)) > 0;
  gint64 indexes[LS_N_SIDES] = { 0 };
  gint64 count;

  if (!need_frames (self))
    return;
  for (LsSide side = 0; side < LS_N_SIDES && has_ranges; side++)
    indexes[side] = ls_frames_count_before (get_frames (self, side),
                                            ls_aligner_get_range (self, side).start_ns);
  count = find_current_frame (self) - indexes[self->leader];
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    indexes[side] += count;
  if (!show_frames (self, indexes, FALSE))
    ls_aligner_notify (self, _ ("The other side has no frame of that number"));
}

gboolean
ls_aligner_step_frames (LsAligner *self, int direction)
{
  LsRange view =
      ls_viewport_get_range (&ls_timeline_get_scene (self->timelines[self->leader])->viewport);
  gint64 indexes[LS_N_SIDES];
  gint64 n_steps = direction;

  if (get_frames (self, LS_SIDE_A) == NULL || get_frames (self, LS_SIDE_B) == NULL)
    return FALSE;
  if (self->alignment != LS_BY_FRAME)
    {
      ls_aligner_by_frame (self);
      return TRUE;
    }
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    indexes[side] = find_frame_at (self, side, self->anchors_ns[side]);
  /* After the view has gone elsewhere, the steps go on from there. */
  if (ls_frames_get (get_frames (self, self->leader), (guint) indexes[self->leader])->end_ns
          < view.start_ns
      || self->anchors_ns[self->leader] >= view.end_ns)
    n_steps = find_current_frame (self) - indexes[self->leader];
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    indexes[side] += n_steps;
  if (!show_frames (self, indexes, FALSE))
    ls_aligner_notify (self, direction > 0 ? _ ("There is no later frame on both sides")
                                           : _ ("There is no earlier frame on both sides"));
  return TRUE;
}

static gpointer
find_typical (gpointer input, GCancellable *cancellable, GError **error)
{
  LsAnchorSearch *search = input;
  guint index = 0;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    search->typical[side] =
        ls_frames_find_typical (search->frames[side]->frames, search->ranges[side], &index)
            ? (gint64) index
            : -1;
  return g_atomic_rc_box_acquire (search);
}

static void
take_typical (gpointer owner, gpointer result, const GError *error)
{
  LsAligner *self = owner;
  LsAnchorSearch *search = result;

  if (search->frames[LS_SIDE_A] != ls_selection_get_frames (self->selections[LS_SIDE_A])
      || search->frames[LS_SIDE_B] != ls_selection_get_frames (self->selections[LS_SIDE_B]))
    ls_aligner_by_typical_frames (self);
  else if (!show_frames (self, search->typical, TRUE))
    ls_aligner_notify (self, search->typical[LS_SIDE_A] < 0
                                 ? _ ("No frame starts in the range of A")
                                 : _ ("No frame starts in the range of B"));
  ls_anchor_search_release (search);
}

void
ls_aligner_by_typical_frames (LsAligner *self)
{
  static const LsJobClass job = { find_typical, take_typical, ls_anchor_search_release,
                                  ls_anchor_search_release };
  LsAnchorSearch *search;

  if (!need_frames (self))
    return;
  search = ls_aligner_new_search (self);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    search->frames[side] = ls_frame_set_ref (ls_selection_get_frames (self->selections[side]));
  ls_job_start (&self->job, &job, self, search);
}
