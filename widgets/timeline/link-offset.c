/* Changes the offset between linked timelines: to align two anchors, or by hand. */
#include "widgets/timeline/link-private.h"

#define ANCHOR_MARGIN 0.1
/* The zoom stays while the longer anchor takes this much of the view. */
#define MIN_ANCHOR_SHARE 0.1
#define MAX_ANCHOR_SHARE 0.98

static void
set_offset (LsTimelineLink *self, gint64 offset_ns)
{
  self->offset_ns = CLAMP (offset_ns, -LS_VIEWPORT_MAX_ROOM_NS, LS_VIEWPORT_MAX_ROOM_NS);
}

static void
set_anchors (LsTimelineLink *self, const LsRange *anchors)
{
  for (int i = 0; i < N_TIMELINES; i++)
    {
      self->timelines[i]->anchor = anchors ? anchors[i] : (LsRange){ 0 };
      gtk_widget_queue_draw (GTK_WIDGET (self->timelines[i]));
    }
}

static void
show_anchor (LsViewport *view, LsRange anchor, LsAnchorShowing showing)
{
  double share = (double) ls_range_length (anchor) / view->span_ns;
  double x_px = ls_viewport_to_x (view, anchor.start_ns);

  if (showing == LS_SHOW_IN_PLACE && x_px >= 0 && x_px < view->width_px)
    ls_viewport_zoom (view, 1, 0);
  else if (showing == LS_SHOW_FITTED
           || (showing == LS_SHOW_STEADY && (share < MIN_ANCHOR_SHARE || share > MAX_ANCHOR_SHARE)))
    ls_viewport_fit (view, anchor, ANCHOR_MARGIN);
  else
    {
      double margin =
          MIN (ANCHOR_MARGIN / (1 + 2 * ANCHOR_MARGIN), MAX (1 - share, 1 - MAX_ANCHOR_SHARE) / 2);

      ls_viewport_zoom (view, 1, 0);
      view->start_ns = anchor.start_ns;
      view->start_fraction_ns = 0;
      ls_viewport_pan (view, -margin * view->width_px);
    }
}

void
ls_timeline_link_align (LsTimelineLink *self, LsTimeline *leader, const LsRange *anchors,
                        LsAnchorShowing showing)
{
  gint64 start_ns = anchors[leader == self->timelines[1]].start_ns;
  gint64 length_ns = MAX (ls_range_length (anchors[0]), ls_range_length (anchors[1]));
  LsViewport view;

  ls_timeline_link_set_tied (self, leader, TRUE);
  if (!ls_timeline_leads (leader))
    return;
  set_offset (self, anchors[1].start_ns - anchors[0].start_ns);
  set_anchors (self, anchors);
  ls_timeline_share_reach (leader, ls_timeline_get_extent (leader));
  view = ls_timeline_get_target (leader);
  show_anchor (&view, (LsRange){ start_ns, start_ns + length_ns }, showing);
  /* A glide would only blur a step from one frame to the next. */
  ls_timeline_move (leader, &view, showing == LS_SHOW_STEADY ? LS_MOVE_DIRECT : LS_MOVE_JUMP);
  ls_timeline_share_view (leader);
  g_signal_emit_by_name (self, "changed");
}

void
ls_timeline_link_slide (LsTimelineLink *self, LsTimeline *timeline, double distance_px)
{
  LsTimeline *still = ls_timeline_get_linked (timeline);
  LsViewport view = ls_timeline_get_target (still);
  double distance_ns = distance_px * ls_viewport_get_ns_per_px (&view);
  gint64 step_ns =
      (gint64) CLAMP (copysign (ceil (fabs (distance_ns)), distance_ns),
                      (double) -LS_VIEWPORT_MAX_ROOM_NS, (double) LS_VIEWPORT_MAX_ROOM_NS);
  gint64 offset_ns = self->offset_ns + (timeline == self->timelines[0] ? step_ns : -step_ns);

  if (!ls_timeline_leads (timeline))
    {
      ls_timeline_pan (timeline, -distance_px, LS_MOVE_DIRECT);
      return;
    }
  /* They stay in touch. */
  set_offset (self, CLAMP (offset_ns, -ls_timeline_get_extent (self->timelines[0]).end_ns,
                           ls_timeline_get_extent (self->timelines[1]).end_ns));
  set_anchors (self, NULL);
  ls_timeline_share_reach (still, ls_viewport_get_stretch (&view));
  view = ls_timeline_get_target (still);
  ls_timeline_place (still, &view);
  g_signal_emit_by_name (self, "slid");
  g_signal_emit_by_name (self, "changed");
}
