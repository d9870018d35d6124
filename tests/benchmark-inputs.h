/* Large inputs for the benchmark of formats. Each is seeded, and has the shape of a real recording.
 */
#pragma once

#include <glib.h>
#include <stdio.h>

/* These write about @n_events events, and return how many. A begin and its end count as two. */

/* As the Perfetto SDK writes them: a packet for each event, with interned names and time steps. */
guint64 ls_write_track_events (guint64 n_events, FILE *out);

/* Switches, wakeups, markers and interrupts; the same ones in both formats. */
guint64 ls_write_ftrace_packets (guint64 n_events, FILE *out);
guint64 ls_write_trace_dat (guint64 n_events, FILE *out);

/* Work for perf to sample: seeded walks through a call graph, with frame pointers. */
void ls_spin_through_calls (double cpu_seconds);
