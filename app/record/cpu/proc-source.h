/* Follows the program by looking into /proc, which needs no permission. A change is known only to
 * lie between two looks. The kernel's count of a thread's turns on a core tells one wait from the
 * next, however little lies between them. */
#pragma once

#include "app/record/cpu/mappings.h"
#include "app/record/cpu/thread-table.h"

typedef struct _LsProcSource LsProcSource;

LsProcSource *ls_proc_source_new (LsThreadTable *table, LsMappings *mappings);
void ls_proc_source_free (LsProcSource *self);

/* Does nothing while earlier looks have taken too large a share of the time. */
void ls_proc_source_poll (LsProcSource *self, gint64 now_ns);

/* Looks at one thread, at once. */
void ls_proc_source_update_thread (LsProcSource *self, int tid);
