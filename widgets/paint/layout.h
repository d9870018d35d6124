/* Which groups and lanes are shown, how far each is unfolded, and where each lies. Positions count
 * from the top of the first item. Pinned lanes come first, and the scene scrolls the rest. */
#pragma once

#include "model/query/matches.h"

#define LS_GROUP_HEIGHT_PX 24
#define LS_ROW_HEIGHT_PX 20
#define LS_LANE_PADDING_PX 3

typedef enum
{
  LS_ITEM_HEADING,
  LS_ITEM_IDLE_THREADS, /* one line that folds away all of a group's idle threads */
  LS_ITEM_LANE,
} LsItemKind;

typedef struct
{
  LsItemKind kind;
  const LsGroup *group;
  const LsLane *lane; /* NULL for the other kinds */
  int y_px;
  int height_px;
  guint n_outer_rows;            /* folded away above those shown */
  guint n_rows;                  /* shown */
  guint counts[LS_N_LANE_KINDS]; /* of the lanes that the other kinds stand for */
  gboolean can_fold;
  gboolean is_folded; /* wholly or in part */
  int plot_height_px;
  gboolean is_pinned;
  gboolean is_gathered;    /* among the idle threads */
  gboolean follows_thread; /* an API lane right below its thread */
  int padding_px;          /* of its height: left free below its rows, as its match is taller */
} LsLayoutItem;

/* Room left for an item that only the other layout of a pair has. */
typedef struct
{
  LsLayoutItem item;   /* a copy, which points into the other capture */
  const LsLane *owner; /* of its lane */
  gboolean is_missing; /* rather than a group whose lanes are all hidden or pinned */
} LsLayoutGap;

/* Names an item across changes of the layout. Without a group, it names none. */
typedef struct
{
  LsItemKind kind;
  const LsGroup *group;
  const LsLane *lane;
} LsItemKey;

static inline LsItemKey
ls_layout_item_get_key (const LsLayoutItem *item)
{
  return item ? (LsItemKey){ item->kind, item->group, item->lane } : (LsItemKey){ 0 };
}

static inline LsItemKey
ls_lane_get_key (const LsLane *lane)
{
  return (LsItemKey){ LS_ITEM_LANE, lane->group, lane };
}

typedef struct _LsLayout LsLayout;

/* Folds what is idle, and as many of the deepest rows as it takes to come near @height_px. */
LsLayout *ls_layout_new (const LsCapture *capture, int height_px);
void ls_layout_free (LsLayout *self);

int ls_layout_get_height (const LsLayout *self);
/* Of the part at the top that does not scroll. Pinned lanes give up rows to leave some of the room
 * free, and those that still do not fit scroll with the rest. */
int ls_layout_get_fixed_height (const LsLayout *self);
/* The item at @y_px, or else the first below it, or else the last; NULL past the end. O(log n). */
const LsLayoutItem *ls_layout_find (const LsLayout *self, double y_px);
const LsLayoutItem *ls_layout_get_next (const LsLayout *self, const LsLayoutItem *item);

/* The gap at @y_px or else the first below it; NULL past the last. O(log n). */
const LsLayoutGap *ls_layout_find_gap (const LsLayout *self, double y_px);

const LsLayoutItem *ls_layout_get_previous (const LsLayout *self, const LsLayoutItem *item);
/* These two return NULL for what is not shown. */
const LsLayoutItem *ls_layout_find_lane (const LsLayout *self, const LsLane *lane);
const LsLayoutItem *ls_layout_look_up (const LsLayout *self, LsItemKey key);

/* An API lane is pinned, hidden, moved and selected with its thread, which is its owner. Any other
 * lane owns itself. The follower is that API lane, or NULL. */
const LsLane *ls_layout_get_owner (const LsLayout *self, const LsLane *lane);
const LsLane *ls_layout_get_follower (const LsLayout *self, const LsLane *lane);
gboolean ls_layout_is_pinned (const LsLayout *self, const LsLane *lane);
gboolean ls_layout_is_hidden (const LsLayout *self, const LsLane *lane);
/* Of owners. */
guint ls_layout_count_hidden (const LsLayout *self);

