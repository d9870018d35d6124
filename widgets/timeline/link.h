/* Ties two timelines together: one scale, a fixed offset between their times, one place in their
 * lanes, which line up, and one filter. Whichever is moved leads.
 *
 * Signals: "changed", after the offset or the tie has; "slid", after one was moved alone; and
 * "step-frames", with a direction, whose handler returns whether it has stepped both. */
#pragma once

#include "widgets/timeline/timeline.h"

#define LS_TYPE_TIMELINE_LINK (ls_timeline_link_get_type ())
G_DECLARE_FINAL_TYPE (LsTimelineLink, ls_timeline_link, LS, TIMELINE_LINK, GObject)

/* Tied at their starts. Both must have been set up, and are kept alive. */
LsTimelineLink *ls_timeline_link_new (LsTimeline *first, LsTimeline *second);

gboolean ls_timeline_link_is_tied (LsTimelineLink *self);
/* On tying, the other takes the view and the filter of @leader. */
void ls_timeline_link_set_tied (LsTimelineLink *self, LsTimeline *leader, gboolean is_tied);
/* Without times on both sides, only the filter is shared. */
gboolean ls_timeline_link_has_times (LsTimelineLink *self);

/* A time of the second less the time of the first that lies at the same place. */
gint64 ls_timeline_link_get_offset (LsTimelineLink *self);

typedef enum
{
  LS_SHOW_IN_PLACE, /* the leader moves only if its anchor is out of view */
  LS_SHOW_STEADY,   /* near the left edge; the zoom stays if it suits them */
  LS_SHOW_FITTED,
} LsAnchorShowing;

/* Ties them with the starts of the two @anchors at one place, and marks those that have a length.
 */
void ls_timeline_link_align (LsTimelineLink *self, LsTimeline *leader, const LsRange *anchors,
                             LsAnchorShowing showing);
/* Moves the content of @timeline to the right, and leaves the other where it is. */
void ls_timeline_link_slide (LsTimelineLink *self, LsTimeline *timeline, double distance_px);
/* Whether a plain drag slides, as one with Alt always does. */
void ls_timeline_link_set_drags_slide (LsTimelineLink *self, gboolean slides);
/* Takes the state of a link between the same captures in the other order. */
void ls_timeline_link_mirror (LsTimelineLink *self, LsTimelineLink *other);
