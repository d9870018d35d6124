/* Which stretch of a capture is in view, and the mapping between time and pixels. The start is a
 * whole nanosecond plus a fraction, as a double alone is too coarse deep inside a long capture. */
#pragma once

#include "model/base/range.h"

/* The closest zoom. */
#define LS_VIEWPORT_MIN_SPAN_NS 10

/* Keeps sums of times from overflowing. */
#define LS_VIEWPORT_MAX_ROOM_NS G_GINT64_CONSTANT (1000000000000000000)

typedef struct
{
  gint64 start_ns;
  double start_fraction_ns;
  double span_ns;
  double width_px;
  gint64 duration_ns; /* of the capture; the view stays inside it and the room around it */
  gint64 room_before_ns;
  gint64 room_after_ns;
} LsViewport;

/* Shows everything. */
LsViewport ls_viewport_make (gint64 duration_ns, double width_px);

static inline double
ls_viewport_get_ns_per_px (const LsViewport *self)
{
  return self->span_ns / self->width_px;
}

static inline double
ls_viewport_to_x (const LsViewport *self, gint64 time_ns)
{
  return ((double) (time_ns - self->start_ns) - self->start_fraction_ns)
         * (self->width_px / self->span_ns);
}

/* All that the view can reach. */
static inline LsRange
ls_viewport_get_reach (const LsViewport *self)
{
  return (LsRange){ -self->room_before_ns, self->duration_ns + self->room_after_ns };
}

/* Lets the view go beyond the capture's ends, as far as @reach. It keeps to that from its next
 * move. */
void ls_viewport_set_reach (LsViewport *self, LsRange reach);

/* The nanosecond that @x_px lies in, kept inside the capture. */
gint64 ls_viewport_to_time (const LsViewport *self, double x_px);
/* Every nanosecond of the capture that is at least partly in view; there may be none. */
LsRange ls_viewport_get_range (const LsViewport *self);

/* Shows @range with a @margin, as a share of its length, on each side. */
void ls_viewport_fit (LsViewport *self, LsRange range, double margin);
/* A @factor above 1 zooms in. The time at @x_px stays there. */
void ls_viewport_zoom (LsViewport *self, double factor, double x_px);
void ls_viewport_pan (LsViewport *self, double distance_px);
void ls_viewport_center (LsViewport *self, gint64 time_ns);

/* The view at @progress, from 0 to 1, of the way between two. It zooms at an even rate, and a time
 * that both have at one place stays there. */
LsViewport ls_viewport_blend (const LsViewport *from, const LsViewport *to, double progress);
/* Whether both show the same stretch of time. */
gboolean ls_viewport_equal (const LsViewport *one, const LsViewport *other);
