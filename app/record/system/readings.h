/* What the watchers of memory and GPUs share. */
#pragma once

#include <math.h>

#include "app/record/session.h"

/* Each kind of reading takes at most one part in this many of a core. */
#define LS_READING_THRIFT 100

/* Of the system for @pid 0. NaN is a gap. */
void ls_session_add_counter (LsSession *session, int pid, const char *name, gint64 time_ns,
                             double value);

/* The number that @text starts with, times the unit after it: kB, KiB, MiB, GiB, KHz or MHz. NaN if
 * there is none, or no @text. */
double ls_parse_amount (const char *text);

/* The same of the value of @key, as for ls_proc_dup_value(). */
double ls_find_amount (const char *text, const char *key);

/* The paths in @folder that match @pattern, in order; never NULL. */
GStrv ls_list_paths (const char *folder, const char *pattern);

static inline gint64
ls_read_cpu_time (void)
{
  return ls_read_clock (CLOCK_THREAD_CPUTIME_ID);
}

/* When to repeat a reading that has cost @cost_ns. Slightly early, since polls are never on time.
 */
static inline gint64
ls_find_due_time (gint64 now_ns, gint64 least_ns, gint64 cost_ns)
{
  return now_ns + MAX (least_ns - least_ns / 4, cost_ns * LS_READING_THRIFT);
}
