#pragma once

#include "model/analysis/compare/lane-matching.h"
#include "widgets/paint/lane-pairs.h"

#define LS_ALL_ROWS G_MAXUINT
#define LS_MIN_PLOT_PX 36
#define LS_MAX_PLOT_PX 600
#define LS_PINNED_SHARE 0.6
/* Fewer idle threads than this are not worth a line of their own. */
#define LS_MIN_FOLDED_THREADS 3

typedef struct
{
  guint n_outer_rows;
  guint row_limit;
} LsFolding;

typedef struct
{
  LsFolding folding;
  int plot_height_px;
  gboolean is_hidden; /* these two are kept for the owner only */
  gboolean is_pinned;
  gboolean is_unmatched;
  guint item; /* its own, the one that folds it away, or the one after the place it would have */
  LsFolding agreed_folding;   /* when it was last lined up */
  gboolean is_kept_for_match; /* which has what the filter asks for */
} LsLaneState;

typedef struct
{
  guint first_lane;
  guint n_lanes;
  guint heading; /* these two are items, and hold only while the group is shown */
  guint idle_line;
  gboolean is_folded;
  gboolean is_folded_among_matches;
  gboolean has_activity;
  guint n_idle_threads;
  guint n_cores;
  gboolean shows_idle_threads;
  gboolean gathers_in_pair;
} LsGroupState;

struct _LsLayout
{
  const LsCapture *capture;
  LsLaneState *lanes;
  LsGroupState *groups;

  /* Each is an array of indexes. A lane only ever trades places within its group. */
  GArray *group_order;
  GArray *lane_order;
  GArray *pinned;

  gboolean keeps_matching;
  GArray *items;
  int height_px;
  int room_px;
  int fixed_height_px;

  LsLaneMatching *matching; /* kept while it stands alone; NULL before it is first lined up */
  LsSide matching_side;
  LsSide side; /* as it is called */
  gboolean is_lined_up;
  GArray *gaps; /* LsLayoutGap */
};

/* Makes the items anew. O(lanes). */
void ls_layout_arrange (LsLayout *self);
/* Keeps a thread's strips and top row, or a queue's running jobs. */
LsFolding ls_lane_fold (const LsLane *lane);
/* The folding of @lane that comes nearest to how @model is folded. */
LsFolding ls_lane_fold_like (const LsLane *lane, const LsLane *model, LsFolding folding);
/* Moves the freshly made items of both to equal heights, and adds the gaps. O(items). */
void ls_layouts_pad (LsLayout *a, LsLayout *b);
/* Folds what is idle, and as many of the deepest rows as it takes to come near the room. */
void ls_layout_fit (LsLayout *self);

static inline LsLaneState *
ls_layout_get_owner_state (const LsLayout *self, const LsLane *lane)
{
  return &self->lanes[ls_layout_get_owner (self, lane)->index];
}

/* Lanes with matches are shown even in a group that is otherwise folded, and folding it then lasts
 * only as long as the filter. */
static inline gboolean *
ls_layout_get_fold (const LsLayout *self, const LsGroup *group)
{
  LsGroupState *state = &self->groups[group->index];

  return self->keeps_matching ? &state->is_folded_among_matches : &state->is_folded;
}

static inline gboolean
ls_group_state_gathers (const LsGroupState *self)
{
  return self->has_activity && self->n_idle_threads >= LS_MIN_FOLDED_THREADS;
}

static inline gboolean
ls_layout_leaves_out (const LsLayout *self, const LsLane *lane)
{
  const LsLaneState *state = &self->lanes[lane->index];

  return ls_layout_is_hidden (self, lane)
         || (state->is_unmatched && !(self->is_lined_up && state->is_kept_for_match));
}
