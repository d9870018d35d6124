/* Which groups and lanes of two captures stand for the same thing. They are paired one to one, by
 * name and role, and never by the number of a process, thread, stream or device. The surest clues
 * are tried first, each on what is still single. It takes O(n log n) in the lanes and reads a
 * bounded number of blocks, so the main thread may do it. */
#pragma once

#include "model/analysis/compare/pair.h"

/* Immutable, so any thread may read it. It keeps both captures alive. */
typedef struct _LsLaneMatching LsLaneMatching;

LsLaneMatching *ls_lane_matching_new (const LsCapture *a, const LsCapture *b);
LsLaneMatching *ls_lane_matching_ref (LsLaneMatching *self);
void ls_lane_matching_unref (LsLaneMatching *self);

/* These two take something of @side and return its match on the other side, or NULL. O(1). Matching
 * lanes are of one kind and, but for some counters, in matching groups. */
const LsGroup *ls_lane_matching_get_group (const LsLaneMatching *self, LsSide side,
                                           const LsGroup *group);
const LsLane *ls_lane_matching_get_lane (const LsLaneMatching *self, LsSide side,
                                         const LsLane *lane);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsLaneMatching, ls_lane_matching_unref)
