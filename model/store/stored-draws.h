/* How a capture holds per-draw detail. A draw is an annotation on a GPU lane, so it is no job, and
 * its arguments say all about it, so any excerpt that has the draw has its figures. */
#pragma once

#include "model/store/capture.h"

#define LS_DRAW_CATEGORY "draw"
#define LS_DISPATCH_CATEGORY "dispatch"
#define LS_DETAILED_FRAME_CATEGORY "detailed frame"
#define LS_DETAILED_FRAMES_LANE_NAME "Detailed frames"

/* Among a draw's arguments. What was not measured is absent. */
#define LS_DRAW_KEY_FRAME "frame"
#define LS_DRAW_KEY_NUMBER "number" /* within its frame, from 1 */
#define LS_DRAW_KEY_PASS "pass"
#define LS_DRAW_KEY_LABEL "label"
#define LS_DRAW_KEY_SHADER "shader"
#define LS_DRAW_KEY_WIDTH "width"
#define LS_DRAW_KEY_HEIGHT "height"
#define LS_DRAW_KEY_VERTICES "vertices"
#define LS_DRAW_KEY_PRIMITIVES "primitives"
#define LS_DRAW_KEY_FRAGMENTS "fragments"
#define LS_DRAW_KEY_INVOCATIONS "invocations"
#define LS_DRAW_KEY_OVERDRAW "overdraw"
#define LS_DRAW_KEY_COUNTERS "counters"     /* an object of numbers, by "NAME" or "NAME [UNIT]" */
#define LS_DRAW_KEY_STATISTICS "statistics" /* an object of numbers, by "STAGE: NAME" */

/* Among those of the slice that marks a detailed frame: the driver's words for those names. */
#define LS_DRAW_KEY_DESCRIPTIONS "descriptions"

/* The value of each such property is "PART: REASON", by the ids of draw-gap-ids.h. */
#define LS_DRAW_GAP_PROPERTY "Draw detail lacks"

/* Dispatches count as draws. */
static inline gboolean
ls_capture_label_is_draw (const LsCapture *self, guint32 label)
{
  return ls_capture_get_label (self, label)->kind == LS_LABEL_ANNOTATION
         && (g_str_equal (ls_capture_get_category (self, label), LS_DRAW_CATEGORY)
             || g_str_equal (ls_capture_get_category (self, label), LS_DISPATCH_CATEGORY));
}

/* Under a GPU's queues; each slice spans the draws of one frame. */
static inline gboolean
ls_lane_has_detailed_frames (const LsLane *lane)
{
  return lane->kind == LS_LANE_ASYNC && g_strcmp0 (lane->name, LS_DETAILED_FRAMES_LANE_NAME) == 0;
}
