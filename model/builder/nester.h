/* Nests the slices of one thread, which must come by start, longest first.
 *
 * API calls take part in the nesting but go to rows of their own. A slice that overlaps another
 * without nesting starts a further stack, with rows below the first, so no time is ever changed to
 * make it fit. O(1) a slice. */
#pragma once

#include "model/builder/row-writer.h"

typedef struct _LsNester LsNester;

LsNester *ls_nester_new (LsRowContext *context);
void ls_nester_free (LsNester *self);

/* Fills in the parent and the recursion flags, and ends an unclosed slice with its parent. Sets
 * *@overlaps if it fitted in no open slice and the main stack was taken. */
LsEventId ls_nester_add (LsNester *self, LsEvent *event, gboolean *overlaps);

/* Hands over the rows and makes the nester ready for another thread. */
void ls_nester_finish (LsNester *self, LsLane *thread_lane, LsLane *api_lane);
