/* The records in the order of the file, with compressed ones unpacked and damage skipped. */
#pragma once

#include "model/import/perf-data/session.h"

typedef struct _LsPerfReader LsPerfReader;

LsPerfReader *ls_perf_reader_new (LsPerfSession *session);
void ls_perf_reader_free (LsPerfReader *self);

/* FALSE at the end, and with @error if the import must stop. The body holds until the next call. */
gboolean ls_perf_reader_next (LsPerfReader *self, LsPerfRecord *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPerfReader, ls_perf_reader_free)
