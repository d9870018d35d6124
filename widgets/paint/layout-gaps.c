/* Merges the items of two layouts that agree on their order. Gaps are kept apart from the items, so
 * nothing that steps through or acts on items ever meets one. */
#include "widgets/paint/layout-private.h"

static LsLayoutItem *
get_item (const LsLayout *self, guint index)
{
  return index < self->items->len ? &g_array_index (self->items, LsLayoutItem, index) : NULL;
}

static const LsLayoutItem *
find_match (const LsLayout *self, const LsLayoutItem *item, const LsLayout *other)
{
  LsItemKey key = { item->kind,
                    ls_lane_matching_get_group (self->matching, self->matching_side, item->group),
                    item->lane ? ls_layout_get_match (self, item->lane) : NULL };

  return item->lane == NULL || key.lane != NULL ? ls_layout_look_up (other, key) : NULL;
}

/* Of two items without a match, the one goes first that belongs closer to what is above. */
static int
measure_distance (const LsLayoutItem *item)
{
  enum
  {
    CALLS,
    PINNED,
    LANE,
    IDLE_LINE,
    IDLE_LANE,
    HEADING
  };

  if (item->lane == NULL)
    return item->kind == LS_ITEM_HEADING ? HEADING : IDLE_LINE;
  if (item->follows_thread)
    return CALLS;
  if (item->is_pinned)
    return PINNED;
  return item->is_gathered ? IDLE_LANE : LANE;
}

static void
place (LsLayout *self, LsLayoutItem *item, int height_px)
{
  item->y_px = self->height_px;
  item->padding_px = height_px - item->height_px;
  item->height_px = height_px;
  self->height_px += height_px;
}

static void
place_alone (LsLayout *self, LsLayoutItem *item, LsLayout *other)
{
  LsLayoutGap gap;

  place (self, item, item->height_px);
  gap = (LsLayoutGap){
    *item, item->lane ? ls_layout_get_owner (self, item->lane) : NULL,
    item->kind != LS_ITEM_HEADING
        || ls_lane_matching_get_group (self->matching, self->matching_side, item->group) == NULL
  };
  g_array_append_val (other->gaps, gap);
  other->height_px = self->height_px;
}

static gboolean
is_pinned (const LsLayoutItem *item)
{
  return item != NULL && item->is_pinned;
}

static gboolean
follows_thread (const LsLayoutItem *item)
{
  return item != NULL && item->follows_thread;
}

void
ls_layouts_pad (LsLayout *a, LsLayout *b)
{
  int allowed_px = (int) (MIN (a->room_px, b->room_px) * LS_PINNED_SHARE);
  guint i = 0;
  guint j = 0;

  a->height_px = b->height_px = a->fixed_height_px = b->fixed_height_px = 0;
  while (i < a->items->len || j < b->items->len)
    {
      LsLayoutItem *one = get_item (a, i);
      LsLayoutItem *other = get_item (b, j);
      gboolean has_pin = is_pinned (one) || is_pinned (other);

      if (one != NULL && other != NULL && find_match (a, one, b) == other)
        {
          int height_px = MAX (one->height_px, other->height_px);

          place (a, get_item (a, i++), height_px);
          place (b, get_item (b, j++), height_px);
        }
      else if (other == NULL
               || (one != NULL && find_match (a, one, b) == NULL
                   && (find_match (b, other, a) != NULL
                       || measure_distance (one) <= measure_distance (other))))
        place_alone (a, get_item (a, i++), b);
      else
        place_alone (b, get_item (b, j++), a);
      if (has_pin && a->height_px <= allowed_px && !follows_thread (get_item (a, i))
          && !follows_thread (get_item (b, j)))
        a->fixed_height_px = b->fixed_height_px = a->height_px;
    }
}

const LsLayoutGap *
ls_layout_find_gap (const LsLayout *self, double y_px)
{
  guint low = 0;

  for (guint high = self->gaps->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      const LsLayoutItem *item = &g_array_index (self->gaps, LsLayoutGap, middle).item;

      if (item->y_px + item->height_px <= y_px)
        low = middle + 1;
      else
        high = middle;
    }
  return low < self->gaps->len ? &g_array_index (self->gaps, LsLayoutGap, low) : NULL;
}