/* The items that @item can trade places with: groups among groups, pinned lanes among pinned ones,
 * and other lanes within their group. Returns the farthest that starts between @item and @y_px, or
 * with @is_one_step the nearest on that side; NULL if there is none. */
const LsLayoutItem *ls_layout_find_sibling (const LsLayout *self, const LsLayoutItem *item,
                                            double y_px, gboolean is_one_step);

/* The lanes that the items from @one to @other stand for, as in LsScope, but for those that
 * @scroll_px has moved under the pinned lanes if either end is pinned. */
GBytes *ls_layout_dup_lanes_between (const LsLayout *self, const LsLayoutItem *one,
                                     const LsLayoutItem *other, int scroll_px);

/* The height that a row takes. */
typedef struct
{
  int y_px;
  int height_px;
} LsBand;

/* For these two, @index counts the rows shown. */
static inline const LsRow *
ls_layout_item_get_row (const LsLayoutItem *item, guint index)
{
  return ls_lane_get_row (item->lane, item->n_outer_rows + index);
}

LsBand ls_layout_item_get_band (const LsLayoutItem *item, guint index);
/* The index of the lane's row that is nearest to @y_px. */
guint ls_layout_item_find_index (const LsLayoutItem *item, double y_px);
/* NULL unless the item is a lane, and in its padding. */
const LsRow *ls_layout_item_find_row (const LsLayoutItem *item, double y_px);
/* For a row that is folded away, returns FALSE and the band that stands for it. */
gboolean ls_layout_locate_row (const LsLayout *self, const LsRow *row, LsBand *band);

/* The height that an item takes with what moves with it: a group's lanes, or an API lane. */
LsBand ls_layout_get_extent (const LsLayout *self, const LsLayoutItem *item);
/* Among the rows of its lane. */
guint ls_row_find_index (const LsRow *row);

GVariant *ls_layout_save (const LsLayout *self);

/* All that follow move the items, so pointers to them no longer hold. */

/* Changes nothing and returns FALSE unless @saved fits the capture. */
gboolean ls_layout_restore (LsLayout *self, GVariant *saved);
void ls_layout_set_room (LsLayout *self, int height_px);
/* Pinning shows a hidden lane, and hiding unpins. */
void ls_layout_pin (LsLayout *self, const LsLane *lane, gboolean is_pinned);
void ls_layout_hide (LsLayout *self, const LsLane *lane, gboolean is_hidden);
/* Its pinned lanes stay. */
void ls_layout_hide_group (LsLayout *self, const LsGroup *group);
void ls_layout_show_all (LsLayout *self);
/* Hides all but @lanes, as in LsScope, and unfolds those as far as the room allows. */
void ls_layout_show_only (LsLayout *self, GBytes *lanes);
/* Folds as many of the deepest rows as it takes to come near the room. */
void ls_layout_fit_rows (LsLayout *self);
/* Leaves out the lanes without @matches, unless they are pinned, and unfolds the groups of the
 * others. NULL brings back what was there. */
void ls_layout_keep_matching (LsLayout *self, const LsMatches *matches);
/* Takes @item past @sibling. */
void ls_layout_move (LsLayout *self, const LsLayoutItem *item, const LsLayoutItem *sibling);
/* Stretches a lane's plot, or shows as many rows as come nearest to @height_px. */
void ls_layout_resize (LsLayout *self, const LsLayoutItem *item, int height_px);
void ls_layout_reveal_lane (LsLayout *self, const LsLane *lane);
void ls_layout_toggle (LsLayout *self, const LsLayoutItem *item);
void ls_layout_fold_all (LsLayout *self, gboolean folded);
void ls_layout_reveal_row (LsLayout *self, const LsRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsLayout, ls_layout_free)
