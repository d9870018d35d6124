#include "model/query/viewport.h"

#include <math.h>

/* Two views whose spans differ by less than this factor are a pan apart. */
#define LEAST_ZOOM 1.000001

static double
clamp_span (const LsViewport *self, double span_ns)
{
  return MAX (MIN (span_ns, (double) self->duration_ns), LS_VIEWPORT_MIN_SPAN_NS);
}

static void
move (LsViewport *self, double distance_ns)
{
  double limit_ns = (double) self->duration_ns;
  double offset_ns = CLAMP (self->start_fraction_ns + distance_ns, -limit_ns, limit_ns);
  double overshoot_ns;

  self->start_ns += (gint64) floor (offset_ns);
  self->start_fraction_ns = offset_ns - floor (offset_ns);

  overshoot_ns =
      (double) (self->start_ns - self->duration_ns) + self->start_fraction_ns + self->span_ns;
  if (overshoot_ns > 0)
    {
      self->start_ns = self->duration_ns - (gint64) ceil (self->span_ns);
      self->start_fraction_ns = ceil (self->span_ns) - self->span_ns;
    }
  if (self->start_ns < 0)
    {
      self->start_ns = 0;
      self->start_fraction_ns = 0;
    }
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
  double limit_ns = (double) self->duration_ns;
  double offset_ns = floor (self->start_fraction_ns + x_px * ls_viewport_get_ns_per_px (self));
  gint64 time_ns = self->start_ns + (gint64) CLAMP (offset_ns, -limit_ns, limit_ns);

  return CLAMP (time_ns, 0, self->duration_ns);
}

LsRange
ls_viewport_get_range (const LsViewport *self)
{
  return (LsRange){ self->start_ns, ls_viewport_to_time (self, self->width_px) + 1 };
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
