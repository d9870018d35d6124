/* The frames of an excerpt, which were judged while the whole capture was at hand. */
#pragma once

#include "model/analysis/frames.h"
#include "model/store/surroundings.h"

/* For an excerpt of @range, in which @frame starts. */
LsFrameFacts ls_frame_get_facts (const LsFrame *frame, LsRange range);

/* An array of LsFrame. */
GArray *ls_capture_dup_stored_frames (const LsCapture *capture, guint stream);
