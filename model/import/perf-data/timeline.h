/* Turns the kernel's records, given in time order, into threads, their states and their samples. */
#pragma once

#include "model/import/perf-data/fields.h"

typedef struct _LsPerfTimeline LsPerfTimeline;

LsPerfTimeline *ls_perf_timeline_new (LsPerfSession *session);
void ls_perf_timeline_free (LsPerfTimeline *self);

void ls_perf_timeline_add (LsPerfTimeline *self, const LsPerfRecord *record,
                           const LsPerfFields *fields);
/* Reports what the recorder lost. FALSE if there was nothing to show. */
gboolean ls_perf_timeline_finish (LsPerfTimeline *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPerfTimeline, ls_perf_timeline_free)
