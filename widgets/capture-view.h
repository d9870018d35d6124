/* One open capture: the timeline above the panes, and a banner if part of it could not be read. */
#pragma once

#include "model/analysis/survey.h"
#include "widgets/filter/search-bar.h"
#include "widgets/panes/pane-deck.h"
#include "widgets/timeline/timeline.h"

#define LS_TYPE_CAPTURE_VIEW (ls_capture_view_get_type ())
G_DECLARE_FINAL_TYPE (LsCaptureView, ls_capture_view, LS, CAPTURE_VIEW, GtkWidget)

/* Takes the activity out of @survey. */
LsCaptureView *ls_capture_view_new (LsSurvey *survey);

LsTimeline *ls_capture_view_get_timeline (LsCaptureView *self);
LsSelection *ls_capture_view_get_selection (LsCaptureView *self);
LsPaneDeck *ls_capture_view_get_deck (LsCaptureView *self);
/* For the window to show in its header bar while this view is in front. */
GtkWidget *ls_capture_view_get_filter_box (LsCaptureView *self);
LsSearchBar *ls_capture_view_get_search_bar (LsCaptureView *self);

/* The timeline, the panes, and how they share the height. What @state lacks or gets wrong stays as
 * it is, but for that share, which then suits the lanes. */
void ls_capture_view_save (LsCaptureView *self, GVariantDict *state);
void ls_capture_view_restore (LsCaptureView *self, GVariantDict *state);
