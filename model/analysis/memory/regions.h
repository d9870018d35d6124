/* The counters that tell how much memory is in use, or free, and how that grows. */
#pragma once

#include "model/analysis/counters.h"

/* By its name. */
gboolean ls_lane_is_memory_region (const LsLane *lane);

/* The largest growth first; NULL if cancelled. */
LsTable *ls_region_table_new (const LsScope *scope, GCancellable *cancellable);
const LsCounterFigures *ls_region_table_get_figures (const LsTable *table, guint64 index);

/* Whether @table came from ls_region_table_new(). */
gboolean ls_table_has_regions (const LsTable *table);
