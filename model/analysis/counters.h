/* The counters in a scope, a row for each. A point holds until the next one, so the value in force
 * at the start of the range counts too; a point without a value is a gap, which does not. Reads
 * every point in the range. */
#pragma once

#include "model/export/table.h"
#include "model/query/details.h"
#include "model/query/scope.h"

typedef struct
{
  const LsLane *lane;
  guint64 n_points; /* that start in the range */
  /* NaN, all four, if no value is in force anywhere in the range. */
  double minimum;
  double mean; /* weighted by time, or plain if the values last no time at all */
  double maximum;
  double last;
  /* Their rows are NULL if there is no such value. */
  LsLocatedEvent first_point;
  LsLocatedEvent highest_point; /* the first of them */
} LsCounterFigures;

LsCounterFigures ls_counter_measure (const LsLane *lane, LsRange range, GCancellable *cancellable);

/* NULL if cancelled. */
LsTable *ls_counter_table_new (const LsScope *scope, GCancellable *cancellable);
const LsCounterFigures *ls_counter_table_get_figures (const LsTable *table, guint64 index);
