/* Choosing a range without the mouse: by events, by lanes and by frames. */
#include <glib/gi18n.h>

#include "model/query/frame-spans.h"
#include "widgets/job.h"
#include "widgets/timeline/timeline-private.h"

/* Of the view's width, for each press of a key. */
#define STRETCH_SHARE 0.02
#define FRAME_MARGIN 0.25
/* The zoom stays while a frame takes this much of the view, so that frames can be compared. */
#define MIN_FRAME_SHARE 0.1

static gboolean
has_range (const LsTimeline *self)
{
  return ls_range_length (self->scene.selection) > 0;
}

static void
set_time (LsTimeline *self, LsRange range)
{
  ls_selection_set_range_over (self->selection, range, self->scene.selected_lanes);
}

void
ls_timeline_select_event_time (LsTimeline *self, int direction)
{
  LsRange span =
      self->scene.selected ? ls_event_get_span (&self->scene.selected->own.event) : (LsRange){ 0 };

  if (ls_range_length (span) > 0)
    ls_selection_set_range (self->selection, span);
}

static void
stretch_to_event (LsTimeline *self, int direction)
{
  const LsEvent *event = self->scene.selected ? &self->scene.selected->own.event : NULL;

  if (event != NULL)
    set_time (self, (LsRange){ MIN (event->start_ns, self->range_anchor_ns),
                               MAX (event->end_ns, self->range_anchor_ns) });
}

void
ls_timeline_stretch_range (LsTimeline *self, int direction)
{
  LsViewport target = ls_timeline_get_target (self);
  LsRange range = self->scene.selection;
  gint64 step_ns = MAX ((gint64) (target.span_ns * STRETCH_SHARE), 1);
  gint64 edge_ns;

  if (!has_range (self) && self->scene.selected != NULL)
    range = ls_event_get_span (&self->scene.selected->own.event);
  else if (!has_range (self))
    range.start_ns = range.end_ns = ls_viewport_to_time (&target, target.width_px / 2);
  if (!has_range (self)
      || (self->range_anchor_ns != range.start_ns && self->range_anchor_ns != range.end_ns))
    self->range_anchor_ns = direction > 0 ? range.start_ns : range.end_ns;
  if (self->scene.selected != NULL)
    {
      ls_timeline_step_sideways (self, direction);
      ls_timeline_run_next (self, stretch_to_event);
      return;
    }
  edge_ns = (self->range_anchor_ns == range.start_ns ? range.end_ns : range.start_ns)
            + direction * step_ns;
  edge_ns = CLAMP (edge_ns, 0, target.duration_ns);
  set_time (self, ls_range_between (self->range_anchor_ns, edge_ns));
  ls_timeline_bring_into_view (self, (LsRange){ edge_ns, edge_ns });
}

/* Without a range, over the time in view. */
static void
select_lanes (LsTimeline *self, const LsLayoutItem *first, const LsLayoutItem *last)
{
  LsViewport target = ls_timeline_get_target (self);
  LsRange in_view = { target.start_ns, ls_viewport_to_time (&target, target.width_px) };
  g_autoptr (GBytes) lanes = ls_layout_dup_lanes_between (self->layout, first, last, 0);

  ls_selection_set_range_over (self->selection, has_range (self) ? self->scene.selection : in_view,
                               lanes);
  self->lanes_anchor = ls_layout_item_get_key (first);
}

void
ls_timeline_select_current_lane (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = ls_timeline_get_current (self);
  LsBand extent;

  if (item == NULL)
    return;
  extent = ls_layout_get_extent (self->layout, item);
  select_lanes (self, item, ls_layout_find (self->layout, extent.y_px + extent.height_px - 1));
}

void
ls_timeline_stretch_lanes (LsTimeline *self, int direction)
{
  const LsLayoutItem *anchor = ls_layout_look_up (self->layout, self->lanes_anchor);

  if (anchor == NULL || ls_timeline_get_current (self) == NULL)
    {
      if (ls_timeline_get_current (self) == NULL)
        ls_timeline_step_lanes (self, direction);
      ls_timeline_select_current_lane (self, 0);
      return;
    }
  ls_timeline_step_lanes (self, direction);
  select_lanes (self, anchor, ls_timeline_get_current (self));
}

void
ls_timeline_select_all_lanes (LsTimeline *self, int direction)
{
  ls_selection_set_range (self->selection, self->scene.selection);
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
  gboolean has_event = event_ns >= in_view.start_ns && event_ns < in_view.end_ns;
  gint64 time_ns = direction > 0 ? in_view.start_ns - 1 : in_view.end_ns;

  if (ls_range_overlap (in_view, range.start_ns, range.end_ns) > 0)
    time_ns = range.start_ns;
  else if (has_event)
    return MAX ((gint64) ls_frame_spans_count_started (self->frames, event_ns) - 1, 0);
  return direction > 0 ? (gint64) ls_frame_spans_count_started (self->frames, time_ns)
                       : (gint64) ls_frame_spans_count_started (self->frames, time_ns - 1) - 1;
}

static void
go_to_frame (LsTimeline *self, int n_steps)
{
  int direction = n_steps > 0 ? 1 : -1;
  gint64 index = find_frame (self, direction);
  LsViewport target = ls_timeline_get_target (self);
  LsRange frame;
  double share;

  if (index < 0 || index >= self->frames->len)
    {
      ls_timeline_notify (self, direction > 0 ? _ ("There is no later frame")
                                              : _ ("There is no earlier frame"));
      return;
    }
  frame = g_array_index (self->frames, LsRange,
                         CLAMP (index + n_steps - direction, 0, (gint64) self->frames->len - 1));
  share = (double) ls_range_length (frame) / target.span_ns;
  if (share < MIN_FRAME_SHARE || share > 1)
    ls_viewport_fit (&target, frame, FRAME_MARGIN);
  else
    ls_viewport_center (&target, frame.start_ns + ls_range_length (frame) / 2);
  ls_timeline_move (self, &target, LS_MOVE_SMOOTH);
  set_time (self, frame);
}

static gpointer
find_frames (gpointer capture, GCancellable *cancellable, GError **error)
{
  return ls_capture_dup_frame_spans (capture, cancellable);
}

static void
take_frames (gpointer owner, gpointer frames, const GError *error)
{
  LsTimeline *self = owner;

  self->frames = frames;
  ls_timeline_step_frames (self, 0);
}

void
ls_timeline_step_frames (LsTimeline *self, int direction)
{
  static const LsJobClass job = { find_frames, take_frames, (GDestroyNotify) ls_capture_unref,
                                  (GDestroyNotify) g_array_unref };

  self->n_frame_steps += direction;
  if (self->frames == NULL)
    {
      if (self->frames_job == NULL)
        ls_job_start (&self->frames_job, &job, self,
                      ls_capture_ref (ls_selection_get_capture (self->selection)));
      return;
    }
  if (self->frames->len == 0)
    ls_timeline_notify (self,
                        _ ("This capture has no frames, present calls, profiler steps or vsyncs"));
  else if (self->n_frame_steps != 0)
    go_to_frame (self, self->n_frame_steps);
  self->n_frame_steps = 0;
}
