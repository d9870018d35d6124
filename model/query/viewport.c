#include "model/query/viewport.h"

#include <math.h>

/* Two views whose spans differ by less than this factor are a pan apart. */
#define LEAST_ZOOM 1.000001
/* More than a double can be off by, for any time. */
#define ROUNDING_NS 2048

static double
clamp_span (const LsViewport *self, double span_ns)
{
  return MAX (MIN (span_ns, (double) ls_range_length (ls_viewport_get_reach (self))),
              LS_VIEWPORT_MIN_SPAN_NS);
}

/* A distance from the start, cut down to one that leads little further than the reach. */
static double
limit_distance (const LsViewport *self, double distance_ns)
{
  LsRange reach = ls_viewport_get_reach (self);

  return CLAMP (distance_ns, (double) (reach.start_ns - self->start_ns) - ROUNDING_NS,
                (double) (reach.end_ns - self->start_ns) + ROUNDING_NS);
}

static void
move (LsViewport *self, double distance_ns)
{
  LsRange reach = ls_viewport_get_reach (self);
  double offset_ns = limit_distance (self, self->start_fraction_ns + distance_ns);
  double overshoot_ns;

  self->start_ns += (gint64) floor (offset_ns);
  self->start_fraction_ns = offset_ns - floor (offset_ns);

  overshoot_ns = (double) (self->start_ns - reach.end_ns) + self->start_fraction_ns + self->span_ns;
  if (overshoot_ns > 0)
    {
      self->start_ns = reach.end_ns - (gint64) ceil (self->span_ns);
      self->start_fraction_ns = ceil (self->span_ns) - self->span_ns;
    }
  if (self->start_ns < reach.start_ns)
    {
      self->start_ns = reach.start_ns;
      self->start_fraction_ns = 0;
    }
}

void
ls_viewport_set_reach (LsViewport *self, LsRange reach)
{
  self->room_before_ns = CLAMP (-reach.start_ns, 0, LS_VIEWPORT_MAX_ROOM_NS);
  self->room_after_ns = CLAMP (reach.end_ns - self->duration_ns, 0, LS_VIEWPORT_MAX_ROOM_NS);
}

LsViewport
ls_viewport_make (gint64 duration_ns, double width_px)
{
  LsViewport self = { .width_px = width_px, .duration_ns = duration_ns };

  self.span_ns = clamp_span (&self, (double) duration_ns);
  return self;
}

gint64
ls_viewport_to_time (const LsViewport *self, double x_px)
{
  double offset_ns = floor (self->start_fraction_ns + x_px * ls_viewport_get_ns_per_px (self));
  gint64 time_ns = self->start_ns + (gint64) limit_distance (self, offset_ns);

  return CLAMP (time_ns, 0, self->duration_ns);
}

LsRange
ls_viewport_get_range (const LsViewport *self)
{
  if (ls_viewport_to_x (self, 0) > self->width_px)
    return (LsRange){ 0 };
  return (LsRange){ CLAMP (self->start_ns, 0, self->duration_ns + 1),
                    ls_viewport_to_time (self, self->width_px) + 1 };
}

void
ls_viewport_fit (LsViewport *self, LsRange range, double margin)
{
  double length_ns = (double) ls_range_length (range);

  self->span_ns = clamp_span (self, length_ns * (1 + 2 * margin));
  self->start_ns = range.start_ns;
  self->start_fraction_ns = 0;
  move (self, (length_ns - self->span_ns) / 2);
}

void
ls_viewport_zoom (LsViewport *self, double factor, double x_px)
{
  double old_span_ns = self->span_ns;

  self->span_ns = clamp_span (self, old_span_ns / factor);
  move (self, (old_span_ns - self->span_ns) * x_px / self->width_px);
}

void
ls_viewport_pan (LsViewport *self, double distance_px)
{
  move (self, distance_px * ls_viewport_get_ns_per_px (self));
}

void
ls_viewport_center (LsViewport *self, gint64 time_ns)
{
  self->start_ns = time_ns;
  self->start_fraction_ns = 0;
  move (self, -self->span_ns / 2);
}

LsViewport
ls_viewport_blend (const LsViewport *from, const LsViewport *to, double progress)
{
  /* Counted from the closer view, where an error would show most. */
  gboolean zooms_in = to->span_ns < from->span_ns;
  const LsViewport *far = zooms_in ? from : to;
  LsViewport self = zooms_in ? *to : *from;
  double share = zooms_in ? 1 - progress : progress;
  double span_ns = self.span_ns * pow (far->span_ns / self.span_ns, share);

  if (progress >= 1)
    return *to;
  if (far->span_ns > self.span_ns * LEAST_ZOOM)
    share = (span_ns - self.span_ns) / (far->span_ns - self.span_ns);
  self.span_ns = span_ns;
  move (&self, share
                   * ((double) (far->start_ns - self.start_ns) + far->start_fraction_ns
                      - self.start_fraction_ns));
  return self;
}

gboolean
ls_viewport_equal (const LsViewport *one, const LsViewport *other)
{
  return one->start_ns == other->start_ns && one->start_fraction_ns == other->start_fraction_ns
         && one->span_ns == other->span_ns;
}
