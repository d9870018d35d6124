#include "model/import/frame-logs/present-clock.h"

#include <math.h>

#include "model/base/range.h"
#include "model/import/frame-logs/cells.h"

/* Nearly every machine since Windows 10 counts at 10 MHz. */
#define USUAL_TICK_SCALE 2
#define USUAL_TICK_NS 100
#define TICK_TOLERANCE 0.002
#define NS_PER_SECOND 1e9
/* Rows that were left out make a unit seem shorter, never longer, so this lies near a millisecond.
 */
#define MIN_SECOND_NS 1e7
/* With fewer moving steps than one in this many, a spreadsheet has rounded the times away. */
#define STALL_RATIO 10

/* The best comes first. */
static const struct
{
  const char *names;
  int scale;
  gboolean is_cpu_start;
} time_columns[] = {
  { "timeinseconds timeindatetime", LS_SCALE_SECONDS, FALSE },
  { "timeinms", LS_SCALE_MS, FALSE },
  { "timeinqpc qpctime", USUAL_TICK_SCALE, FALSE },
  { "cpustarttime cpustarttimeinms cpustartqpctime cpustartqpctimeinms", LS_SCALE_MS, TRUE },
  { "cpustarttimeinseconds cpustartdatetime", LS_SCALE_SECONDS, TRUE },
  { "cpustartqpc", USUAL_TICK_SCALE, TRUE },
};

void
ls_present_clock_init (LsPresentClock *self, LsTable *table)
{
  *self = (LsPresentClock){ .column = LS_NO_COLUMN };
  for (gsize i = 0; i < G_N_ELEMENTS (time_columns); i++)
    {
      int column = ls_table_take (table, time_columns[i].names);

      if (self->column == LS_NO_COLUMN)
        *self =
            (LsPresentClock){ column, time_columns[i].is_cpu_start,
                              time_columns[i].scale == USUAL_TICK_SCALE, time_columns[i].scale };
    }
}

double
ls_present_clock_read_raw (const LsPresentClock *self, const LsTable *table)
{
  gint64 time_ns;

  if (ls_cell_parse_date (ls_table_get_text (table, self->column), &time_ns))
    return (double) time_ns / NS_PER_SECOND;
  return ls_table_get_number (table, self->column);
}

void
ls_present_clock_calibrate (LsPresentClock *self, const GArray *steps, gboolean has_times)
{
  g_autoptr (GArray) units_ns = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_usual = 0;
  double median_ns;

  for (guint i = 0; i < steps->len; i++)
    {
      const LsClockStep *step = &g_array_index (steps, LsClockStep, i);
      double unit_ns =
          step->distance != 0 ? step->frame_ms * LS_NS_PER_MS / fabs (step->distance) : 0;

      if (unit_ns > 0)
        g_array_append_val (units_ns, unit_ns);
      n_usual += fabs (unit_ns / USUAL_TICK_NS - 1) < TICK_TOLERANCE;
    }
  median_ns = ls_find_median (units_ns);

  if (!has_times || units_ns->len < steps->len / STALL_RATIO)
    *self = (LsPresentClock){ LS_NO_COLUMN, self->is_cpu_start,
                              .doubt = "no usable time column; frames are laid end to end" };
  else if (!self->has_ticks && units_ns->len > 0)
    self->scale = median_ns > MIN_SECOND_NS ? LS_SCALE_SECONDS : LS_SCALE_MS;
  else if (self->has_ticks && units_ns->len == 0)
    self->doubt = "the QPC frequency is taken to be 10 MHz";
  else if (self->has_ticks && n_usual <= units_ns->len / STALL_RATIO)
    {
      self->tick_ns = median_ns;
      self->doubt = "the QPC frequency is derived from the frame times";
    }
}

gint64
ls_present_clock_read (const LsPresentClock *self, const LsTable *table)
{
  gint64 time_ns, ticks;
  double product_ns;

  if (ls_cell_parse_date (ls_table_get_text (table, self->column), &time_ns))
    return time_ns;
  if (self->tick_ns == 0)
    return ls_table_get_time (table, self->column, self->scale);
  ticks = ls_table_get_time (table, self->column, 0);
  product_ns = (double) ticks * self->tick_ns;
  return ticks >= 0 && product_ns < (double) LS_TIME_MAX ? llround (product_ns) : LS_NO_TIME;
}
