/* Judges the latest seconds while the program runs. It imports them and makes a Summary as for any
 * capture, so the live verdict follows the same rules. Leaving out samples, stacks and short calls
 * makes that cheap, and a thread of its own keeps it from holding up the watchers. */
#pragma once

#include "app/record/live-reading.h"
#include "model/import/recording/records.h"

typedef struct _LsGlance LsGlance;

LsGlance *ls_glance_new (gint64 start_ns);
void ls_glance_free (LsGlance *self);

void ls_glance_add (LsGlance *self, const LsEntry *entry);

/* Fills in the latest verdict and GPU load of @reading, whose frame times must be there. */
void ls_glance_poll (LsGlance *self, gint64 now_ns, LsLiveReading *reading);
