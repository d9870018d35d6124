#include "model/import/recording/gpu-clock.h"

#include <math.h>

#define MAX_KNOTS 4096
#define MIN_PERIOD_NS 1e-4
#define MAX_PERIOD_NS 1e7

/* Clocks that part by more than this have not drifted: one was reset, or stood still in a suspend.
 */
#define JUMP_NS 1e7
#define JUMP_SHARE 0.05

/* A reading that was interrupted is worse than none, unless the last is very old. */
#define FINE_DEVIATION_NS 50000
#define DEVIATION_FACTOR 4
#define STALE_READING_NS 1e10

/* Without readings: how often the offset is estimated, and how far it may have drifted by then. */
#define WINDOW_NS 5e8
#define MAX_DRIFT 5e-4

/* All doubles are nanoseconds since the first ticks and the first time, so they are exact enough.
 * An offset is the CPU's time less the GPU's. */
typedef struct
{
  double gpu_ns;
  double offset_ns;
} Knot;

typedef struct
{
  double start_ns;
  double end_ns;
  double min_offset_ns;
  double max_offset_ns;
} Span;

struct _LsGpuClock
{
  LsGpuClockFunc deliver;
  gpointer data;
  guint64 mask;
  double period_ns;

  gboolean has_origin;
  gint64 origin_ns;
  double shared_offset_ns; /* the offset if the GPU's clock is the CPU's own */
  guint64 last_ticks;
  Span last; /* starts at @last_ticks */

  gboolean has_readings;
  guint64 deviation_ns; /* of the latest */
  GArray *knots;
  GArray *spans;
  GArray *items;
};

