/* Makes two layouts agree on what is shown and in which order. layout-gaps.c then pads them. */
#include "widgets/paint/lane-pairs.h"

#include "widgets/paint/layout-private.h"

#define NO_MATCH G_MAXUINT32

typedef guint32 (*MatchFunc) (const LsLayout *self, guint32 index);

const LsLane *
ls_layout_get_match (const LsLayout *self, const LsLane *lane)
{
  const LsLane *match = self->is_lined_up
                            ? ls_lane_matching_get_lane (self->matching, self->matching_side, lane)
                            : NULL;

  return match != NULL
                 && match->group
                        == ls_lane_matching_get_group (self->matching, self->matching_side,
                                                       lane->group)
             ? match
             : NULL;
}

static guint32
match_owner (const LsLayout *self, guint32 index)
{
  const LsLane *lane = ls_capture_get_lane (self->capture, index);
  const LsLane *match = lane->kind != LS_LANE_API ? ls_layout_get_match (self, lane) : NULL;

  return match ? match->index : NO_MATCH;
}

static guint32
match_group (const LsLayout *self, guint32 index)
{
  const LsGroup *match = ls_lane_matching_get_group (
      self->matching, self->matching_side, g_ptr_array_index (self->capture->groups, index));

  return match ? match->index : NO_MATCH;
}

/* Refills the places in @order, from @place on, that hold something with a match. @lead holds the
 * matches of just those, among others. */
static void
follow_order (const LsLayout *leader, const GArray *lead, guint first, guint end,
              const LsLayout *follower, GArray *order, guint place, MatchFunc match)
{
  for (guint i = first; i < end; i++)
    {
      guint32 index = match (leader, g_array_index (lead, guint32, i));

      if (index == NO_MATCH)
        continue;
      while (match (follower, g_array_index (order, guint32, place)) == NO_MATCH)
        place++;
      g_array_index (order, guint32, place++) = index;
    }
}

static gboolean
are_equal (LsFolding one, LsFolding other)
{
  return one.n_outer_rows == other.n_outer_rows && one.row_limit == other.row_limit;
}

/* At first, a lane that merely has few rows or little to do must not decide for its match. */
static gboolean
has_say (const LsLane *lane, const LsLane *match, LsFolding folding)
{
  if (lane->is_idle != match->is_idle)
    return match->is_idle;
  return folding.row_limit < lane->rows->len || folding.row_limit == LS_ALL_ROWS;
}

static void
follow_lane (LsLayout *leader, const LsLane *lane, LsLayout *follower, const LsLane *match,
             gboolean is_first_time)
{
  LsLaneState *lead = &leader->lanes[lane->index];
  LsLaneState *state = &follower->lanes[match->index];

  /* Carrying a folding over loses detail, so it is done only after a change. */
  if (is_first_time && !has_say (lane, match, lead->folding))
    lead->folding = ls_lane_fold_like (lane, match, state->folding);
  else if (is_first_time || !are_equal (lead->folding, lead->agreed_folding)
           || !are_equal (state->folding, state->agreed_folding))
    state->folding = ls_lane_fold_like (match, lane, lead->folding);
  lead->agreed_folding = lead->folding;
  state->agreed_folding = state->folding;

  if (lead->is_pinned && !state->is_pinned)
    g_array_append_val (follower->pinned, match->index);
  state->is_pinned = lead->is_pinned;
  state->is_hidden = lead->is_hidden;
  state->plot_height_px = lead->plot_height_px;
  lead->is_kept_for_match = !state->is_unmatched;
  state->is_kept_for_match = !lead->is_unmatched;
}

static void
follow_pins (const LsLayout *leader, LsLayout *follower)
{
  guint n_kept = 0;

  for (guint i = 0; i < follower->pinned->len; i++)
    {
      guint32 index = g_array_index (follower->pinned, guint32, i);

      if (follower->lanes[index].is_pinned)
        g_array_index (follower->pinned, guint32, n_kept++) = index;
    }
  g_array_set_size (follower->pinned, n_kept);
  follow_order (leader, leader->pinned, 0, leader->pinned->len, follower, follower->pinned, 0,
                match_owner);
}

