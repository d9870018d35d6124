/* What the benchmarks share. */
#pragma once

#include <glib.h>

typedef struct
{
  double wall_ms;
  double cpu_ms;
  double peak_mb;
} LsCost;

/* Runs a program with the file @input as its standard input and no output. Ends the
 * benchmark if it fails. */
LsCost ls_measure_program (const char *const *arguments, const char *input);

double ls_measure_ms_since (gint64 start_us);

/* By nearest rank. Sorts @values. */
double ls_measure_percentile (double *values, gsize count, guint percent);
