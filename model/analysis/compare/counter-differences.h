/* Both sides' counters, a row for each, with the largest relative change of the mean first and
 * those that a side lacks last. Counters are matched as lanes are, so never by a process id. Reads
 * every point in the ranges. */
#pragma once

#include "model/analysis/profile/profile.h"

#include "model/analysis/compare/pair.h"
#include "model/analysis/counters.h"

/* NULL if cancelled. */
LsTable *ls_counter_difference_table_new (const LsPair *pair, GCancellable *cancellable);

/* NULL if the counter is not in that side's scope. */
const LsCounterFigures *ls_counter_difference_table_get_figures (const LsTable *table,
                                                                 guint64 index, LsSide side);

/* Whether the side's capture has any counter, in its scope or not. */
gboolean ls_counter_difference_table_has_side (const LsTable *table, LsSide side);
