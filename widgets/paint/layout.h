/* Which groups and lanes are shown, how far each is unfolded, and where each lies. Positions count
 * from the top of the first group; the scene scrolls them. */
#pragma once

#include "model/store/capture.h"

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
} LsLayoutItem;

typedef struct _LsLayout LsLayout;

/* Folds what is idle, and as many of the deepest rows as it takes to come near @height_px. */
LsLayout *ls_layout_new (const LsCapture *capture, int height_px);
void ls_layout_free (LsLayout *self);

int ls_layout_get_height (const LsLayout *self);
/* The item at @y_px or else the first below it; NULL past the last. O(log n). */
const LsLayoutItem *ls_layout_find (const LsLayout *self, double y_px);
const LsLayoutItem *ls_layout_get_next (const LsLayout *self, const LsLayoutItem *item);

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
/* NULL unless the item is a lane. */
const LsRow *ls_layout_item_find_row (const LsLayoutItem *item, double y_px);
/* For a row that is folded away, returns FALSE and the band that stands for it. */
gboolean ls_layout_locate_row (const LsLayout *self, const LsRow *row, LsBand *band);

/* These three move the items, so pointers to them no longer hold. */
void ls_layout_toggle (LsLayout *self, const LsLayoutItem *item);
void ls_layout_fold_all (LsLayout *self, gboolean folded);
void ls_layout_reveal_row (LsLayout *self, const LsRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsLayout, ls_layout_free)
