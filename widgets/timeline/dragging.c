/* What a drag on the canvas does: to the range, to the view, or to a lane. */
#include <math.h>

#include "widgets/timeline/timeline-private.h"

#define EDGE_REACH_PX 3
/* A hand that wavers less than this while it drags sideways does not mean to choose lanes. */
#define WAVER_PX 14

static gint64
to_time (const LsScene *scene, double x_px)
{
  return ls_viewport_to_time (&scene->viewport,
                              CLAMP (x_px - scene->header_width_px, 0, scene->viewport.width_px));
}

static gint64
to_overview_time (const LsScene *scene, double x_px)
{
  LsViewport overview = ls_scene_get_overview (scene);

  return ls_viewport_to_time (&overview, x_px - scene->header_width_px);
}

static gboolean
is_on_overview_window (const LsScene *scene, double x_px)
{
  LsRange in_view = ls_viewport_get_range (&scene->viewport);

  return scene->viewport.span_ns < (double) scene->capture->duration_ns
         && to_overview_time (scene, x_px + LS_CLICK_SLOP_PX) >= in_view.start_ns
         && to_overview_time (scene, x_px - LS_CLICK_SLOP_PX) < in_view.end_ns;
}

/* The lane whose lower edge is at @y_px, if it has more than one height. */
static const LsLayoutItem *
find_resizable (const LsScene *scene, double y_px)
{
  const LsLayoutItem *item = ls_scene_find_item (scene, y_px - EDGE_REACH_PX);

  if (item == NULL || item->lane == NULL
      || y_px < ls_scene_to_y (scene, item->y_px) + item->height_px - EDGE_REACH_PX)
    return NULL;
  return item->lane->rows->len > 1 || item->lane->kind == LS_LANE_COUNTER ? item : NULL;
}

static double
measure_to (const LsScene *scene, gint64 time_ns, double x_px)
{
  return fabs (ls_scene_to_x (scene, time_ns) - x_px);
}

static gboolean
is_on_range_edge (const LsScene *scene, double x_px, double y_px)
{
  const LsLayoutItem *item = ls_scene_find_item (scene, y_px);

  return ls_range_length (scene->selection) > 0
         && (item == NULL || item->lane == NULL || ls_scene_selects_lane (scene, item->lane))
         && MIN (measure_to (scene, scene->selection.start_ns, x_px),
                 measure_to (scene, scene->selection.end_ns, x_px))
                <= EDGE_REACH_PX;
}

LsDragKind
ls_timeline_choose_drag (const LsTimeline *self, double x_px, double y_px)
{
  const LsScene *scene = &self->scene;

  if (x_px < scene->header_width_px)
    return find_resizable (scene, y_px) ? LS_DRAG_RESIZE : LS_DRAG_HEADER;
  if (y_px < LS_OVERVIEW_HEIGHT_PX)
    return is_on_overview_window (scene, x_px) ? LS_DRAG_OVERVIEW_MOVE : LS_DRAG_OVERVIEW_FRAME;
  if (self->drags_slide)
    return LS_DRAG_SLIDE;
  return is_on_range_edge (scene, x_px, y_px) ? LS_DRAG_EDGE : LS_DRAG_SELECT;
}

void
ls_timeline_begin_drag (LsTimeline *self, LsDragKind kind, double x_px, double y_px)
{
  const LsScene *scene = &self->scene;
  const LsLayoutItem *item =
      kind == LS_DRAG_RESIZE ? find_resizable (scene, y_px) : ls_scene_find_item (scene, y_px);
  LsRange range = scene->selection;

  self->drag = (LsDrag){ .kind = kind,
                         .start_x_px = x_px,
                         .start_y_px = y_px,
                         .last_x_px = x_px,
                         .last_y_px = y_px,
                         .anchor_ns = kind == LS_DRAG_SELECT ? to_time (scene, x_px)
                                                             : to_overview_time (scene, x_px),
                         .item = ls_layout_item_get_key (item),
                         .item_height_px = item ? item->height_px : 0 };
  if (kind == LS_DRAG_EDGE)
    self->drag.anchor_ns =
        measure_to (scene, range.start_ns, x_px) < measure_to (scene, range.end_ns, x_px)
            ? range.end_ns
            : range.start_ns;
  self->drag.snapped_anchor_ns = self->drag.anchor_ns;
  if (kind == LS_DRAG_SELECT)
    ls_scene_snap (scene, x_px, y_px, &self->drag.snapped_anchor_ns);
}

/* The nearest one, also from above and below the lanes. */
static const LsLayoutItem *
find_item_near (const LsScene *scene, double y_px)
{
  double layout_y_px =
      ls_scene_to_layout_y (scene, CLAMP (y_px, LS_LANES_TOP_PX, scene->height_px - 1));

  return ls_layout_find (scene->layout,
                         MIN (layout_y_px, ls_layout_get_height (scene->layout) - 1));
}

