/* Choosing a range without the mouse: by events and by lanes. */
#include "widgets/timeline/timeline-private.h"

/* Of the view's width, for each press of a key. */
#define STRETCH_SHARE 0.02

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
  LsRange in_view = { ls_viewport_to_time (&target, 0),
                      ls_viewport_to_time (&target, target.width_px) };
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
