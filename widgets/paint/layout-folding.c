/* How many of a lane's rows are shown: at first, after a click, and after resizing. */
#include <math.h>

#include "model/store/address-maps.h"
#include "model/store/stored-draws.h"
#include "widgets/paint/layout-private.h"

/* A lane starts with a number of rows between these, unless it has fewer. */
#define MIN_INITIAL_ROWS 5
#define MAX_INITIAL_ROWS 64
/* More would fill the first screen. */
#define MAX_UNFOLDED_CORES 8
/* A row with no more slices than this only wraps what happens below it. */
#define MAX_WRAPPER_SLICES 3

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

LsFolding
ls_lane_fold (const LsLane *lane)
{
  guint n_waiting = count_leading_rows (lane, LS_ROW_QUEUED, LS_ROW_QUEUED);

  return (LsFolding){ .n_outer_rows = n_waiting - (n_waiting > 0 && n_waiting == lane->rows->len),
                      .row_limit = 1 + count_leading_rows (lane, LS_ROW_STATES, LS_ROW_SAMPLES) };
}

static gboolean
is_wrapper (const LsRow *row)
{
  return row->role == LS_ROW_NESTED && row->n_events <= MAX_WRAPPER_SLICES;
}

/* Where rows must go, those that only wrap go first, but for the innermost of them. */
static LsFolding
fit_lane (const LsLane *lane, guint limit)
{
  guint n_waiting = count_leading_rows (lane, LS_ROW_QUEUED, LS_ROW_QUEUED);
  LsFolding state = { .n_outer_rows = n_waiting - MIN (n_waiting, limit - 1),
                      .row_limit = limit + ls_lane_fold (lane).row_limit - 1 };

  /* Hiding a single row is not worth a click. */
  state.row_limit += lane->rows->len == state.n_outer_rows + state.row_limit + 1;

  while (state.n_outer_rows + state.row_limit < lane->rows->len
         && is_wrapper (ls_lane_get_row (lane, state.n_outer_rows))
         && is_wrapper (ls_lane_get_row (lane, state.n_outer_rows + 1)))
    state.n_outer_rows++;
  return state;
}

LsFolding
ls_lane_fold_like (const LsLane *lane, const LsLane *model, LsFolding folding)
{
  LsFolding least = ls_lane_fold (lane);
  LsFolding model_least = ls_lane_fold (model);
  guint n_more = folding.row_limit - MIN (folding.row_limit, model_least.row_limit);
  LsFolding like = { .row_limit = least.row_limit + MIN (n_more, LS_ALL_ROWS - least.row_limit) };

  if (folding.row_limit == LS_ALL_ROWS)
    return (LsFolding){ .row_limit = LS_ALL_ROWS };
  /* Whatever waits above a queue, its jobs stay in view. */
  like.n_outer_rows = least.n_outer_rows - MIN (least.n_outer_rows, n_more);
  while (like.n_outer_rows < folding.n_outer_rows
         && like.row_limit < lane->rows->len - like.n_outer_rows
         && is_wrapper (ls_lane_get_row (lane, like.n_outer_rows)))
    like.n_outer_rows++;
  return like;
}

static gboolean
has_detailed_frames (const LsCapture *capture)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_lane_has_detailed_frames (ls_capture_get_lane (capture, i)))
      return TRUE;
  return FALSE;
}

/* Draws lie below jobs, labels and passes, and matter more than what waits above those. */
static LsFolding
fit_queue_with_draws (const LsLane *lane, guint limit)
{
  guint n_waiting = count_leading_rows (lane, LS_ROW_QUEUED, LS_ROW_QUEUED);
  guint n_shown = MIN (n_waiting, MAX (limit - MIN (limit, lane->rows->len - n_waiting), 1));

  return (LsFolding){ n_waiting - n_shown, 2 * limit };
}

static void
limit_rows (LsLayout *self, guint limit)
{
  gboolean is_first_thread = TRUE;
  gboolean has_draws = has_detailed_frames (self->capture);

  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);

      if (lane->is_idle)
        self->lanes[i].folding = ls_lane_fold (lane);
      else if (lane->kind == LS_LANE_THREAD)
        {
          /* The lanes come in order of importance. */
          self->lanes[i].folding = fit_lane (lane, is_first_thread ? 2 * limit : limit);
          is_first_thread = FALSE;
        }
      else if (lane->kind == LS_LANE_GPU && has_draws)
        self->lanes[i].folding = fit_queue_with_draws (lane, limit);
      else
        self->lanes[i].folding = fit_lane (lane, lane->kind == LS_LANE_ASYNC ? limit / 2 : limit);
    }
  ls_layout_arrange (self);
}

