/* Changes that know a format's shape. Changing bytes blindly rarely puts an extreme number into a
 * field and leaves the lengths around it right. */
#pragma once

#include <glib.h>

/* Makes one change to an input of @target. */
void ls_fuzz_mutate (const char *target, GString *input, GRand *random);
