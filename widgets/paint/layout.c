#include "model/store/renderdoc-frames.h"
#include "widgets/paint/layout-private.h"

#define INSTANTS_HEIGHT_PX 12
#define STATES_HEIGHT_PX 8
#define SAMPLES_HEIGHT_PX 14
#define THUMBNAILS_HEIGHT_PX 52
/* States and samples lie above a thread's slices. */
#define MAX_STRIPS 2

static const LsLayoutItem *
get_item (const LsLayout *self, guint index)
{
  return &g_array_index (self->items, LsLayoutItem, index);
}

static const LsLayoutItem *
get_item_if_any (const LsLayout *self, guint index)
{
  return index < self->items->len ? get_item (self, index) : NULL;
}

static int
get_row_height (const LsLayoutItem *item, guint index)
{
  LsRowRole role = ls_layout_item_get_row (item, index)->role;

  if (role == LS_ROW_VALUES)
    return item->plot_height_px;
  if (item->n_rows == 1)
    return ls_lane_has_renderdoc_frames (item->lane) ? THUMBNAILS_HEIGHT_PX : LS_ROW_HEIGHT_PX;
  if (role == LS_ROW_STATES)
    return STATES_HEIGHT_PX;
  if (role == LS_ROW_SAMPLES)
    return SAMPLES_HEIGHT_PX;
  return role == LS_ROW_INSTANTS ? INSTANTS_HEIGHT_PX : LS_ROW_HEIGHT_PX;
}

/* Only the strips and the last row can have another height. */
LsBand
ls_layout_item_get_band (const LsLayoutItem *item, guint index)
{
  LsBand band = { item->y_px + LS_LANE_PADDING_PX + (int) index * LS_ROW_HEIGHT_PX,
                  get_row_height (item, index) };

  for (guint strip = 0; strip < MIN (index, MAX_STRIPS); strip++)
    band.y_px += get_row_height (item, strip) - LS_ROW_HEIGHT_PX;
  return band;
}

guint
ls_layout_item_find_index (const LsLayoutItem *item, double y_px)
{
  double estimate = (y_px - item->y_px - LS_LANE_PADDING_PX) / LS_ROW_HEIGHT_PX;
  guint index = (guint) CLAMP (estimate, 0, item->n_rows - 1);

  while (index + 1 < item->n_rows && ls_layout_item_get_band (item, index + 1).y_px <= y_px)
    index++;
  return index;
}

static GArray *
count_up_to (guint count)
{
  GArray *indexes = g_array_sized_new (FALSE, FALSE, sizeof (guint32), count);

  for (guint32 i = 0; i < count; i++)
    g_array_append_val (indexes, i);
  return indexes;
}

LsLayout *
ls_layout_new (const LsCapture *capture, int height_px)
{
  LsLayout *self = g_new0 (LsLayout, 1);

  self->capture = capture;
  self->lanes = g_new0 (LsLaneState, capture->lanes->len);
  self->groups = g_new0 (LsGroupState, capture->groups->len);
  self->group_order = count_up_to (0);
  self->lane_order = count_up_to (capture->lanes->len);
  self->pinned = count_up_to (0);
  self->items = g_array_new (FALSE, FALSE, sizeof (LsLayoutItem));
  self->gaps = g_array_new (FALSE, FALSE, sizeof (LsLayoutGap));
  self->side = LS_N_SIDES;
  self->room_px = height_px;
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      guint32 index = ls_capture_get_lane (capture, i)->group->index;

      self->lanes[i].plot_height_px = LS_MIN_PLOT_PX;
      if (self->groups[index].n_lanes++ > 0)
        continue;
      self->groups[index].first_lane = i;
      g_array_append_val (self->group_order, index);
    }
  ls_layout_fit (self);
  return self;
}

void
ls_layout_free (LsLayout *self)
{
  g_free (self->lanes);
  g_free (self->groups);
  g_array_unref (self->group_order);
  g_array_unref (self->lane_order);
  g_array_unref (self->pinned);
  g_array_unref (self->items);
  g_array_unref (self->gaps);
  g_clear_pointer (&self->matching, ls_lane_matching_unref);
  g_free (self);
}

