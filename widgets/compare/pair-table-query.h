/* The query of a pane that shows one table of the pair. */
#pragma once

#include "model/analysis/profile/profile.h"

#include "model/export/table.h"
#include "widgets/compare/pair-pane.h"

typedef struct
{
  /* On a worker thread; NULL if cancelled. */
  LsTable *(*new_table) (const LsPair *pair, GCancellable *cancellable);

  /* On the main thread. Shows the table, and returns NULL or else the reason for an empty pane. */
  const char *(*show) (LsPairPane *pane, LsTable *table);
} LsPairTableQuery;

void ls_pair_pane_start_table_query (LsPairPane *pane, const LsPairTableQuery *query);
