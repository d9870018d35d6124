/* Pinning, hiding, moving and choosing lanes. */
#include "widgets/paint/layout-private.h"

gboolean
ls_layout_is_pinned (const LsLayout *self, const LsLane *lane)
{
  return ls_layout_get_owner_state (self, lane)->is_pinned;
}

gboolean
ls_layout_is_hidden (const LsLayout *self, const LsLane *lane)
{
  return ls_layout_get_owner_state (self, lane)->is_hidden;
}

guint
ls_layout_count_hidden (const LsLayout *self)
{
  guint count = 0;

  for (guint i = 0; i < self->capture->lanes->len; i++)
    count += self->lanes[i].is_hidden;
  return count;
}

/* @index must be in @order. */
static guint
find_position (const GArray *order, guint32 index)
{
  guint position = 0;

  while (g_array_index (order, guint32, position) != index)
    position++;
  return position;
}

static void
set_place (LsLayout *self, const LsLane *lane, gboolean is_pinned, gboolean is_hidden)
{
  guint32 owner = ls_layout_get_owner (self, lane)->index;
  LsLaneState *state = &self->lanes[owner];

  if (is_pinned && !state->is_pinned)
    g_array_append_val (self->pinned, owner);
  else if (!is_pinned && state->is_pinned)
    g_array_remove_index (self->pinned, find_position (self->pinned, owner));
  state->is_pinned = is_pinned;
  state->is_hidden = is_hidden;
  ls_layout_arrange (self);
}

void
ls_layout_pin (LsLayout *self, const LsLane *lane, gboolean is_pinned)
{
  set_place (self, lane, is_pinned, !is_pinned && ls_layout_is_hidden (self, lane));
}

void
ls_layout_hide (LsLayout *self, const LsLane *lane, gboolean is_hidden)
{
  set_place (self, lane, !is_hidden && ls_layout_is_pinned (self, lane), is_hidden);
}

void
ls_layout_hide_group (LsLayout *self, const LsGroup *group)
{
  const LsGroupState *state = &self->groups[group->index];

  for (guint i = state->first_lane; i < state->first_lane + state->n_lanes; i++)
    {
      LsLaneState *owner = ls_layout_get_owner_state (self, ls_capture_get_lane (self->capture, i));

      owner->is_hidden = !owner->is_pinned;
    }
  ls_layout_arrange (self);
}

void
ls_layout_show_all (LsLayout *self)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    self->lanes[i].is_hidden = FALSE;
  ls_layout_arrange (self);
}

void
ls_layout_keep_matching (LsLayout *self, const LsMatches *matches)
{
  self->keeps_matching = matches != NULL;
  for (guint i = 0; i < self->capture->groups->len; i++)
    self->groups[i].is_folded_among_matches = FALSE;
  for (guint i = 0; i < self->capture->lanes->len; i++)
    self->lanes[i].is_unmatched =
        matches != NULL && !ls_matches_has_lane (matches, ls_capture_get_lane (self->capture, i));
  ls_layout_arrange (self);
}

static gboolean
are_siblings (const LsLayout *self, const LsLayoutItem *item, const LsLayoutItem *other)
{
  if (item->kind != other->kind || item->lane == NULL)
    return item->kind == LS_ITEM_HEADING && other->kind == LS_ITEM_HEADING;
  return !other->follows_thread
         && ls_layout_get_owner (self, item->lane) != ls_layout_get_owner (self, other->lane)
         && item->is_pinned == other->is_pinned && item->is_gathered == other->is_gathered
         && (item->is_pinned || item->group == other->group);
}

LsBand
ls_layout_get_extent (const LsLayout *self, const LsLayoutItem *item)
{
  const LsLayoutItem *first = item->follows_thread ? ls_layout_get_previous (self, item) : item;
  const LsLayoutItem *last = first;
  const LsLayoutItem *end = ls_layout_get_next (self, first);

  while (
      end != NULL
      && (end->follows_thread || (item->kind == LS_ITEM_HEADING && end->kind != LS_ITEM_HEADING)))
    {
      last = end;
      end = ls_layout_get_next (self, end);
    }
  return (LsBand){ first->y_px, last->y_px + last->height_px - first->y_px };
}

const LsLayoutItem *
ls_layout_find_sibling (const LsLayout *self, const LsLayoutItem *item, double y_px,
                        gboolean is_one_step)
{
  gboolean goes_down = y_px >= item->y_px;
  const LsLayoutItem *found = NULL;

  for (const LsLayoutItem *other = item; other != NULL;
       other = goes_down ? ls_layout_get_next (self, other) : ls_layout_get_previous (self, other))
    {
      LsBand extent;

      if (other == item || !are_siblings (self, item, other))
        continue;
      if (is_one_step)
        return other;
      extent = ls_layout_get_extent (self, other);
      if (goes_down ? y_px < extent.y_px : y_px >= extent.y_px + extent.height_px)
        break;
      found = other;
    }
  return found;
}

static guint32
get_moving_index (const LsLayout *self, const LsLayoutItem *item)
{
  return item->lane ? ls_layout_get_owner (self, item->lane)->index : item->group->index;
}

void
ls_layout_move (LsLayout *self, const LsLayoutItem *item, const LsLayoutItem *sibling)
{
  GArray *lanes = item->is_pinned ? self->pinned : self->lane_order;
  GArray *order = item->lane ? lanes : self->group_order;
  guint32 index = get_moving_index (self, item);
  guint place;

  g_return_if_fail (are_siblings (self, item, sibling));
  place = find_position (order, get_moving_index (self, sibling));
  g_array_remove_index (order, find_position (order, index));
  g_array_insert_val (order, place, index);
  ls_layout_arrange (self);
}

GBytes *
ls_layout_dup_lanes_between (const LsLayout *self, const LsLayoutItem *one,
                             const LsLayoutItem *other, int scroll_px)
{
  const LsLayoutItem *first = MIN (one, other);
  const LsLayoutItem *last = MAX (one, other);
  int covered_px = first->y_px < self->fixed_height_px ? self->fixed_height_px + scroll_px : 0;
  guint n_lanes = self->capture->lanes->len;
  guint8 *chosen = g_new0 (guint8, n_lanes);

  for (guint i = 0; i < n_lanes; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      const LsLayoutItem *item = &g_array_index (self->items, LsLayoutItem, self->lanes[i].item);
      gboolean is_left_out = !ls_layout_is_pinned (self, lane) && ls_layout_leaves_out (self, lane);

      if (item >= first && item <= last && !is_left_out && lane->rows->len > 0
          && (item->y_px < self->fixed_height_px || item->y_px + item->height_px > covered_px))
        chosen[ls_layout_get_owner (self, lane)->index] = TRUE;
    }
  for (guint i = 0; i < n_lanes; i++)
    chosen[i] = chosen[ls_layout_get_owner (self, ls_capture_get_lane (self->capture, i))->index];
  return g_bytes_new_take (chosen, n_lanes);
}

void
ls_layout_show_only (LsLayout *self, GBytes *lanes)
{
  const guint8 *is_chosen = g_bytes_get_data (lanes, NULL);

  g_array_set_size (self->pinned, 0);
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);

      self->lanes[i].is_pinned = FALSE;
      self->lanes[i].is_hidden = ls_layout_get_owner (self, lane) == lane;
      /* An owner comes before its API lane. */
      if (is_chosen[i])
        ls_layout_get_owner_state (self, lane)->is_hidden = FALSE;
    }
  ls_layout_fold_all (self, FALSE);
  if (self->height_px > self->room_px)
    ls_layout_fit_rows (self);
}
