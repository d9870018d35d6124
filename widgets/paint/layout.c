#include "widgets/paint/layout.h"

#define INSTANTS_HEIGHT_PX 12
#define STATES_HEIGHT_PX 8
#define SAMPLES_HEIGHT_PX 14
/* States and samples lie above a thread's slices. */
#define MAX_STRIPS 2
#define COUNTER_HEIGHT_PX 36
/* A lane starts with a number of rows between these, unless it has fewer. */
#define MIN_INITIAL_ROWS 5
#define MAX_INITIAL_ROWS 64
#define ALL_ROWS G_MAXUINT

/* Fewer idle threads than this are not worth a line of their own. */
#define MIN_FOLDED_THREADS 3
/* More would fill the first screen. */
#define MAX_UNFOLDED_CORES 8
/* A row with no more slices than this only wraps what happens below it. */
#define MAX_WRAPPER_SLICES 3

typedef struct
{
  guint n_outer_rows;
  guint row_limit;
  guint item; /* its own, or the one that hides it */
} LaneState;

typedef struct
{
  gboolean is_folded;
  gboolean has_activity;
  guint n_idle_threads;
  guint n_cores;
  gboolean shows_idle_threads;
} GroupState;

struct _LsLayout
{
  const LsCapture *capture;
  LaneState *lanes;
  GroupState *groups;
  GArray *items;
  int height_px;
};

static LsLayoutItem *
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
    return COUNTER_HEIGHT_PX;
  if (item->n_rows == 1)
    return LS_ROW_HEIGHT_PX;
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

static guint
count_leading_rows (const LsLane *lane, LsRowRole one, LsRowRole other)
{
  guint count = 0;

  while (count < lane->rows->len
         && (ls_lane_get_row (lane, count)->role == one
             || ls_lane_get_row (lane, count)->role == other))
    count++;
  return count;
}

/* Keeps a thread's strips and top row, or a queue's running jobs. */
static LaneState
fold_lane (const LsLane *lane)
{
  guint n_waiting = count_leading_rows (lane, LS_ROW_QUEUED, LS_ROW_QUEUED);

  return (LaneState){ .n_outer_rows = n_waiting - (n_waiting > 0 && n_waiting == lane->rows->len),
                      .row_limit = 1 + count_leading_rows (lane, LS_ROW_STATES, LS_ROW_SAMPLES) };
}

/* These three return the index of the new item. */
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

static guint
add_lane (LsLayout *self, const LsLane *lane)
{
  const LaneState *state = &self->lanes[lane->index];
  /* Pixel positions are ints, which a million overlapping slices in each of many lanes overflow. */
  guint rows_left =
      (guint) MAX (G_MAXINT / 4 - self->height_px, LS_ROW_HEIGHT_PX) / LS_ROW_HEIGHT_PX;
  guint limit = MIN (state->row_limit, rows_left);
  LsLayoutItem item = { LS_ITEM_LANE, lane->group, lane, .y_px = self->height_px,
                        .n_outer_rows = state->n_outer_rows };
  LsBand last;

  item.n_rows = MIN (lane->rows->len - item.n_outer_rows, limit);
  item.can_fold = lane->rows->len > fold_lane (lane).row_limit;
  item.is_folded = item.n_rows < lane->rows->len;
  last = ls_layout_item_get_band (&item, item.n_rows - 1);
  item.height_px = last.y_px + last.height_px + LS_LANE_PADDING_PX - item.y_px;
  return add_item (self, item);
}

/* Returns the index of the first lane of the next group. */
static guint
arrange_group (LsLayout *self, guint first_lane)
{
  const LsGroup *group = ls_capture_get_lane (self->capture, first_lane)->group;
  const GroupState *state = &self->groups[group->index];
  gboolean gathers_idle =
      state->has_activity && state->n_idle_threads >= MIN_FOLDED_THREADS && !state->is_folded;
  guint heading = add_line (self, LS_ITEM_HEADING, group, state->is_folded);
  guint idle_line = heading;
  guint i = first_lane;

  for (; i < self->capture->lanes->len && ls_capture_get_lane (self->capture, i)->group == group;
       i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      gboolean is_gathered = gathers_idle && lane->is_idle;

      if (is_gathered && idle_line == heading)
        idle_line = add_line (self, LS_ITEM_IDLE_THREADS, group, !state->shows_idle_threads);
      get_item (self, heading)->counts[lane->kind]++;
      get_item (self, idle_line)->counts[lane->kind] += is_gathered;
      if (state->is_folded || lane->rows->len == 0 || (is_gathered && !state->shows_idle_threads))
        self->lanes[i].item = idle_line;
      else
        self->lanes[i].item = add_lane (self, lane);
    }
  return i;
}

static void
arrange (LsLayout *self)
{
  g_array_set_size (self->items, 0);
  self->height_px = 0;
  for (guint lane = 0; lane < self->capture->lanes->len;)
    lane = arrange_group (self, lane);
}

static gboolean
is_wrapper (const LsRow *row)
{
  return row->role == LS_ROW_NESTED && row->n_events <= MAX_WRAPPER_SLICES;
}

