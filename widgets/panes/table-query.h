/* The query of a pane that is one table of its scope. */
#pragma once

#include "model/export/table.h"
#include "widgets/panes/pane.h"

typedef struct
{
  /* On a worker thread; NULL if cancelled. */
  LsTable *(*new_table) (const LsScope *scope, GCancellable *cancellable);
  /* On the main thread. */
  void (*show) (LsPane *pane, LsTable *table);
} LsTableQuery;

/* Afterwards the pane shows its content, or says why the table has no rows. */
void ls_pane_start_table_query (LsPane *pane, const LsTableQuery *query);
