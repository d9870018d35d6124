/* The current lane or heading, and the commands that act on it. */
#include <glib/gi18n.h>

#include "widgets/timeline/timeline-private.h"

const LsLayoutItem *
ls_timeline_get_current (const LsTimeline *self)
{
  return ls_layout_look_up (self->layout, self->scene.current);
}

void
ls_timeline_set_current (LsTimeline *self, LsItemKey key)
{
  self->scene.current = key;
  self->scene.current_note = 0;
  ls_timeline_describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* After a change of the layout that the user made. */
static void
follow_current (LsTimeline *self)
{
  const LsLayoutItem *item;

  ls_timeline_layout_changed (self);
  item = ls_timeline_get_current (self);
  ls_lane_finder_update (self->finder);
  ls_timeline_describe (self);
  if (item != NULL && !self->pointer_is_latest)
    ls_timeline_scroll_to (self, (LsBand){ item->y_px, item->height_px });
}

/* Without a current item, the one under the pointer becomes it. */
static const LsLayoutItem *
need_current (LsTimeline *self, gboolean needs_lane)
{
  const LsLayoutItem *item = ls_timeline_get_current (self);

  if (item == NULL && self->has_pointer)
    item = ls_scene_find_item (&self->scene, self->pointer_y_px);
  if (item == NULL || (needs_lane && item->lane == NULL))
    {
      ls_timeline_notify (self, _ ("Choose a lane first, with a click or with Up and Down"));
      return NULL;
    }
  self->scene.current = ls_layout_item_get_key (item);
  return item;
}

void
ls_timeline_go_to_lane (LsTimeline *self, const LsLane *lane)
{
  const LsLane *shown = lane->rows->len > 0 ? lane : ls_layout_get_follower (self->layout, lane);

  if (shown == NULL)
    return;
  if (self->scene.selected != NULL)
    ls_timeline_select (self, NULL, FALSE);
  ls_layout_reveal_lane (self->layout, shown);
  self->pointer_is_latest = FALSE;
  self->scene.current = ls_lane_get_key (shown);
  follow_current (self);
}

void
ls_timeline_step_lanes (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = ls_timeline_get_current (self);

  if (item == NULL)
    item = ls_scene_find_item_from (&self->scene, self->scene.scroll_px > 0
                                                      ? ls_scene_get_scrolling_top (&self->scene)
                                                      : LS_LANES_TOP_PX);
  else
    item = direction > 0 ? ls_layout_get_next (self->layout, item)
                         : ls_layout_get_previous (self->layout, item);
  if (item == NULL)
    return;
  ls_timeline_set_current (self, ls_layout_item_get_key (item));
  ls_timeline_scroll_to (self, (LsBand){ item->y_px, item->height_px });
}

void
ls_timeline_toggle_fold (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = need_current (self, FALSE);

  if (item == NULL || !(item->can_fold || item->is_folded))
    return;
  ls_layout_toggle (self->layout, item);
  follow_current (self);
}

void
ls_timeline_fold_all (LsTimeline *self, gboolean folded)
{
  ls_layout_fold_all (self->layout, folded);
  ls_timeline_layout_changed (self);
}

void
ls_timeline_toggle_pin (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = need_current (self, TRUE);

  if (item == NULL)
    return;
  ls_layout_pin (self->layout, item->lane, !item->is_pinned);
  follow_current (self);
}

void
ls_timeline_hide_current (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = need_current (self, FALSE);
  int y_px;

  if (item == NULL || item->kind == LS_ITEM_IDLE_THREADS)
    return;
  y_px = ls_layout_get_extent (self->layout, item).y_px;
  if (item->lane != NULL)
    ls_layout_hide (self->layout, item->lane, TRUE);
  else
    ls_layout_hide_group (self->layout, item->group);
  /* The keys go on from what has taken its place. */
  item = ls_layout_find (self->layout, MIN (y_px, ls_layout_get_height (self->layout) - 1));
  self->scene.current = ls_layout_item_get_key (self->pointer_is_latest ? NULL : item);
  follow_current (self);
}

void
ls_timeline_show_all_lanes (LsTimeline *self, int direction)
{
  ls_layout_show_all (self->layout);
  follow_current (self);
}

void
ls_timeline_move_current (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = need_current (self, FALSE);
  const LsLayoutItem *sibling =
      item ? ls_layout_find_sibling (self->layout, item, item->y_px + direction, TRUE) : NULL;

  if (sibling == NULL)
    return;
  ls_layout_move (self->layout, item, sibling);
  follow_current (self);
}

void
ls_timeline_resize_current (LsTimeline *self, int direction)
{
  const LsLayoutItem *item = need_current (self, TRUE);

  if (item == NULL)
    return;
  ls_layout_resize (self->layout, item, item->height_px + direction * LS_ROW_HEIGHT_PX);
  follow_current (self);
}

void
ls_timeline_keep_matching_lanes (LsTimeline *self)
{
  ls_layout_keep_matching (self->layout, self->hides_unmatched ? self->scene.filtered : NULL);
  ls_timeline_layout_changed (self);
}

gboolean
ls_timeline_hides_unmatched (LsTimeline *self)
{
  return self->hides_unmatched;
}
