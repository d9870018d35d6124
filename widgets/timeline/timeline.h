/* The canvas: one widget the size of the viewport, whatever the size of the capture. Its commands
 * are the actions named "timeline.*" in actions.c. Properties: "hides-unmatched" and "snaps". */
#pragma once

#include <gtk/gtk.h>

#include "widgets/paint/scene.h"
#include "widgets/selection.h"

#define LS_TYPE_TIMELINE (ls_timeline_get_type ())
G_DECLARE_FINAL_TYPE (LsTimeline, ls_timeline, LS, TIMELINE, GtkWidget)

/* Called once. Takes over @activity. */
void ls_timeline_set_up (LsTimeline *self, LsSelection *selection, LsActivity *activity);
/* The window passes on the keys that nothing else took, so that zooming and panning work wherever
 * the focus is. Returns whether the key was used. */
gboolean ls_timeline_handle_key (LsTimeline *self, guint keyval, guint keycode,
                                 GdkModifierType state);

/* @overlay lies exactly over the canvas. A card in it can move without the canvas being painted. */
void ls_timeline_show_cards_in (LsTimeline *self, GtkOverlay *overlay);

/* A passing message, for a command that has nothing to act on. */
void ls_timeline_notify (LsTimeline *self, const char *message);

/* Scrolls the lanes. */
GtkAdjustment *ls_timeline_get_adjustment (LsTimeline *self);
const LsScene *ls_timeline_get_scene (LsTimeline *self);
LsSelection *ls_timeline_get_selection (LsTimeline *self);
gboolean ls_timeline_hides_unmatched (LsTimeline *self);

/* At the pointer if it is over the lanes, else at the selected event or the middle. */
void ls_timeline_zoom (LsTimeline *self, double factor);
void ls_timeline_fit_all (LsTimeline *self);
/* The selected range or event, whichever came last; everything if there is neither. */
void ls_timeline_fit_selection (LsTimeline *self);
void ls_timeline_fold_all (LsTimeline *self, gboolean folded);

/* The view, the lanes, the bare markers, the range, the filter and the choice of frames. What
 * @state lacks or gets wrong stays as it is. */
void ls_timeline_save (LsTimeline *self, GVariantDict *state);
void ls_timeline_restore (LsTimeline *self, GVariantDict *state);
/* Brings all of that back to how a capture first opens. */
void ls_timeline_reset (LsTimeline *self);
