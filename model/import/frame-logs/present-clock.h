/* The time of a PresentMon row. A column's name does not settle its unit: versions disagree on
 * seconds and milliseconds, and ticks come without a frequency. So the steps between the first rows
 * of each swap chain are compared with their frame times. */
#pragma once

#include "model/import/frame-logs/table.h"

typedef struct
{
  int column;            /* LS_NO_COLUMN if the log has no usable times */
  gboolean is_cpu_start; /* or else it is the time of the Present call */
  gboolean has_ticks;
  int scale;         /* the unit in nanoseconds, as a power of ten */
  double tick_ns;    /* not 0: the unit, where it is no power of ten */
  const char *doubt; /* why the times are estimates; NULL if they are not */
} LsPresentClock;

/* Two rows that follow each other on one swap chain. */
typedef struct
{
  double distance; /* in the clock's unit */
  double frame_ms;
} LsClockStep;

/* Takes the table's time columns. */
void ls_present_clock_init (LsPresentClock *self, LsTable *table);
/* The present row's time in the clock's unit, or NAN. */
double ls_present_clock_read_raw (const LsPresentClock *self, const LsTable *table);
/* @steps holds LsClockStep. @has_times says whether any row had a time. */
void ls_present_clock_calibrate (LsPresentClock *self, const GArray *steps, gboolean has_times);
/* LS_NO_TIME if the present row has none. */
gint64 ls_present_clock_read (const LsPresentClock *self, const LsTable *table);