/* Where rows must go, those that only wrap go first, but for the innermost of them. */
static LaneState
fit_lane (const LsLane *lane, guint limit)
{
  guint n_waiting = count_leading_rows (lane, LS_ROW_QUEUED, LS_ROW_QUEUED);
  LaneState state = { .n_outer_rows = n_waiting - MIN (n_waiting, limit - 1),
                      .row_limit = limit + fold_lane (lane).row_limit - 1 };

  /* Hiding a single row is not worth a click. */
  state.row_limit += lane->rows->len == state.n_outer_rows + state.row_limit + 1;

  while (state.n_outer_rows + state.row_limit < lane->rows->len
         && is_wrapper (ls_lane_get_row (lane, state.n_outer_rows))
         && is_wrapper (ls_lane_get_row (lane, state.n_outer_rows + 1)))
    state.n_outer_rows++;
  return state;
}

static void
limit_rows (LsLayout *self, guint limit)
{
  gboolean is_first_thread = TRUE;

  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);

      if (lane->is_idle)
        self->lanes[i] = fold_lane (lane);
      else if (lane->kind == LS_LANE_THREAD)
        {
          /* The lanes come in order of importance. */
          self->lanes[i] = fit_lane (lane, is_first_thread ? 2 * limit : limit);
          is_first_thread = FALSE;
        }
      else
        self->lanes[i] = fit_lane (lane, lane->kind == LS_LANE_ASYNC ? limit / 2 : limit);
    }
  arrange (self);
}

static void
fold_idle_groups (LsLayout *self)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      GroupState *group = &self->groups[lane->group->index];

      if (lane->kind == LS_LANE_THREAD && lane->is_idle)
        group->n_idle_threads++;
      else if (lane->kind == LS_LANE_THREAD || lane->kind == LS_LANE_COUNTER
               || lane->kind == LS_LANE_FRAMES)
        group->has_activity = TRUE;
      group->n_cores += lane->kind == LS_LANE_CORE;
      group->is_folded = (group->n_idle_threads > 0 && !group->has_activity)
                         || group->n_cores > MAX_UNFOLDED_CORES;
    }
}

LsLayout *
ls_layout_new (const LsCapture *capture, int height_px)
{
  LsLayout *self = g_new0 (LsLayout, 1);

  self->capture = capture;
  self->lanes = g_new0 (LaneState, capture->lanes->len);
  self->groups = g_new0 (GroupState, capture->groups->len);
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
  g_free (self->lanes);
  g_free (self->groups);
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

      if (get_item (self, middle)->y_px + get_item (self, middle)->height_px <= y_px)
        low = middle + 1;
      else
        high = middle;
    }
  return get_item_if_any (self, low);
}

const LsLayoutItem *
ls_layout_get_next (const LsLayout *self, const LsLayoutItem *item)
{
  return get_item_if_any (self, (guint) (item - get_item (self, 0)) + 1);
}

const LsRow *
ls_layout_item_find_row (const LsLayoutItem *item, double y_px)
{
  return item->lane ? ls_layout_item_get_row (item, ls_layout_item_find_index (item, y_px)) : NULL;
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
  const LsLayoutItem *item = get_item (self, self->lanes[row->lane->index].item);
  gint64 index = (gint64) find_row_index (row) - item->n_outer_rows;

  if (item->lane == NULL)
    *band = (LsBand){ item->y_px, item->height_px };
  else
    *band = ls_layout_item_get_band (item, (guint) CLAMP (index, 0, item->n_rows - 1));
  return index >= 0 && index < item->n_rows;
}

void
ls_layout_toggle (LsLayout *self, const LsLayoutItem *item)
{
  if (item->kind == LS_ITEM_HEADING)
    self->groups[item->group->index].is_folded = !item->is_folded;
  else if (item->kind == LS_ITEM_IDLE_THREADS)
    self->groups[item->group->index].shows_idle_threads = item->is_folded;
  else
    self->lanes[item->lane->index] =
        item->is_folded ? (LaneState){ .row_limit = ALL_ROWS } : fold_lane (item->lane);
  arrange (self);
}

void
ls_layout_fold_all (LsLayout *self, gboolean folded)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    self->lanes[i] = folded ? fold_lane (ls_capture_get_lane (self->capture, i))
                            : (LaneState){ .row_limit = ALL_ROWS };
  for (guint i = 0; i < self->capture->groups->len; i++)
    {
      self->groups[i].is_folded &= folded;
      self->groups[i].shows_idle_threads = !folded;
    }
  arrange (self);
}

void
ls_layout_reveal_row (LsLayout *self, const LsRow *row)
{
  GroupState *group = &self->groups[row->lane->group->index];
  LsBand band;

  group->is_folded = FALSE;
  group->shows_idle_threads |= row->lane->is_idle;
  arrange (self);
  if (!ls_layout_locate_row (self, row, &band))
    ls_layout_toggle (self, get_item (self, self->lanes[row->lane->index].item));
}
