/* Decides what limits each frame. docs/frames.md gives the rules in words. */
#pragma once

#include "model/analysis/frames/beats.h"
#include "model/analysis/frames/streams.h"

/* @frames are all those of @stream, measured. */
void ls_frames_judge (GArray *frames, const LsFrameStream *stream, gboolean is_log);

/* "cpu", "gpu", "wait", "capped" or "unknown". */
const char *ls_bound_get_id (LsBound bound);
/* These are translated: "CPU-bound"; the same, which may add "(driver)"; and a sentence. */
const char *ls_bound_get_title (LsBound bound);
const char *ls_frame_get_verdict (const LsFrame *frame);
const char *ls_doubt_get_reason (LsDoubt doubt);
