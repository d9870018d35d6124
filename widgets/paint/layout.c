#include "widgets/paint/layout.h"

#define INSTANTS_HEIGHT_PX 10
#define COUNTER_HEIGHT_PX 36
/* A lane starts with a number of rows between these, unless it has fewer. */
#define MIN_INITIAL_ROWS 6
#define MAX_INITIAL_ROWS 64
#define ALL_ROWS G_MAXUINT

struct _LsLayout
{
  const LsCapture *capture;
  guint *row_limits;       /* by lane */
  guint *item_indexes;     /* by lane: its item, or the heading that hides it */
  gboolean *folded_groups; /* by group */
  GArray *items;
  int height_px;
};

static const LsLayoutItem *
get_item (const LsLayout *self, guint index)
{
  return index < self->items->len ? &g_array_index (self->items, LsLayoutItem, index) : NULL;
}

LsBand
ls_layout_item_get_band (const LsLayoutItem *item, guint index)
{
  LsRowRole role = ls_lane_get_row (item->lane, index)->role;
  /* Only a lane's last row can have another height. */
  LsBand band = { item->y_px + LS_LANE_PADDING_PX + (int) index * LS_ROW_HEIGHT_PX,
                  LS_ROW_HEIGHT_PX };

  if (role == LS_ROW_VALUES)
    band.height_px = COUNTER_HEIGHT_PX;
  else if (role == LS_ROW_INSTANTS && index > 0)
    band.height_px = INSTANTS_HEIGHT_PX;
  return band;
}

static void
add_item (LsLayout *self, LsLayoutItem item)
{
  self->height_px += item.height_px;
  g_array_append_val (self->items, item);
}

static void
add_lane (LsLayout *self, const LsLane *lane)
{
  /* Pixel positions are ints, which a million overlapping slices in each of many lanes overflow. */
  guint rows_left =
      (guint) MAX (G_MAXINT / 4 - self->height_px, LS_ROW_HEIGHT_PX) / LS_ROW_HEIGHT_PX;
  LsLayoutItem item = { .group = lane->group, .lane = lane, .y_px = self->height_px };
  LsBand last;

  item.n_rows = MIN (lane->rows->len, MIN (self->row_limits[lane->index], rows_left));
  item.can_fold = lane->rows->len > 1;
  item.is_folded = item.n_rows < lane->rows->len;
  last = ls_layout_item_get_band (&item, item.n_rows - 1);
  item.height_px = last.y_px + last.height_px + LS_LANE_PADDING_PX - item.y_px;
  add_item (self, item);
}

static void
arrange (LsLayout *self)
{
  guint heading = 0;

  g_array_set_size (self->items, 0);
  self->height_px = 0;
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      gboolean is_hidden = self->folded_groups[lane->group->index];

      if (i == 0 || ls_capture_get_lane (self->capture, i - 1)->group != lane->group)
        {
          heading = self->items->len;
          add_item (self, (LsLayoutItem){ .group = lane->group,
                                          .y_px = self->height_px,
                                          .height_px = LS_GROUP_HEIGHT_PX,
                                          .first_lane = i,
                                          .can_fold = TRUE,
                                          .is_folded = is_hidden });
        }
      g_array_index (self->items, LsLayoutItem, heading).n_lanes++;
      self->item_indexes[i] = is_hidden ? heading : self->items->len;
      if (!is_hidden && lane->rows->len > 0)
        add_lane (self, lane);
    }
}

static void
limit_rows (LsLayout *self, guint limit)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      guint own_limit = lane->kind == LS_LANE_ASYNC ? limit / 2 : limit;

      /* Hiding a single row is not worth a click. */
      self->row_limits[i] = lane->is_idle ? 1 : own_limit + (lane->rows->len == own_limit + 1);
    }
  arrange (self);
}

/* A process is idle if it has threads, all of them idle, and no counters. */
static void
fold_idle_groups (LsLayout *self)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);

      self->folded_groups[lane->group->index] |= lane->is_idle;
    }
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);

      if ((lane->kind == LS_LANE_THREAD && !lane->is_idle) || lane->kind == LS_LANE_COUNTER)
        self->folded_groups[lane->group->index] = FALSE;
    }
}

LsLayout *
ls_layout_new (const LsCapture *capture, int height_px)
{
  LsLayout *self = g_new0 (LsLayout, 1);

  self->capture = capture;
  self->row_limits = g_new (guint, capture->lanes->len);
  self->item_indexes = g_new (guint, capture->lanes->len);
  self->folded_groups = g_new0 (gboolean, capture->groups->len);
  self->items = g_array_new (FALSE, FALSE, sizeof (LsLayoutItem));

  fold_idle_groups (self);
  for (guint limit = MIN_INITIAL_ROWS; limit <= MAX_INITIAL_ROWS; limit++)
    {
      limit_rows (self, limit);
      if (self->height_px > height_px)
        {
          limit_rows (self, MAX (limit - 1, MIN_INITIAL_ROWS));
          break;
        }
    }
  return self;
}

void
ls_layout_free (LsLayout *self)
{
  g_free (self->row_limits);
  g_free (self->item_indexes);
  g_free (self->folded_groups);
  g_array_unref (self->items);
  g_free (self);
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
      const LsLayoutItem *item = &g_array_index (self->items, LsLayoutItem, middle);

      if (item->y_px + item->height_px <= y_px)
        low = middle + 1;
      else
        high = middle;
    }
  return get_item (self, low);
}

const LsLayoutItem *
ls_layout_get_next (const LsLayout *self, const LsLayoutItem *item)
{
  return get_item (self, (guint) (item - get_item (self, 0)) + 1);
}

const LsRow *
ls_layout_item_find_row (const LsLayoutItem *item, double y_px)
{
  double index = (y_px - item->y_px - LS_LANE_PADDING_PX) / LS_ROW_HEIGHT_PX;

  return item->lane ? ls_lane_get_row (item->lane, (guint) CLAMP (index, 0, item->n_rows - 1))
                    : NULL;
}

static guint
find_row_index (const LsRow *row)
{
  guint index = 0;

  g_ptr_array_find (row->lane->rows, row, &index);
  return index;
}

gboolean
ls_layout_locate_row (const LsLayout *self, const LsRow *row, LsBand *band)
{
  const LsLayoutItem *item =
      &g_array_index (self->items, LsLayoutItem, self->item_indexes[row->lane->index]);
  guint index = find_row_index (row);

  if (item->lane == NULL)
    *band = (LsBand){ item->y_px, item->height_px };
  else
    *band = ls_layout_item_get_band (item, MIN (index, item->n_rows - 1));
  return index < item->n_rows;
}

void
ls_layout_toggle (LsLayout *self, const LsLayoutItem *item)
{
  if (item->lane == NULL)
    self->folded_groups[item->group->index] = !item->is_folded;
  else
    self->row_limits[item->lane->index] = item->is_folded ? ALL_ROWS : 1;
  arrange (self);
}

void
ls_layout_fold_all (LsLayout *self, gboolean folded)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      self->row_limits[i] = folded ? 1 : ALL_ROWS;
      self->folded_groups[ls_capture_get_lane (self->capture, i)->group->index] &= folded;
    }
  arrange (self);
}

void
ls_layout_reveal_row (LsLayout *self, const LsRow *row)
{
  guint *limit = &self->row_limits[row->lane->index];
  guint needed = find_row_index (row) + 1;

  self->folded_groups[row->lane->group->index] = FALSE;
  *limit = MAX (*limit, needed);
  arrange (self);
}
