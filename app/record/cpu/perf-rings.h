/* The rings that the kernel writes its records to. Each processor has two, so that a flood of
 * samples cannot push out the mappings and switches. */
#pragma once

#include <glib.h>
#include <linux/perf_event.h>

/* What every event must have among its sample_type, for its records to be put in order. */
#define LS_PERF_COMMON_FIELDS                                                                      \
  (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME)

typedef struct _LsPerfRings LsPerfRings;

typedef enum
{
  LS_PERF_RING_TASKS,
  LS_PERF_RING_SAMPLES,
  LS_N_PERF_RINGS,
} LsPerfRingKind;

/* How every record but a sample ends. */
typedef struct
{
  gint32 pid;
  gint32 tid;
  gint64 time_ns;
  guint64 id;
} LsPerfTrailer;

typedef void (*LsPerfRecordFunc) (const struct perf_event_header *record, LsPerfRingKind ring,
                                  gpointer data);

/* They are as large as the limit on locked memory allows. NULL, with errno set, on failure. */
LsPerfRings *ls_perf_rings_new (gboolean has_samples);
void ls_perf_rings_free (LsPerfRings *self);

guint ls_perf_rings_count_cpus (const LsPerfRings *self);

/* Opens an event of thread @tid that writes to a ring of the processor with that @index. The rings
 * keep the descriptor. -1, with errno set, on failure. */
int ls_perf_rings_open_event (LsPerfRings *self, guint index, LsPerfRingKind ring,
                              struct perf_event_attr attributes, int tid);

/* Visits the records up to @time_ns, which has passed, in the order of time. */
void ls_perf_rings_drain (LsPerfRings *self, gint64 time_ns, LsPerfRecordFunc visit, gpointer data);
