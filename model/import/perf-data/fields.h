/* The fields of a kernel record whose presence depends on its event: nearly all of a sample, and
 * the thread, time and CPU at the end of the others. */
#pragma once

#include "model/import/perf-data/session.h"

/* Points into the record. */
typedef struct
{
  LsPerfEvent *event;
  gint32 pid; /* -1 if unknown, as are the next two */
  gint32 tid;
  gint32 cpu;
  gint64 time_ns;    /* 0 if unknown */
  LsPerfCursor body; /* of a record that is no sample, without these fields */

  guint64 ip;
  guint64 period;
  LsPerfCursor call_chain;
  const guint8 *user_registers; /* NULL if there are none */
  gboolean is_32_bit;
  LsPerfCursor user_stack;
} LsPerfFields;

/* FALSE if the record's event is unknown, its fields do not fit in it, or its time is impossible.
 */
gboolean ls_perf_fields_parse (LsPerfFields *self, const LsPerfEvents *events,
                               const LsPerfRecord *record);
