/* Lines the lanes of two captures up. */
#pragma once

#include "widgets/paint/layout.h"

/* Orders, folds and pads both layouts so that matching groups and lanes lie at equal heights, with
 * a gap on one side where only the other has a lane. Call it again after either has been changed:
 * @leader's folding and order then carry over to @follower. */
void ls_layouts_line_up (LsLayout *leader, LsLayout *follower);
/* Takes the gaps out again. */
void ls_layout_stand_alone (LsLayout *self);