static void
follow_group (LsLayout *leader, const LsGroup *group, LsLayout *follower, const LsGroup *match,
              gboolean is_first_time)
{
  LsGroupState *lead = &leader->groups[group->index];
  LsGroupState *state = &follower->groups[match->index];

  if (is_first_time && !lead->has_activity && state->has_activity)
    lead->is_folded = state->is_folded;
  state->is_folded = lead->is_folded;
  *ls_layout_get_fold (follower, match) = *ls_layout_get_fold (leader, group);
  state->shows_idle_threads = lead->shows_idle_threads;
  lead->gathers_in_pair = state->gathers_in_pair =
      !leader->keeps_matching && !follower->keeps_matching
      && (ls_group_state_gathers (lead) || ls_group_state_gathers (state));
  follow_order (leader, leader->lane_order, lead->first_lane, lead->first_lane + lead->n_lanes,
                follower, follower->lane_order, state->first_lane, match_owner);
}

static gboolean
are_paired (const LsLayout *one, const LsLayout *other)
{
  return one->matching != NULL && one->matching == other->matching
         && one->matching_side != other->matching_side;
}

static void
set_matching (LsLayout *self, LsLaneMatching *matching, LsSide side)
{
  g_clear_pointer (&self->matching, ls_lane_matching_unref);
  self->matching = ls_lane_matching_ref (matching);
  self->matching_side = side;
  for (guint i = 0; i < self->capture->lanes->len; i++)
    self->lanes[i].is_kept_for_match = FALSE;
  for (guint i = 0; i < self->capture->groups->len; i++)
    self->groups[i].gathers_in_pair = ls_group_state_gathers (&self->groups[i]);
}

static void
pair_up (LsLayout *a, LsLayout *b)
{
  g_autoptr (LsLaneMatching) matching = ls_lane_matching_new (a->capture, b->capture);

  set_matching (a, matching, LS_SIDE_A);
  set_matching (b, matching, LS_SIDE_B);
}

void
ls_layouts_line_up (LsLayout *leader, LsLayout *follower)
{
  gboolean is_first_time = !are_paired (leader, follower);

  g_return_if_fail (leader != follower);
  if (is_first_time)
    pair_up (leader, follower);
  leader->is_lined_up = follower->is_lined_up = TRUE;

  for (guint i = 0; i < leader->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (leader->capture, i);
      const LsLane *match = ls_layout_get_match (leader, lane);

      if (match != NULL)
        follow_lane (leader, lane, follower, match, is_first_time);
    }
  for (guint i = 0; i < leader->capture->groups->len; i++)
    {
      const LsGroup *group = g_ptr_array_index (leader->capture->groups, i);
      const LsGroup *match =
          ls_lane_matching_get_group (leader->matching, leader->matching_side, group);

      if (match != NULL)
        follow_group (leader, group, follower, match, is_first_time);
    }
  follow_pins (leader, follower);
  follow_order (leader, leader->group_order, 0, leader->group_order->len, follower,
                follower->group_order, 0, match_group);

  ls_layout_arrange (leader);
  ls_layout_arrange (follower);
  /* Which of two gaps comes first must not depend on the leader. */
  if (leader->matching_side == LS_SIDE_A)
    ls_layouts_pad (leader, follower);
  else
    ls_layouts_pad (follower, leader);
}

void
ls_layout_stand_alone (LsLayout *self)
{
  self->is_lined_up = FALSE;
  ls_layout_arrange (self);
}

void
ls_layout_set_side (LsLayout *self, LsSide side)
{
  self->side = side;
}

LsSide
ls_layout_get_side (const LsLayout *self)
{
  return self->side;
}

gboolean
ls_layout_is_paired (const LsLayout *self)
{
  return self->matching != NULL;
}
