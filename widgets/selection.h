/* What is selected in one view of a capture: a range of time, an event, or both. The timeline and
 * the panes share it and know nothing of each other.
 *
 * Signals: "range-changed"; "event-changed"; "reveal", a wish to see the selected event; and
 * "capture-read", after a job that may have come upon damaged blocks. */
#pragma once

#include "model/query/details.h"

#define LS_TYPE_SELECTION (ls_selection_get_type ())
G_DECLARE_FINAL_TYPE (LsSelection, ls_selection, LS, SELECTION, GObject)

LsSelection *ls_selection_new (LsCapture *capture);
LsCapture *ls_selection_get_capture (LsSelection *self);

/* Empty if there is none. */
LsRange ls_selection_get_range (LsSelection *self);
void ls_selection_set_range (LsSelection *self, LsRange range);

/* NULL if no event is selected. */
const LsDetails *ls_selection_get_details (LsSelection *self);
/* Takes effect once the details have been read. NULL selects nothing, at once. */
void ls_selection_set_event (LsSelection *self, const LsLocatedEvent *event, gboolean reveal);

void ls_selection_note_capture_read (LsSelection *self);
