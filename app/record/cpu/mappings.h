/* Writes down where processes have their code, which is all that unwinding needs of the run. */
#pragma once

#include "app/record/session.h"
#include "model/import/symbols/symbols.h"

typedef struct _LsMappings LsMappings;

LsMappings *ls_mappings_new (LsSession *session);
void ls_mappings_free (LsMappings *self);

void ls_mappings_add (LsMappings *self, int pid, gint64 time_ns, const LsMapping *mapping);

/* Adds what /proc lists for the process, but for what it listed the last time. */
void ls_mappings_scan (LsMappings *self, int pid, gint64 time_ns);
void ls_mappings_forget (LsMappings *self, int pid);
