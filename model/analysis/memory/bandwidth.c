#include "model/analysis/memory/bandwidth.h"

#include <math.h>

#include "model/analysis/knowledge/counter-notes.h"
#include "model/base/varint.h"
#include "model/query/row-cursor.h"

#define MAX_COUNTERS 32
#define HIGH_PERCENT 70
#define LOW_PERCENT 35
/* Far less than the memory of any computer or phone carries. */
#define LOW_BYTES_PER_S 2e9

typedef struct
{
  LsRowCursor cursor;
  LsCounterNote note;
} Counter;

struct _LsBandwidth
{
  guint n_counters;
  Counter counters[MAX_COUNTERS]; /* the first tells most */
};

static gboolean
is_share (const Counter *counter)
{
  return counter->note.class == LS_COUNTER_BANDWIDTH_SHARE;
}

static gboolean
tells_more (const Counter *one, const Counter *other)
{
  return is_share (one) != is_share (other)
             ? is_share (one)
             : one->cursor.row->lane->maximum > other->cursor.row->lane->maximum;
}

LsBandwidth *
ls_bandwidth_new (const LsCapture *capture)
{
  LsBandwidth *self = g_new0 (LsBandwidth, 1);

  for (guint i = 0; i < capture->lanes->len && self->n_counters < MAX_COUNTERS; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      Counter counter;

      /* One that never leaves 0 measured nothing. */
      if (lane->kind != LS_LANE_COUNTER || lane->rows->len == 0 || lane->group->kind == LS_GROUP_GPU
          || !(lane->maximum > 0))
        continue;
      counter = (Counter){ { ls_lane_get_row (lane, 0) }, ls_counter_note_of_name (lane->name) };
      if (counter.note.class != LS_COUNTER_BANDWIDTH && !is_share (&counter))
        continue;
      self->counters[self->n_counters] = counter;
      if (tells_more (&counter, &self->counters[0]))
        {
          self->counters[self->n_counters] = self->counters[0];
          self->counters[0] = counter;
        }
      self->n_counters++;
    }
  return self;
}

void
ls_bandwidth_free (LsBandwidth *self)
{
  for (guint i = 0; i < self->n_counters; i++)
    ls_row_cursor_clear (&self->counters[i].cursor);
  g_free (self);
}

const LsLane *
ls_bandwidth_get_counter (const LsBandwidth *self)
{
  return self->n_counters > 0 ? self->counters[0].cursor.row->lane : NULL;
}

static double
read_counter (Counter *counter, gint64 time_ns)
{
  guint point;

  if (!ls_row_cursor_seek (&counter->cursor, time_ns, &point)
      || (counter->cursor.block->flags[point] & LS_EVENT_INCOMPLETE))
    return NAN;
  return ls_double_of_bits (counter->cursor.block->value[point]);
}

/* A rate does not say what the memory can carry, only that it carried its highest value. So it can
 * show that traffic is low, but never that it is high. */
LsTrafficLevel
ls_bandwidth_judge (LsBandwidth *self, gint64 time_ns, double *value)
{
  gboolean is_low = self->n_counters > 0;
  double bytes_per_s = 0;

  *value = self->n_counters > 0 ? read_counter (&self->counters[0], time_ns) : NAN;
  for (Counter *counter = self->counters; counter < self->counters + self->n_counters; counter++)
    {
      double reading;

      if (is_share (counter) != is_share (&self->counters[0]))
        continue;
      reading = read_counter (counter, time_ns);
      if (is_share (counter) && reading >= HIGH_PERCENT)
        return LS_TRAFFIC_HIGH;
      is_low &=
          reading <= (is_share (counter) ? LOW_PERCENT
                                         : counter->cursor.row->lane->maximum * LOW_PERCENT / 100);
      bytes_per_s +=
          counter->note.scale > 0 && !is_share (counter) ? reading * counter->note.scale : NAN;
    }
  return is_low || (self->n_counters > 0 && bytes_per_s <= LOW_BYTES_PER_S) ? LS_TRAFFIC_LOW
                                                                            : LS_TRAFFIC_UNCLEAR;
}
