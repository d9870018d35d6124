/* Makes the items from the states of the lanes: first the pinned lanes, then group after group. */
#include "widgets/paint/layout-private.h"

#define NO_ITEM G_MAXUINT

static LsLayoutItem *
get_item (const LsLayout *self, guint index)
{
  return &g_array_index (self->items, LsLayoutItem, index);
}

static const LsLane *
get_lane (const LsLayout *self, const GArray *order, guint position)
{
  return ls_capture_get_lane (self->capture, g_array_index (order, guint32, position));
}

/* These two return the index of the new item. */
static guint
add_item (LsLayout *self, LsLayoutItem item)
{
  self->height_px += item.height_px;
  return g_array_append_val (self->items, item)->len - 1;
}

static guint
add_line (LsLayout *self, LsItemKind kind, const LsGroup *group, gboolean is_folded)
{
  return add_item (self, (LsLayoutItem){ kind, group, .y_px = self->height_px,
                                         .height_px = LS_GROUP_HEIGHT_PX, .can_fold = TRUE,
                                         .is_folded = is_folded });
}

/* Its rows take at most @most_px, unless that is less than one row. */
static void
add_lane (LsLayout *self, const LsLane *lane, int most_px, gboolean is_gathered)
{
  LsLaneState *state = &self->lanes[lane->index];
  const LsLane *owner = ls_layout_get_owner (self, lane);
  guint limit = MIN (state->folding.row_limit, (guint) MAX (most_px / LS_ROW_HEIGHT_PX, 1));
  LsLayoutItem item = { LS_ITEM_LANE,
                        lane->group,
                        lane,
                        .y_px = self->height_px,
                        .n_outer_rows = state->folding.n_outer_rows,
                        .plot_height_px =
                            MIN (state->plot_height_px, MAX (most_px, LS_MIN_PLOT_PX)),
                        .is_pinned = self->lanes[owner->index].is_pinned,
                        .is_gathered = is_gathered };
  LsBand last;

  state->item = self->items->len;
  if (lane->rows->len == 0)
    return;
  item.n_rows = MIN (lane->rows->len - item.n_outer_rows, limit);
  /* A queue that is short of room keeps its jobs rather than what waits. */
  if (limit < state->folding.row_limit && item.n_outer_rows == 0)
    item.n_outer_rows = MIN (ls_lane_fold (lane).n_outer_rows, lane->rows->len - item.n_rows);
  item.can_fold = lane->rows->len > ls_lane_fold (lane).row_limit;
  item.is_folded = item.n_rows < lane->rows->len;
  item.follows_thread =
      owner != lane && state->item > 0 && get_item (self, state->item - 1)->lane == owner;
  last = ls_layout_item_get_band (&item, item.n_rows - 1);
  item.height_px = last.y_px + last.height_px + LS_LANE_PADDING_PX - item.y_px;
  add_item (self, item);
}

/* In a pair, a thread is idle only if its match is too. */
static gboolean
is_among_idle (const LsLayout *self, const LsLane *lane)
{
  const LsGroupState *group = &self->groups[lane->group->index];
  const LsLane *match;

  if (self->keeps_matching || !lane->is_idle)
    return FALSE;
  if (!self->is_lined_up)
    return ls_group_state_gathers (group);
  match = ls_layout_get_match (self, ls_layout_get_owner (self, lane));
  return group->gathers_in_pair && (match == NULL || match->is_idle);
}

static void
arrange_lane (LsLayout *self, const LsLane *lane)
{
  LsGroupState *group = &self->groups[lane->group->index];
  LsLaneState *state = &self->lanes[lane->index];
  gboolean is_folded = *ls_layout_get_fold (self, lane->group);
  gboolean is_gathered = is_among_idle (self, lane) && !is_folded;

  state->item = self->items->len;
  if (ls_layout_leaves_out (self, lane))
    return;
  if (group->heading == NO_ITEM)
    group->heading = add_line (self, LS_ITEM_HEADING, lane->group, is_folded);
  if (is_gathered && group->idle_line == NO_ITEM)
    group->idle_line =
        add_line (self, LS_ITEM_IDLE_THREADS, lane->group, !group->shows_idle_threads);
  get_item (self, group->heading)->counts[lane->kind]++;
  if (is_gathered)
    get_item (self, group->idle_line)->counts[lane->kind]++;

  if (is_folded)
    state->item = group->heading;
  else if (is_gathered && !group->shows_idle_threads)
    state->item = group->idle_line;
  else
    /* Pixel positions are ints, which a million overlapping slices in each of many lanes overflow.
     */
    add_lane (self, lane, G_MAXINT / 4 - self->height_px, is_gathered);
}

/* In a pair, idle threads come last, which gives their line one place on both sides. */
static void
arrange_part (LsLayout *self, const LsGroupState *group, gboolean is_last)
{
  for (guint i = group->first_lane; i < group->first_lane + group->n_lanes; i++)
    {
      const LsLane *lane = get_lane (self, self->lane_order, i);

      if (ls_layout_get_owner (self, lane) != lane || ls_layout_is_pinned (self, lane)
          || is_last != (self->is_lined_up && is_among_idle (self, lane)))
        continue;
      for (; lane != NULL; lane = ls_layout_get_follower (self, lane))
        arrange_lane (self, lane);
    }
}

static void
arrange_group (LsLayout *self, LsGroupState *group)
{
  group->heading = group->idle_line = NO_ITEM;
  arrange_part (self, group, FALSE);
  if (self->is_lined_up)
    arrange_part (self, group, TRUE);
}

static void
arrange_pinned (LsLayout *self, int most_px, int allowed_px)
{
  g_array_set_size (self->items, 0);
  self->height_px = self->fixed_height_px = 0;
  for (guint i = 0; i < self->pinned->len; i++)
    {
      for (const LsLane *lane = get_lane (self, self->pinned, i); lane != NULL;
           lane = ls_layout_get_follower (self, lane))
        add_lane (self, lane, most_px, FALSE);
      if (self->height_px <= allowed_px)
        self->fixed_height_px = self->height_px;
    }
}

void
ls_layout_arrange (LsLayout *self)
{
  int allowed_px = (int) (self->room_px * LS_PINNED_SHARE);
  int most_px = allowed_px;

  g_array_set_size (self->gaps, 0);
  /* The tallest pinned lanes give up a row at a time. */
  do
    {
      arrange_pinned (self, most_px, allowed_px);
      most_px -= LS_ROW_HEIGHT_PX;
    }
  while (self->height_px > allowed_px && most_px >= LS_ROW_HEIGHT_PX);
  for (guint i = 0; i < self->group_order->len; i++)
    arrange_group (self, &self->groups[g_array_index (self->group_order, guint32, i)]);
}
