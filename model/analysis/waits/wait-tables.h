/* An LsWaits as tables. Each holds a reference to it. */
#pragma once

#include "model/analysis/waits/waits.h"
#include "model/export/table.h"

/* A row for each thread and place, the most time first. */
LsTable *ls_wait_table_new (LsWaits *waits, gboolean shows_idle);
const LsWaitRow *ls_wait_table_get_row (const LsTable *table, guint64 index);

/* A row for each thread, the least idle first. */
LsTable *ls_thread_time_table_new (LsWaits *waits);
const LsThreadWaits *ls_thread_time_table_get_thread (const LsTable *table, guint64 index);

/* In machine output. NULL for LS_WAITS_NOT_MEASURED. */
const char *ls_wait_source_get_id (LsWaitSource source);
