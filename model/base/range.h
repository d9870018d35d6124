#pragma once

#include <glib.h>

/* Importers refuse times outside these bounds, so that the sum or difference of any two times
 * fits a gint64. The upper one is the year 2096 on the Unix clock. */
#define LS_TIME_MIN G_GINT64_CONSTANT (-100000000000000000)
#define LS_TIME_MAX G_GINT64_CONSTANT (4000000000000000000)
#define LS_DURATION_MAX (LS_TIME_MAX - LS_TIME_MIN)

#define LS_NO_TIME G_MININT64

/* Half-open, in nanoseconds from the capture's start. */
typedef struct
{
  gint64 start_ns;
  gint64 end_ns;
} LsRange;

#define LS_RANGE_ALL ((LsRange){ 0, LS_DURATION_MAX + 1 })

static inline gint64
ls_range_length (LsRange range)
{
  return range.end_ns - range.start_ns;
}

/* Whether a span that ends at @end_ns lies wholly before @time_ns. A span without length counts as
 * the nanosecond it starts in, so that adjacent ranges never both claim it. */
static inline gboolean
ls_span_is_before (gint64 start_ns, gint64 end_ns, gint64 time_ns)
{
  return end_ns <= time_ns && start_ns < time_ns;
}

/* How much of the span lies in the range. */
static inline gint64
ls_range_overlap (LsRange range, gint64 start_ns, gint64 end_ns)
{
  gint64 length_ns = MIN (end_ns, range.end_ns) - MAX (start_ns, range.start_ns);

  return MAX (length_ns, 0);
}

/* A sum over many lanes can pass 292 years in a damaged capture; it then stays at the maximum. */
static inline gint64
ls_add_durations (gint64 sum_ns, guint64 more_ns)
{
  gint64 result_ns;

  return __builtin_add_overflow (sum_ns, more_ns, &result_ns) ? G_MAXINT64 : result_ns;
}
