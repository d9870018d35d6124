/* Everything that decides what the timeline looks like, and where its parts are.
 *
 *   +---------+-----------------+
 *   |         | overview        |
 *   |         | ruler           |
 *   | headers | lanes (scroll)  |
 *   +---------+-----------------+
 */
#pragma once

#include "model/analysis/activity.h"
#include "model/analysis/frames/frame-set.h"
#include "model/query/details.h"
#include "model/query/matches.h"
#include "model/query/viewport.h"
#include "widgets/paint/layout.h"
#include "widgets/paint/theme.h"

#define LS_OVERVIEW_HEIGHT_PX 48
#define LS_RULER_HEIGHT_PX 24
#define LS_FLAG_WIDTH_PX 18
#define LS_LANES_TOP_PX (LS_OVERVIEW_HEIGHT_PX + LS_RULER_HEIGHT_PX)

typedef struct
{
  int x_px;
  int y_px;
  int width_px;
  int height_px;
} LsRect;

static inline gboolean
ls_rects_overlap (LsRect one, LsRect other)
{
  return one.x_px < other.x_px + other.width_px && other.x_px < one.x_px + one.width_px
         && one.y_px < other.y_px + other.height_px && other.y_px < one.y_px + one.height_px;
}

/* Where a note's tag or flag was painted. */
typedef struct
{
  guint number;
  LsRect box;
} LsNoteBox;

/* Kept in stored views. */
typedef enum
{
  LS_OVERVIEW_FITTING, /* frames, unless they are few or cover little */
  LS_OVERVIEW_FRAMES,
  LS_OVERVIEW_ACTIVITY,
} LsOverviewKind;

/* Owns none of what it points to. */
typedef struct
{
  const LsCapture *capture;
  const LsActivity *activity;
  const LsLayout *layout;
  const LsTheme *theme;
  const LsFrameSet *frames; /* NULL until they are found */
  LsOverviewKind overview;
  gboolean is_still;       /* a picture, in which nothing can be clicked */
  LsRange overview_extent; /* what the strip spans, which holds the capture; empty for just that */
  const double *busy_shares; /* by lane, in the selection; may be NULL */
  int width_px;
  int height_px;
  int header_width_px;
  int scroll_px;
  LsViewport viewport;       /* its x counts from the right edge of the headers */
  LsRange selection;         /* empty for none */
  const LsDetails *selected; /* these two may be NULL */
  const LsLocatedEvent *hovered;

  /* Each may be NULL. */
  const LsMatches *filtered;    /* everything else is dimmed */
  const LsMatches *highlighted; /* by a pane's selected row */
  const LsMatches *found;       /* by the search */
  GBytes *selected_lanes;       /* those that the range is over, as in LsScope; NULL for all */
  const GPtrArray *notes;       /* LsNote */
  GArray *note_boxes;           /* LsNoteBox; the painter fills it in, unless it is still */

  LsItemKey current;  /* what the keys for lanes act on */
  guint current_note; /* its number, or 0 */

  /* While dragging. */
  gboolean is_snapped;
  gint64 snapped_ns;
  int snapped_y_px;
  LsItemKey dragged;
  LsItemKey drop_sibling;
} LsScene;

/* Keeps the stretch of time in view. */
void ls_scene_resize (LsScene *self, int width_px, int height_px);

/* Where the scene shows a position of the layout. */
static inline int
ls_scene_to_y (const LsScene *self, int layout_y_px)
{
  gboolean is_fixed = layout_y_px < ls_layout_get_fixed_height (self->layout);

  return layout_y_px - (is_fixed ? 0 : self->scroll_px) + LS_LANES_TOP_PX;
}

/* The reverse. */
double ls_scene_to_layout_y (const LsScene *self, double y_px);

/* Where the part that scrolls begins. */
static inline int
ls_scene_get_scrolling_top (const LsScene *self)
{
  return LS_LANES_TOP_PX + ls_layout_get_fixed_height (self->layout);
}

/* Whether the range is over @lane. */
static inline gboolean
ls_scene_selects_lane (const LsScene *self, const LsLane *lane)
{
  return self->selected_lanes == NULL
         || ((const guint8 *) g_bytes_get_data (self->selected_lanes, NULL))[lane->index];
}

/* Kept near the scene, because Cairo wraps large coordinates around. */
double ls_scene_to_x (const LsScene *self, gint64 time_ns);
/* The mapping of the overview strip, which always shows the whole capture. */
LsViewport ls_scene_get_overview (const LsScene *self);

/* The item at @y_px, or the next if a gap is there. */
const LsLayoutItem *ls_scene_find_item_from (const LsScene *self, int y_px);
/* Goes through the items in view, starting from NULL, until it returns NULL. */
const LsLayoutItem *ls_scene_find_next_in_view (const LsScene *self, const LsLayoutItem *item);
/* As in LsScope. */
GBytes *ls_scene_dup_lanes_in_view (const LsScene *self);
/* NULL outside the lanes, and in a gap. */
const LsLayoutItem *ls_scene_find_item (const LsScene *self, double y_px);
/* The slice, instant or counter point under the pointer, or one within a few pixels of it. */
gboolean ls_scene_find_event (const LsScene *self, double x_px, double y_px,
                              LsLocatedEvent *located);

/* The note whose tag or flag was last painted at that place; NULL if there is none. */
const LsNote *ls_scene_find_note (const LsScene *self, double x_px, double y_px);
/* The same for markers alone, which are also found by their lines. */
const LsNote *ls_scene_find_marker (const LsScene *self, double x_px, double y_px);

/* The nearest time within a few pixels among the notes, the edges of the selected event and those
 * in the row at @y_px. */
gboolean ls_scene_snap (const LsScene *self, double x_px, double y_px, gint64 *time_ns);

/* Whether a program's frames are known, and whether the overview shows them. */
gboolean ls_scene_has_frames (const LsScene *self);
gboolean ls_scene_shows_frames (const LsScene *self);
/* Among those in the overview's columns from @left up to @right. */
gboolean ls_scene_find_slowest_frame (const LsScene *self, int left, int right, guint *index);
/* The same of those that touch @range. */
gboolean ls_scene_find_slowest_frame_in (const LsScene *self, LsRange range, guint *index);
/* The frame of the overview under the pointer, or a stutter within a few pixels of it. */
gboolean ls_scene_find_frame (const LsScene *self, double x_px, double y_px, guint *index);
