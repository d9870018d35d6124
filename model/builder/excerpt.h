/* Makes a capture of a part of another. Slices are cut to the range, whose start becomes the
 * capture's, and are nested anew, so that self times are those of what is left. Links stay where
 * both of their ends do. The tables of names and stacks are kept whole. */
#pragma once

#include "model/store/capture.h"

/* Sets @keeps[i] to 1 or 0 for each i from @first up to, not including, @last. */
typedef void (*LsKeepFunc) (gpointer data, const LsRow *row, const LsBlock *block, guint first,
                            guint last, guint8 *keeps);

/* Without @keep, every event that touches @range stays. Fails if none does. */
LsCapture *ls_capture_new_excerpt (const LsCapture *from, LsRange range, LsKeepFunc keep,
                                   gpointer data, GError **error);