static void
fold_idle_groups (LsLayout *self)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      LsGroupState *group = &self->groups[lane->group->index];

      if (lane->kind == LS_LANE_THREAD && lane->is_idle)
        group->n_idle_threads++;
      else if (lane->kind == LS_LANE_THREAD
               || (lane->kind == LS_LANE_COUNTER && !ls_lane_is_process_size (lane))
               || lane->kind == LS_LANE_FRAMES)
        group->has_activity = TRUE;
      group->n_cores += lane->kind == LS_LANE_CORE;
      group->is_folded = (group->n_idle_threads > 0 && !group->has_activity)
                         || group->n_cores > MAX_UNFOLDED_CORES;
    }
}

void
ls_layout_fit (LsLayout *self)
{
  fold_idle_groups (self);
  ls_layout_fit_rows (self);
}

void
ls_layout_fit_rows (LsLayout *self)
{
  for (guint limit = MIN_INITIAL_ROWS; limit <= MAX_INITIAL_ROWS; limit++)
    {
      limit_rows (self, limit);
      if (self->height_px > self->room_px)
        {
          limit_rows (self, MAX (limit - 1, MIN_INITIAL_ROWS));
          break;
        }
    }
}

static LsFolding
fold_or_unfold (const LsLane *lane, gboolean folded)
{
  return folded ? ls_lane_fold (lane) : (LsFolding){ .row_limit = LS_ALL_ROWS };
}

void
ls_layout_toggle (LsLayout *self, const LsLayoutItem *item)
{
  if (item->kind == LS_ITEM_HEADING)
    *ls_layout_get_fold (self, item->group) = !item->is_folded;
  else if (item->kind == LS_ITEM_IDLE_THREADS)
    self->groups[item->group->index].shows_idle_threads = item->is_folded;
  else
    {
      LsFolding *folding = &self->lanes[item->lane->index].folding;

      /* A pinned lane may lack rows although it is unfolded. */
      *folding = fold_or_unfold (item->lane, folding->row_limit >= item->lane->rows->len);
    }
  ls_layout_arrange (self);
}

void
ls_layout_fold_all (LsLayout *self, gboolean folded)
{
  for (guint i = 0; i < self->capture->lanes->len; i++)
    self->lanes[i].folding = fold_or_unfold (ls_capture_get_lane (self->capture, i), folded);
  for (guint i = 0; i < self->capture->groups->len; i++)
    {
      self->groups[i].is_folded &= folded;
      self->groups[i].is_folded_among_matches &= folded;
      self->groups[i].shows_idle_threads = !folded;
    }
  ls_layout_arrange (self);
}

void
ls_layout_reveal_lane (LsLayout *self, const LsLane *lane)
{
  LsGroupState *group = &self->groups[lane->group->index];

  if (ls_layout_find_lane (self, lane) != NULL)
    return;
  ls_layout_get_owner_state (self, lane)->is_hidden = FALSE;
  self->lanes[lane->index].is_unmatched = FALSE;
  *ls_layout_get_fold (self, lane->group) = FALSE;
  group->shows_idle_threads |= lane->is_idle;
  ls_layout_arrange (self);
}

void
ls_layout_reveal_row (LsLayout *self, const LsRow *row)
{
  LsBand band;

  ls_layout_reveal_lane (self, row->lane);
  if (ls_layout_locate_row (self, row, &band))
    return;
  self->lanes[row->lane->index].folding = fold_or_unfold (row->lane, FALSE);
  ls_layout_arrange (self);
  if (ls_layout_locate_row (self, row, &band))
    return;
  /* A pinned lane has no room for all its rows, so those shown end with this one. */
  self->lanes[row->lane->index].folding.n_outer_rows =
      ls_row_find_index (row) + 1
      - MIN (ls_layout_find_lane (self, row->lane)->n_rows, ls_row_find_index (row) + 1);
  ls_layout_arrange (self);
}

void
ls_layout_resize (LsLayout *self, const LsLayoutItem *item, int height_px)
{
  const LsLane *lane = item->lane;
  LsLaneState *state = &self->lanes[lane->index];
  int growth_px = height_px - item->height_px;

  if (ls_layout_item_get_row (item, item->n_rows - 1)->role == LS_ROW_VALUES)
    state->plot_height_px =
        CLAMP (item->plot_height_px + growth_px, LS_MIN_PLOT_PX, LS_MAX_PLOT_PX);
  else
    {
      gint64 wanted = item->n_rows + lround ((double) growth_px / LS_ROW_HEIGHT_PX);
      guint n_rows = (guint) CLAMP (wanted, 1, (gint64) lane->rows->len);
      /* What waits above a queue goes before its jobs do. */
      guint n_outer_rows = MAX (item->n_outer_rows, ls_lane_fold (lane).n_outer_rows);

      state->folding = (LsFolding){ MIN (n_outer_rows, lane->rows->len - n_rows), n_rows };
    }
  ls_layout_arrange (self);
}
