/* What a profile should say, worked out the slow and obvious way from a list of calls. */
#pragma once

#include "model/analysis/profile/profile.h"

/* A caller comes before its callees. */
typedef struct
{
  const char *name; /* interned */
  int caller;       /* an index, or -1 */
  gint64 amount;    /* within the range */
  gboolean is_own;
  gboolean is_counted;
} LsPlainCall;

/* Asserts that the hotspots, two levels of their callers, the call tree and the inspections of
 * @profile are those of @calls. */
void ls_test_check_profile (LsProfile *profile, const GArray *calls);
