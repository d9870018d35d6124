#pragma once

#include "model/store/capture.h"

/* Sets @lanes[i] to 1 for each lane that, or whose group, is called @name in any letter case. If
 * there is none, a name need only contain @name. A thread brings its API lane. Returns whether any
 * lane was found. */
gboolean ls_capture_mark_named_lanes (const LsCapture *capture, const char *name, guint8 *lanes);
