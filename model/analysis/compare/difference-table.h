/* Differences as a table. People see the normalised values, and programs get the totals too. */
#pragma once

#include "model/analysis/compare/differences.h"
#include "model/export/table.h"

/* @is_by_totals puts the largest change of the totals first, in place of the normalised one. */
LsTable *ls_difference_table_new (LsDifferences *differences, gboolean is_by_totals);
const LsDifference *ls_difference_table_get_row (const LsTable *table, guint64 index);