/* NULL for all, which is what a drag means that keeps to one lane or touches the ruler. */
static GBytes *
dup_dragged_lanes (LsTimeline *self, double y_px)
{
  LsDrag *drag = &self->drag;
  const LsLayoutItem *first = ls_layout_look_up (self->layout, drag->item);
  const LsLayoutItem *last = find_item_near (&self->scene, y_px);
  g_autoptr (GBytes) lanes = NULL;

  if (drag->kind == LS_DRAG_EDGE)
    return self->scene.selected_lanes ? g_bytes_ref (self->scene.selected_lanes) : NULL;
  if (first == NULL || y_px < LS_LANES_TOP_PX)
    return NULL;
  drag->chooses_lanes |= first != last && fabs (y_px - drag->start_y_px) > WAVER_PX;
  if (!drag->chooses_lanes)
    return NULL;
  lanes = ls_layout_dup_lanes_between (self->layout, first, last, self->scene.scroll_px);
  return memchr (g_bytes_get_data (lanes, NULL), TRUE, g_bytes_get_size (lanes))
             ? g_steal_pointer (&lanes)
             : NULL;
}

static void
drag_range (LsTimeline *self, double x_px, double y_px, GdkModifierType state)
{
  LsScene *scene = &self->scene;
  gboolean snaps = state & GDK_CONTROL_MASK ? !self->snaps : self->snaps;
  g_autoptr (GBytes) lanes = dup_dragged_lanes (self, y_px);

  x_px = CLAMP (x_px, scene->header_width_px, scene->width_px);
  scene->snapped_ns = to_time (scene, x_px);
  scene->snapped_y_px = (int) CLAMP (y_px, LS_LANES_TOP_PX, scene->height_px - 1);
  scene->is_snapped =
      snaps && ls_scene_snap (scene, x_px, MIN (y_px, scene->snapped_y_px), &scene->snapped_ns);
  ls_selection_set_range_over (
      self->selection,
      ls_range_between (snaps ? self->drag.snapped_anchor_ns : self->drag.anchor_ns,
                        scene->snapped_ns),
      lanes);
}

static void
drag_header (LsTimeline *self, const LsLayoutItem *item, double y_px)
{
  LsScene *scene = &self->scene;
  double overshoot_px = y_px > scene->height_px
                            ? y_px - scene->height_px
                            : MIN (y_px - ls_scene_get_scrolling_top (scene), 0);

  if (!item->is_pinned)
    {
      ls_timeline_scroll (self, overshoot_px);
      y_px = MAX (y_px, ls_scene_get_scrolling_top (scene));
    }
  scene->dragged = item->kind != LS_ITEM_IDLE_THREADS ? self->drag.item : (LsItemKey){ 0 };
  scene->drop_sibling = ls_layout_item_get_key (
      ls_layout_find_sibling (self->layout, item, ls_scene_to_layout_y (scene, y_px), FALSE));
}

void
ls_timeline_update_drag (LsTimeline *self, double x_px, double y_px, GdkModifierType state)
{
  LsDrag *drag = &self->drag;
  const LsLayoutItem *item = ls_layout_look_up (self->layout, drag->item);
  LsViewport target = ls_timeline_get_target (self);

  if (drag->kind == LS_DRAG_SELECT || drag->kind == LS_DRAG_EDGE)
    drag_range (self, x_px, y_px, state);
  else if (drag->kind == LS_DRAG_PAN)
    {
      ls_timeline_pan (self, drag->last_x_px - x_px, LS_MOVE_DIRECT);
      ls_timeline_scroll (self, drag->last_y_px - y_px);
    }
  else if (drag->kind == LS_DRAG_SLIDE && self->link != NULL)
    ls_timeline_link_slide (self->link, self, x_px - drag->last_x_px);
  else if (drag->kind == LS_DRAG_OVERVIEW_MOVE)
    ls_timeline_pan (self, (x_px - drag->last_x_px) * (double) target.duration_ns / target.span_ns,
                     LS_MOVE_DIRECT);
  else if (drag->kind == LS_DRAG_OVERVIEW_FRAME)
    {
      ls_viewport_fit (
          &target, ls_range_between (drag->anchor_ns, to_overview_time (&self->scene, x_px)), 0);
      ls_timeline_move (self, &target, LS_MOVE_DIRECT);
    }
  else if (drag->kind == LS_DRAG_HEADER && item != NULL)
    drag_header (self, item, y_px);
  else if (drag->kind == LS_DRAG_RESIZE && item != NULL)
    {
      ls_layout_resize (self->layout, item, drag->item_height_px + (int) (y_px - drag->start_y_px));
      ls_timeline_layout_changed (self);
    }
  drag->last_x_px = x_px;
  drag->last_y_px = y_px;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_timeline_end_drag (LsTimeline *self)
{
  LsScene *scene = &self->scene;
  const LsLayoutItem *dragged = ls_layout_look_up (self->layout, scene->dragged);
  const LsLayoutItem *sibling = ls_layout_look_up (self->layout, scene->drop_sibling);

  self->drag = (LsDrag){ LS_DRAG_NONE };
  if (dragged != NULL && sibling != NULL && dragged->is_pinned == sibling->is_pinned)
    {
      ls_layout_move (self->layout, dragged, sibling);
      ls_timeline_set_current (self, scene->dragged);
      ls_timeline_layout_changed (self);
    }
  scene->dragged = scene->drop_sibling = (LsItemKey){ 0 };
  scene->is_snapped = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
