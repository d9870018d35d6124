/* Follows the program through the kernel's perf events, which its new threads and children
 * inherit. */
#pragma once

#include "app/record/cpu/mappings.h"
#include "app/record/cpu/thread-table.h"

typedef struct _LsPerfSource LsPerfSource;

/* NULL, with errno set, where the kernel refuses. */
LsPerfSource *ls_perf_source_new (LsThreadTable *table, LsMappings *mappings);
void ls_perf_source_free (LsPerfSource *self);

/* Writes what has happened up to now. */
void ls_perf_source_drain (LsPerfSource *self);
