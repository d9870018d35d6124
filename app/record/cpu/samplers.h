/* The kernel's events that take samples, and the way from a sample to the journal. */
#pragma once

#include "app/record/cpu/perf-rings.h"
#include "app/record/cpu/thread-table.h"

typedef struct _LsSamplers LsSamplers;

LsSamplers *ls_samplers_new (LsThreadTable *table, LsPerfRings *rings);
void ls_samplers_free (LsSamplers *self);

/* Opens those that this machine offers, with the flags of @base. FALSE, with errno set, if not even
 * the clock can be. */
gboolean ls_samplers_open (LsSamplers *self, const struct perf_event_attr *base, int tid);

void ls_samplers_write (LsSamplers *self, const struct perf_event_header *header);
