#pragma once

#include <math.h>

#include "widgets/timeline/timeline-private.h"

#define N_TIMELINES 2

struct _LsTimelineLink
{
  GObject parent_instance;
  LsTimeline *timelines[N_TIMELINES];
  gboolean is_tied;
  gint64 offset_ns;
  gboolean is_passing_on; /* so that the follower's change does not come back */
  guint line_up_idle;
};

/* Whether a change to @timeline is to be passed on to the other. */
gboolean ls_timeline_leads (const LsTimeline *timeline);
/* Lets both views reach all of both captures, and @more of @leader's time. */
void ls_timeline_share_reach (LsTimeline *leader, LsRange more);

static inline LsTimeline *
ls_timeline_get_linked (const LsTimeline *timeline)
{
  return timeline->link->timelines[timeline == timeline->link->timelines[0]];
}

static inline LsRange
ls_timeline_get_extent (const LsTimeline *timeline)
{
  return (LsRange){ 0, timeline->scene.capture->duration_ns };
}

static inline LsRange
ls_viewport_get_stretch (const LsViewport *view)
{
  return (LsRange){ view->start_ns, view->start_ns + (gint64) ceil (view->span_ns) };
}