LsGpuClock *
ls_gpu_clock_new (gsize item_bytes, LsGpuClockFunc deliver, gpointer data)
{
  LsGpuClock self = { deliver,
                      data,
                      G_MAXUINT64,
                      1,
                      .knots = g_array_new (FALSE, FALSE, sizeof (Knot)),
                      .spans = g_array_new (FALSE, FALSE, sizeof (Span)),
                      .items = g_array_new (FALSE, FALSE, (guint) item_bytes) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_gpu_clock_free (LsGpuClock *self)
{
  ls_gpu_clock_flush (self);
  g_array_unref (self->knots);
  g_array_unref (self->spans);
  g_array_unref (self->items);
  g_free (self);
}

static Knot *
get_knot (const LsGpuClock *self, guint index)
{
  return &g_array_index (self->knots, Knot, index);
}

static const Knot *
get_last_knot (const LsGpuClock *self)
{
  return self->knots->len > 0 ? get_knot (self, self->knots->len - 1) : NULL;
}

/* One that would make either clock run backwards is left out. */
static void
add_knot (LsGpuClock *self, Knot knot)
{
  const Knot *last = get_last_knot (self);

  if (last == NULL
      || (knot.gpu_ns > last->gpu_ns
          && knot.gpu_ns + knot.offset_ns > last->gpu_ns + last->offset_ns))
    g_array_append_val (self->knots, knot);
}

static double
find_drift (const Knot *from, const Knot *to)
{
  return (to->offset_ns - from->offset_ns) / (to->gpu_ns - from->gpu_ns);
}

/* Outside the chain its mean drift goes on, if that was measured over long enough to be known. */
static double
find_offset (const LsGpuClock *self, double gpu_ns)
{
  const Knot *low = get_knot (self, 0);
  const Knot *high = get_last_knot (self);

  if (gpu_ns <= low->gpu_ns || gpu_ns >= high->gpu_ns)
    {
      const Knot *near = gpu_ns <= low->gpu_ns ? low : high;
      gboolean knows_drift = self->has_readings && high->gpu_ns - low->gpu_ns >= WINDOW_NS;

      return near->offset_ns + (knows_drift ? find_drift (low, high) * (gpu_ns - near->gpu_ns) : 0);
    }
  while (high - low > 1)
    {
      const Knot *middle = low + (high - low) / 2;

      *(middle->gpu_ns <= gpu_ns ? &low : &high) = middle;
    }
  return low->offset_ns + find_drift (low, high) * (gpu_ns - low->gpu_ns);
}

/* The least offset that lets no span start before its submission, however the clocks drift. */
static double
guess_first_offset (const Span *spans, guint count)
{
  double offset_ns = -INFINITY;

  for (guint i = 0; i < count; i++)
    offset_ns = MAX (offset_ns, spans[i].min_offset_ns
                                    - MAX_DRIFT * fabs (spans[i].start_ns - spans[0].start_ns));
  return isfinite (offset_ns) ? offset_ns : spans[0].max_offset_ns;
}

/* An idle GPU starts at once, so the lower bound is the truth if it is near the offset so far. One
 * that is far below only says that the queue was never empty. */
static void
estimate_knot (LsGpuClock *self, const Span *spans, guint count, Knot before)
{
  const Span *tightest = spans;
  double max_ns = INFINITY;
  double offset_ns;

  for (const Span *span = spans; span < spans + count; span++)
    {
      tightest = span->min_offset_ns > tightest->min_offset_ns ? span : tightest;
      max_ns = MIN (max_ns, span->max_offset_ns);
    }
  offset_ns = tightest->min_offset_ns;
  if (self->shared_offset_ns >= offset_ns && self->shared_offset_ns <= max_ns)
    offset_ns = self->shared_offset_ns;
  else if (before.offset_ns - offset_ns > MAX_DRIFT * fabs (tightest->start_ns - before.gpu_ns))
    offset_ns = before.offset_ns;
  add_knot (self, (Knot){ tightest->start_ns, MIN (offset_ns, max_ns) });
}

static void
estimate_knots (LsGpuClock *self, const Span *spans, guint count)
{
  for (guint first = 0, end = 0; first < count; first = end)
    {
      const Knot *last = get_last_knot (self);

      while (end < count && spans[end].start_ns - spans[first].start_ns <= WINDOW_NS)
        end++;
      estimate_knot (self, spans + first, end - first,
                     last ? *last : (Knot){ spans->start_ns, guess_first_offset (spans, count) });
    }
}

static gint64
convert (const LsGpuClock *self, double gpu_ns)
{
  double time_ns = round (gpu_ns + find_offset (self, gpu_ns));
  gint64 sum_ns =
      self->origin_ns + (gint64) CLAMP (time_ns, -(double) LS_TIME_MAX, (double) LS_TIME_MAX);

  return CLAMP (sum_ns, 0, LS_TIME_MAX);
}

void
ls_gpu_clock_flush (LsGpuClock *self)
{
  const Span *spans = (const Span *) (gconstpointer) self->spans->data;
  gsize item_bytes = g_array_get_element_size (self->items);
  double end_ns = -INFINITY;

  if (!self->has_readings)
    estimate_knots (self, spans, self->spans->len);
  for (guint i = 0; i < self->spans->len; i++)
    {
      LsRange range = { convert (self, spans[i].start_ns), convert (self, spans[i].end_ns) };

      range.end_ns = MAX (range.start_ns, range.end_ns);
      end_ns = MAX (end_ns, spans[i].end_ns);
      self->deliver (range, self->items->data + i * item_bytes, self->data);
    }
  /* Later readings must not move what is delivered. */
  if (self->spans->len > 0)
    add_knot (self, (Knot){ end_ns, find_offset (self, end_ns) });
  if (self->knots->len >= MAX_KNOTS)
    g_array_remove_range (self->knots, 0, self->knots->len - MAX_KNOTS / 2);
  g_free (g_array_steal (self->spans, NULL));
  g_free (g_array_steal (self->items, NULL));
}

static void
forget (LsGpuClock *self)
{
  ls_gpu_clock_flush (self);
  g_array_set_size (self->knots, 0);
  self->has_origin = self->has_readings = FALSE;
}

gboolean
ls_gpu_clock_describe (LsGpuClock *self, guint64 valid_bits, double period_ns)
{
  guint64 mask = valid_bits < 64 ? ((guint64) 1 << valid_bits) - 1 : G_MAXUINT64;

  if (valid_bits == 0 || valid_bits > 64
      || !(period_ns >= MIN_PERIOD_NS && period_ns <= MAX_PERIOD_NS))
    return FALSE;
  if (mask != self->mask || period_ns != self->period_ns)
    forget (self);
  self->mask = mask;
  self->period_ns = period_ns;
  return TRUE;
}

static double
measure (const LsGpuClock *self, guint64 from_ticks, guint64 to_ticks)
{
  return (double) ((to_ticks - from_ticks) & self->mask) * self->period_ns;
}

static double
get_likely_offset (const Span *span)
{
  return isfinite (span->min_offset_ns) ? span->min_offset_ns : span->max_offset_ns;
}

static Span
locate (const LsGpuClock *self, const LsTickSpan *ticks, double start_ns)
{
  double end_ns = start_ns + measure (self, ticks->start_ticks, ticks->end_ticks);

  return (Span){ start_ns, end_ns,
                 ticks->earliest_ns != LS_NO_TIME
                     ? (double) (ticks->earliest_ns - self->origin_ns) - start_ns
                     : -INFINITY,
                 (double) (ticks->latest_ns - self->origin_ns) - end_ns };
}

/* Of all the turns of the counter, takes the one that keeps the offset nearest to the last. */
static Span
unwrap (const LsGpuClock *self, const LsTickSpan *ticks)
{
  double turn_ns = ((double) self->mask + 1) * self->period_ns;
  double ahead_ns = measure (self, self->last_ticks, ticks->start_ticks);
  double behind_ns = measure (self, ticks->start_ticks, self->last_ticks);
  Span span =
      locate (self, ticks, self->last.start_ns + (ahead_ns <= behind_ns ? ahead_ns : -behind_ns));
  double n_turns = round ((get_likely_offset (&span) - get_likely_offset (&self->last)) / turn_ns);

  return locate (self, ticks, span.start_ns + n_turns * turn_ns);
}

static gboolean
has_jumped (const Span *last, const Span *next)
{
  double slack_ns = JUMP_NS + JUMP_SHARE * fabs (next->end_ns - last->start_ns);

  return next->min_offset_ns > last->max_offset_ns + slack_ns
         || next->max_offset_ns < last->min_offset_ns - slack_ns;
}

static Span
place (LsGpuClock *self, const LsTickSpan *ticks)
{
  Span span = unwrap (self, ticks);

  if (!self->has_origin || has_jumped (&self->last, &span))
    {
      forget (self);
      self->has_origin = TRUE;
      self->origin_ns = ticks->latest_ns;
      self->shared_offset_ns =
          self->period_ns == 1 ? (double) (gint64) (ticks->start_ticks - (guint64) self->origin_ns)
                               : NAN;
      span = locate (self, ticks, 0);
    }
  self->last = span;
  self->last_ticks = ticks->start_ticks;
  return span;
}

void
ls_gpu_clock_add_reading (LsGpuClock *self, guint64 ticks, gint64 time_ns, guint64 deviation_ns)
{
  Span reading;

  if (self->has_readings && deviation_ns > FINE_DEVIATION_NS
      && deviation_ns / DEVIATION_FACTOR > self->deviation_ns
      && (double) (time_ns - self->origin_ns) - get_last_knot (self)->gpu_ns
                 - get_last_knot (self)->offset_ns
             < STALE_READING_NS)
    return;
  reading = place (self, &(LsTickSpan){ ticks, ticks, time_ns, time_ns });
  if (self->knots->len >= MAX_KNOTS)
    ls_gpu_clock_flush (self);
  add_knot (self, (Knot){ reading.start_ns, reading.max_offset_ns });
  self->has_readings = TRUE;
  self->deviation_ns = deviation_ns;
}

gboolean
ls_gpu_clock_add_span (LsGpuClock *self, const LsTickSpan *span, gconstpointer item)
{
  double room_ns = (double) (span->latest_ns - MAX (span->earliest_ns, 0));
  Span placed;

  if (room_ns < 0
      || measure (self, span->start_ticks, span->end_ticks) > room_ns * (1 + JUMP_SHARE) + JUMP_NS)
    return FALSE;
  placed = place (self, span);
  g_array_append_val (self->spans, placed);
  g_array_append_vals (self->items, item, 1);
  return TRUE;
}
