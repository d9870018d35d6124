/* Names such as "ProfilerStep#12" or "Choreographer#doFrame 71", which differ only in a running
 * number. */
#pragma once

#include "model/store/capture.h"

/* The length of what comes before the number; 0 for any other name. */
gsize ls_name_measure_stem (const char *name);
/* Whether any two slices' names have one stem. */
gboolean ls_capture_has_numbered_names (const LsCapture *capture);
/* For each string, the first name of a slice with its stem, or else itself. */
guint32 *ls_capture_dup_merged_names (const LsCapture *capture);
