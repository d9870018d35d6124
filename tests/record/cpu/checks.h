/* What the tests of the recorder's CPU side share. */
#pragma once

#include "model/analysis/waits/waits.h"
#include "tests/record/recording.h"

/* Locked memory that is enough for a recording, even while others use up the kernel's allowance. */
gsize ls_test_measure_small_rings (void);

/* Each asks the kernel itself, and marks the test as skipped if it returns TRUE. */
gboolean ls_test_skip_without_perf (void);
gboolean ls_test_skip_without_wait_stacks (void);

/* NULL, with the test skipped, unless the program of that name has been built and can run. */
char *ls_test_dup_planted (const char *name);

typedef struct
{
  guint64 count;
  guint64 weight;
} LsSampleSum;

/* The samples whose event starts with @event, and whose stacks have a function or a module of each
 * of these names. Either may be NULL. */
LsSampleSum ls_test_sum_samples (const LsCapture *capture, const char *event, const char *name,
                                 const char *other_name);

LsWaits *ls_test_list_waits (const LsCapture *capture);

/* The row with the most time among those with both names on their stack, or NULL. */
const LsWaitRow *ls_test_find_waits (const LsWaits *waits, const char *name,
                                     const char *other_name);
