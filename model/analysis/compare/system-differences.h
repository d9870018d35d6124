/* What the two sides were recorded on and with, a row for each fact. First come those that differ,
 * then those that a side did not record, the equal ones, and last what differs between any two
 * runs. */
#pragma once

#include "model/analysis/profile/profile.h"

#include "model/analysis/compare/pair.h"
#include "model/export/table.h"

/* Asks the pair's inquiries. NULL if cancelled. */
LsTable *ls_system_difference_table_new (const LsPair *pair, GCancellable *cancellable);
