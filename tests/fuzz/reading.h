/* Reads a capture as the two programs do. */
#pragma once

#include "model/store/capture.h"

/* Every block, summary, page of arguments and link, and what the timeline draws. */
void ls_fuzz_read (LsCapture *capture);

/* Each is the work of a pane or a command. */
extern const guint ls_fuzz_n_analyses;
void ls_fuzz_analyse (LsCapture *capture, guint index);
