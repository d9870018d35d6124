/* Going to frames, and choosing what they are. */
#include <glib/gi18n.h>

#include "widgets/timeline/timeline-private.h"

#define FRAME_MARGIN 0.25
/* The zoom stays while a frame takes this much of the view, so that frames can be compared. */
#define MIN_FRAME_SHARE 0.1

static gint64
count_started (const LsTimeline *self, gint64 time_ns)
{
  return ls_frames_count_before (self->scene.frames->frames, time_ns + 1);
}

/* The index of the frame one step from the range, the selected event or the view, whichever is
 * the first of them in view. It may lie outside the frames. */
static gint64
find_frame (const LsTimeline *self, int direction)
{
  LsViewport target = ls_timeline_get_target (self);
  LsRange in_view = ls_viewport_get_range (&target);
  LsRange range = self->scene.selection;
  gint64 event_ns = self->scene.selected ? self->scene.selected->own.event.start_ns : LS_NO_TIME;
  gint64 time_ns = direction > 0 ? in_view.start_ns - 1 : in_view.end_ns;

  if (ls_range_overlap (in_view, range.start_ns, range.end_ns) > 0)
    time_ns = range.start_ns;
  else if (event_ns >= in_view.start_ns && event_ns < in_view.end_ns)
    return MAX (count_started (self, event_ns) - 1, 0);
  return direction > 0 ? count_started (self, time_ns) : count_started (self, time_ns - 1) - 1;
}

static void
go_to_frame (LsTimeline *self, int n_steps)
{
  const GArray *frames = self->scene.frames->frames;
  int direction = n_steps > 0 ? 1 : -1;
  gint64 index = find_frame (self, direction);
  LsViewport target = ls_timeline_get_target (self);
  LsRange frame = { 0 };
  double share;

  if (index >= 0 && index < frames->len)
    index = CLAMP (index + n_steps - direction, 0, (gint64) frames->len - 1);
  /* A frame whose time was not measured cannot be a range. */
  for (; index >= 0 && index < frames->len && ls_range_length (frame) == 0; index += direction)
    frame = ls_frame_get_span (ls_frames_get (frames, (guint) index));
  if (ls_range_length (frame) == 0)
    {
      ls_timeline_notify (self, direction > 0 ? _ ("There is no later frame")
                                              : _ ("There is no earlier frame"));
      return;
    }
  share = (double) ls_range_length (frame) / target.span_ns;
  if (share < MIN_FRAME_SHARE || share > 1)
    ls_viewport_fit (&target, frame, FRAME_MARGIN);
  else
    ls_viewport_center (&target, frame.start_ns + ls_range_length (frame) / 2);
  ls_timeline_move (self, &target, LS_MOVE_SMOOTH);
  ls_selection_set_range_over (self->selection, frame, self->scene.selected_lanes);
}

void
ls_timeline_step_frames (LsTimeline *self, int direction)
{
  if (direction != 0 && ls_timeline_share_frame_step (self, direction))
    return;
  self->n_frame_steps += direction;
  if (self->n_frame_steps == 0 || ls_selection_is_finding_frames (self->selection))
    return;
  if (self->scene.frames->frames->len == 0)
    ls_timeline_notify (self,
                        _ ("This capture has no frames, present calls, profiler steps or vsyncs"));
  else
    go_to_frame (self, self->n_frame_steps);
  self->n_frame_steps = 0;
}

void
ls_timeline_take_frames (LsTimeline *self)
{
  self->scene.frames = ls_selection_get_frames (self->selection);
  if (self->tells_frames && !self->scene.frames->is_chosen)
    ls_timeline_notify (self, _ ("These events do not make a frame"));
  else if (self->tells_frames)
    {
      guint count = self->scene.frames->frames->len;
      g_autofree char *text =
          g_strdup_printf (ngettext ("Found %u frame", "Found %u frames", count), count);

      ls_timeline_notify (self, text);
      self->scene.overview = LS_OVERVIEW_FRAMES;
    }
  self->tells_frames = FALSE;
  self->has_hovered_frame = FALSE;
  ls_timeline_update_card (self, TRUE);
  ls_timeline_view_changed (self);
  ls_timeline_step_frames (self, 0);
}

gboolean
ls_event_can_mark_frames (const LsLocatedEvent *event)
{
  return ls_row_role_has_slices (event->row->role) || event->row->role == LS_ROW_FRAMES;
}

void
ls_timeline_use_as_frames (LsTimeline *self, int direction)
{
  const LsLocatedEvent *own = self->scene.selected ? &self->scene.selected->own : NULL;
  g_autofree char *choice = NULL;

  if (own == NULL || !ls_event_can_mark_frames (own))
    return;
  choice = own->row->role == LS_ROW_FRAMES
               ? ls_frame_choice_dup_for_lane (own->row->lane)
               : ls_frame_choice_dup_for_slices (
                   own->row->lane, ls_capture_get_name (self->scene.capture, own->event.label));
  ls_selection_set_frame_choice (self->selection, choice);
  self->tells_frames = ls_selection_is_finding_frames (self->selection);
}

void
ls_timeline_switch_overview (LsTimeline *self, int direction)
{
  if (!ls_scene_has_frames (&self->scene))
    {
      ls_timeline_notify (
          self, _ ("There are no frames. Choose “Use as Frames” on a slice that repeats"));
      return;
    }
  self->scene.overview =
      ls_scene_shows_frames (&self->scene) ? LS_OVERVIEW_ACTIVITY : LS_OVERVIEW_FRAMES;
  ls_timeline_view_changed (self);
}