void
ls_layout_set_room (LsLayout *self, int height_px)
{
  gboolean has_changed = self->room_px != height_px;

  self->room_px = height_px;
  if (has_changed && self->pinned->len > 0)
    ls_layout_arrange (self);
}

int
ls_layout_get_fixed_height (const LsLayout *self)
{
  return self->fixed_height_px;
}

int
ls_layout_get_height (const LsLayout *self)
{
  return self->height_px;
}

const LsLayoutItem *
ls_layout_find (const LsLayout *self, double y_px)
{
  guint low = 0;

  for (guint high = self->items->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (get_item (self, middle)->y_px + get_item (self, middle)->height_px <= y_px)
        low = middle + 1;
      else
        high = middle;
    }
  return get_item_if_any (self, low - (low == self->items->len && y_px < self->height_px));
}

const LsLayoutItem *
ls_layout_get_next (const LsLayout *self, const LsLayoutItem *item)
{
  return get_item_if_any (self, (guint) (item - get_item (self, 0)) + 1);
}

const LsRow *
ls_layout_item_find_row (const LsLayoutItem *item, double y_px)
{
  if (item->padding_px > 0 && y_px >= item->y_px + item->height_px - item->padding_px)
    return NULL;
  return item->lane ? ls_layout_item_get_row (item, ls_layout_item_find_index (item, y_px)) : NULL;
}

guint
ls_row_find_index (const LsRow *row)
{
  guint index = 0;

  g_ptr_array_find (row->lane->rows, row, &index);
  return index;
}

const LsLayoutItem *
ls_layout_get_previous (const LsLayout *self, const LsLayoutItem *item)
{
  return item != get_item (self, 0) ? item - 1 : NULL;
}

const LsLane *
ls_layout_get_owner (const LsLayout *self, const LsLane *lane)
{
  const LsLane *above =
      lane->index > 0 ? ls_capture_get_lane (self->capture, lane->index - 1) : lane;

  return lane->kind == LS_LANE_API && above->kind != LS_LANE_API && above->group == lane->group
             ? above
             : lane;
}

const LsLane *
ls_layout_get_follower (const LsLayout *self, const LsLane *lane)
{
  const LsLane *calls = ls_capture_get_api_lane (self->capture, lane);

  return calls != NULL && ls_layout_get_owner (self, calls) == lane ? calls : NULL;
}

const LsLayoutItem *
ls_layout_find_lane (const LsLayout *self, const LsLane *lane)
{
  const LsLayoutItem *item = get_item_if_any (self, self->lanes[lane->index].item);

  return item != NULL && item->lane == lane ? item : NULL;
}

const LsLayoutItem *
ls_layout_look_up (const LsLayout *self, LsItemKey key)
{
  const LsGroupState *group = key.group ? &self->groups[key.group->index] : NULL;
  const LsLayoutItem *item;

  if (group == NULL)
    return NULL;
  if (key.lane != NULL)
    return ls_layout_find_lane (self, key.lane);
  item = get_item_if_any (self, key.kind == LS_ITEM_HEADING ? group->heading : group->idle_line);
  return item != NULL && item->kind == key.kind && item->group == key.group ? item : NULL;
}

gboolean
ls_layout_locate_row (const LsLayout *self, const LsRow *row, LsBand *band)
{
  const LsLayoutItem *item = get_item_if_any (self, self->lanes[row->lane->index].item);
  gint64 index;

  if (item == NULL || item->lane != row->lane)
    {
      *band = (LsBand){ item ? item->y_px : self->height_px, LS_GROUP_HEIGHT_PX };
      return FALSE;
    }
  index = (gint64) ls_row_find_index (row) - item->n_outer_rows;
  *band = ls_layout_item_get_band (item, (guint) CLAMP (index, 0, item->n_rows - 1));
  return index >= 0 && index < item->n_rows;
}
