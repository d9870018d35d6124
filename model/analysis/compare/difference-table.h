/* Differences as a table. People see the normalised values, and programs get the totals too. */
#pragma once

#include "model/analysis/compare/differences.h"
#include "model/export/table.h"

typedef enum
{
  LS_DIFFERENCES_FOR_READING,
  LS_DIFFERENCES_FOR_PROGRAMS, /* ranked by the change of the totals, not the normalised one */
} LsDifferenceUse;

LsTable *ls_difference_table_new (LsDifferences *differences, LsDifferenceUse use);
const LsDifference *ls_difference_table_get_row (const LsTable *table, guint64 index);
