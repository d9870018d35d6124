/* The entry points that libFuzzer and the test suite share. Each ends the program on a fault. */
#pragma once

#include <glib.h>

#define LS_FUZZ_FILTER "filter"
#define LS_FUZZ_NATIVE "native" /* takes the form of loose-native.h */
#define LS_FUZZ_RING "ring"     /* what a recorded program writes to a page */
#define LS_FUZZ_UNPACK "unpack" /* whatever no importer claims as it is */

/* Every other target has the id of an importer. */
const char *ls_fuzz_find_target (GBytes *file);

/* Unless it @is_thorough, a loaded capture gets one analysis, chosen by @input. Returns whether the
 * input was accepted. */
gboolean ls_fuzz_run (const char *target, GBytes *input, gboolean is_thorough);
