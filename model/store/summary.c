#include "model/store/summary.h"

#include "model/base/varint.h"

guint
ls_summary_get_shift (LsRange extent)
{
  guint shift = 0;

  while ((extent.end_ns >> shift) - (extent.start_ns >> shift) >= LS_SUMMARY_CELLS)
    shift++;
  return shift;
}

static guint
shift_of (const LsEvent *events, gsize count)
{
  return ls_summary_get_shift ((LsRange){ events[0].start_ns, events[count - 1].end_ns });
}

static inline guint64
busy_time (const LsEvent *event)
{
  return event->flags & LS_EVENT_MERGED ? event->value
                                        : (guint64) (event->end_ns - event->start_ns);
}

static inline gboolean
is_short (const LsEvent *event, guint shift)
{
  return (event->end_ns - event->start_ns) >> shift == 0;
}

/* The merged entry takes the label of its busiest part. */
static LsEvent
merge (const LsEvent *events, gsize count)
{
  const LsEvent *busiest = events;
  LsEvent merged = {
    .start_ns = events[0].start_ns,
    .end_ns = events[count - 1].end_ns,
    .flags =
        count > 1 ? LS_EVENT_MERGED : events[0].flags & (LS_EVENT_MERGED | LS_EVENT_INCOMPLETE),
  };

  for (gsize i = 0; i < count && (merged.flags & LS_EVENT_MERGED); i++)
    {
      merged.value += busy_time (&events[i]);
      if (busy_time (&events[i]) > busy_time (busiest))
        busiest = &events[i];
    }
  merged.label = busiest->label;
  return merged;
}

void
ls_summarize_spans (const LsEvent *events, gsize count, GArray *summary)
{
  guint shift = shift_of (events, count);

  for (gsize first = 0, last = 1; first < count; first = last++)
    {
      gint64 cell = events[first].start_ns >> shift;
      LsEvent entry;

      while (last < count && events[last].start_ns >> shift == cell
             && is_short (&events[last], shift))
        last++;
      entry = merge (events + first, last - first);
      g_array_append_val (summary, entry);
    }
}

static void
keep_extremes (const LsEvent *points, gsize count, GArray *summary)
{
  const LsEvent *lowest = NULL;
  const LsEvent *highest = NULL;
  gint64 start_ns = points[0].start_ns;

  for (const LsEvent *point = points; point < points + count; point++)
    {
      double value = ls_double_of_bits (point->value);

      if (point->flags & LS_EVENT_INCOMPLETE)
        continue;
      if (lowest == NULL || value < ls_double_of_bits (lowest->value))
        lowest = point;
      if (highest == NULL || value > ls_double_of_bits (highest->value))
        highest = point;
    }
  for (const LsEvent *point = points; point < points + count; point++)
    if (point == lowest || point == highest || point == &points[count - 1])
      {
        LsEvent entry = { .start_ns = start_ns,
                          .end_ns = point->end_ns,
                          .value = point->value,
                          .flags = point->flags };

        g_array_append_val (summary, entry);
        start_ns = point->end_ns;
      }
}

void
ls_summarize_values (const LsEvent *events, gsize count, GArray *summary)
{
  guint shift = shift_of (events, count);

  for (gsize first = 0, last = 1; first < count; first = last++)
    {
      while (last < count && events[last].start_ns >> shift == events[first].start_ns >> shift)
        last++;
      keep_extremes (events + first, last - first, summary);
    }
}
