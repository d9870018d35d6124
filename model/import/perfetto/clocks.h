/* Brings times from any clock to the trace's. A snapshot ties each of its clocks to one that is
 * nearer to the trace's, and a time follows these ties, each step by the last snapshot before it:
 * clocks drift, and only some of them run while the machine sleeps. O(log snapshots) a step. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/perfetto/sequence.h"

typedef enum
{
  LS_PERFETTO_CLOCK_REALTIME = 1,
  LS_PERFETTO_CLOCK_MONOTONIC = 3,
  LS_PERFETTO_CLOCK_MONOTONIC_RAW = 5,
  LS_PERFETTO_CLOCK_BOOTTIME = 6,
} LsPerfettoClockId;

typedef struct _LsPerfettoClocks LsPerfettoClocks;

LsPerfettoClocks *ls_perfetto_clocks_new (LsBuilder *builder);
void ls_perfetto_clocks_free (LsPerfettoClocks *self);

void ls_perfetto_clocks_add_snapshot (LsPerfettoClocks *self, const LsPerfettoSequence *sequence,
                                      LsReader snapshot);
/* A packet's @timestamp in nanoseconds on its own clock. Once for every packet, in order, because
 * the timestamp may be a step from the last. */
guint64 ls_perfetto_clocks_advance (LsPerfettoClocks *self, const LsPerfettoSequence *sequence,
                                    guint32 id, guint64 timestamp);
/* From 0 to LS_TIME_MAX; or LS_NO_TIME, which is reported as a problem at @offset. */
gint64 ls_perfetto_clocks_convert (LsPerfettoClocks *self, const LsPerfettoSequence *sequence,
                                   guint32 clock, guint64 time_ns, guint64 offset);
/* Names the trace's clock, and its distance from the system's other clocks, as properties. */
void ls_perfetto_clocks_finish (LsPerfettoClocks *self);
