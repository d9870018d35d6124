/* Reads a list of frames, such as "100-102,500". */
#pragma once

#include <glib.h>

#include "app/record/inject/ring.h"

gboolean ls_frame_ranges_parse (const char *text, LsFrameRange ranges[LS_MAX_FRAME_RANGES]);
