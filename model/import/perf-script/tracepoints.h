/* Hands the samples that are kernel trace events, as "perf sched record" makes them, to the
 * interpreter of such events. */
#pragma once

#include "model/import/perf-script/syntax.h"

typedef struct _LsPerfTracepoints LsPerfTracepoints;

LsPerfTracepoints *ls_perf_tracepoints_new (LsBuilder *builder, LsProcesses *processes);
void ls_perf_tracepoints_free (LsPerfTracepoints *self);

/* Does nothing for the sample of a counter. */
void ls_perf_tracepoints_add (LsPerfTracepoints *self, const LsPerfHeading *heading,
                              guint64 offset);
/* Once switch records appear, "sched_switch" only repeats them, and for single programs in part. */
void ls_perf_tracepoints_ignore_switches (LsPerfTracepoints *self);
void ls_perf_tracepoints_finish (LsPerfTracepoints *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPerfTracepoints, ls_perf_tracepoints_free)
