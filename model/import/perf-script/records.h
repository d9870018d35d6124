/* The lines that are no samples: context switches, threads coming and going, and losses. */
#pragma once

#include "model/import/lines.h"
#include "model/import/perf-script/syntax.h"

typedef struct _LsPerfRecords LsPerfRecords;

/* Problems are reported at the present line of @lines. */
LsPerfRecords *ls_perf_records_new (LsBuilder *builder, LsProcesses *processes,
                                    const LsLines *lines);
void ls_perf_records_free (LsPerfRecords *self);

/* The track of the thread that @heading describes, which gets the name given there. */
LsTrack *ls_perf_records_get_thread (LsPerfRecords *self, const LsPerfHeading *heading);
/* For a heading with a record. FALSE if that is malformed. */
gboolean ls_perf_records_add (LsPerfRecords *self, const LsPerfHeading *heading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPerfRecords, ls_perf_records_free)
