/* What is selected in one view of a capture: a range of time, some lanes, an event, and the filter.
 * The timeline and the panes share it and know nothing of each other.
 *
 * Signals: "range-changed", also for its lanes; "filter-changed"; "scope-changed", after either;
 * "highlight-changed"; "matches-changed", when a scan for matches has ended; "event-changed";
 * "notes-changed"; "frames-changed", when the frames of a new choice have been judged; "reveal", a
 * wish to see the selected event; "zoom", a wish to see the LsRange that it points to; and
 * "capture-read", after a job that may have come upon damaged blocks. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/query/details.h"
#include "model/query/matches.h"
#include "model/query/scope.h"
#include "widgets/notebook.h"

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

/* Asks the timeline to fit @range. */
void ls_selection_zoom_to (LsSelection *self, LsRange range);

/* The lanes that the range is over, as in LsScope; NULL for all. ls_selection_set_range() and an
 * empty range reset them. */
GBytes *ls_selection_get_lanes (LsSelection *self);
void ls_selection_set_range_over (LsSelection *self, LsRange range, GBytes *lanes);

/* The range, or else the whole capture, with its lanes and the filter. Clear it after use. */
LsScope ls_selection_dup_scope (LsSelection *self);

/* The text of the filter in force; empty for none. Text with an error changes nothing. */
const char *ls_selection_get_filter (LsSelection *self);
gboolean ls_selection_set_filter (LsSelection *self, const char *text, LsTextSpan *fault,
                                  GError **error);
/* Adds @term, which may be any expression, or its opposite to the filter. */
void ls_selection_narrow_filter (LsSelection *self, const char *term, gboolean excludes);

/* What a pane's selected row stands for: an expression, or NULL for nothing. @function is the label
 * of a sampled function, or 0. */
void ls_selection_set_highlight (LsSelection *self, const char *expression, guint32 function);
guint32 ls_selection_get_highlighted_function (LsSelection *self);

typedef enum
{
  LS_MATCHES_FILTERED,
  LS_MATCHES_HIGHLIGHTED, /* these two lie within the filter's */
  LS_MATCHES_FOUND,
  LS_N_MATCH_ROLES,
} LsMatchRole;

/* NULL without an expression. While a scan runs, those of the previous one. */
LsMatches *ls_selection_get_matches (LsSelection *self, LsMatchRole role);
gboolean ls_selection_is_scanning (LsSelection *self, LsMatchRole role);
/* See ls_matcher_check(). */
gboolean ls_selection_check_matches (LsSelection *self, LsMatchRole role, GError **error);

/* Like those for the filter, but for the search too. */
const char *ls_selection_get_expression (LsSelection *self, LsMatchRole role);
gboolean ls_selection_set_expression (LsSelection *self, LsMatchRole role, const char *text,
                                      LsTextSpan *fault, GError **error);

/* The stream of frames that the user chose, as an inquiry takes it; NULL for the likeliest. */
const char *ls_selection_get_frame_choice (LsSelection *self);
void ls_selection_set_frame_choice (LsSelection *self, const char *choice);
/* NULL until they are first found. While a job finds those of a new choice, the previous ones. */
LsFrameSet *ls_selection_get_frames (LsSelection *self);
gboolean ls_selection_is_finding_frames (LsSelection *self);
/* Whether the range is exactly one frame. */
gboolean ls_selection_find_frame (LsSelection *self, guint *index);
/* Makes that frame the range, and zooms to it. */
void ls_selection_go_to_frame (LsSelection *self, guint index);

/* The notes as they are now; never NULL. The array does not change, so a job may keep a reference.
 */
GPtrArray *ls_selection_get_notes (LsSelection *self);
/* A selection starts with a notebook of its own. Another must be on the same capture. */
LsNotebook *ls_selection_get_notebook (LsSelection *self);
void ls_selection_set_notebook (LsSelection *self, LsNotebook *notebook);
