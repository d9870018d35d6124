/* Sorts the rows of a table. The keys are read in one pass, in the table's own order. That takes 12
 * bytes a row while it runs, and 4 afterwards. */
#pragma once

#include "model/export/table.h"

#define LS_TABLE_MAX_SORTED_ROWS 25000000

/* Figures come largest first, and text and moments smallest first, unless reversed. Either way,
 * what is not measured or has no text comes last, and equal rows keep the table's order. */
typedef struct
{
  const char *key; /* of a column; NULL for the table's own order */
  gboolean is_reversed;
} LsTableSort;

/* The column that @sort applies to; NULL if the table lacks it or has too many rows. */
const LsColumn *ls_table_find_sort_column (const LsTable *table, LsTableSort sort);
/* @sort where it applies, and else what the table's own order amounts to. */
LsTableSort ls_table_resolve_sort (const LsTable *table, LsTableSort sort);
gboolean ls_table_needs_sorting (const LsTable *table, LsTableSort sort);
gboolean ls_column_sorts_descending (const LsColumn *column, gboolean is_reversed);

/* The index of each row, as a guint32, in sorted order. NULL if the table keeps its own order, or
 * if cancelled. */
GBytes *ls_table_dup_order (const LsTable *table, LsTableSort sort, GCancellable *cancellable);
