/* Lines the lanes of two captures up. */
#pragma once

#include "model/analysis/compare/pair.h"
#include "widgets/paint/layout.h"

/* Orders, folds and pads both layouts so that matching groups and lanes lie at equal heights, with
 * a gap on one side where only the other has a lane. Call it again after either has been changed:
 * @leader's folding and order then carry over to @follower. */
void ls_layouts_line_up (LsLayout *leader, LsLayout *follower);
/* Takes the gaps out again. */
void ls_layout_stand_alone (LsLayout *self);

/* Lets the gaps say "Only in A" rather than "Only in the other capture". LS_N_SIDES at first. */
void ls_layout_set_side (LsLayout *self, LsSide side);
LsSide ls_layout_get_side (const LsLayout *self);
/* The lane that @lane is lined up with, or NULL. */
const LsLane *ls_layout_get_match (const LsLayout *self, const LsLane *lane);
/* Whether it has ever been lined up, even if it stands alone now. */
gboolean ls_layout_is_paired (const LsLayout *self);
