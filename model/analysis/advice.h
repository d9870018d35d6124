/* How to record what a capture lacks. For another tool's capture, our recorder is the shortest way.
 * For one of its own, the question is why it got nothing. */
#pragma once

#include "model/store/capture.h"

typedef enum
{
  LS_LACKS_SAMPLES,
  LS_LACKS_STACKS,
  LS_LACKS_SOURCE_LINES,
  LS_LACKS_CACHE_MISSES,
  LS_LACKS_WAITS,
  LS_LACKS_WAIT_STACKS,
  LS_LACKS_CALLS,
  LS_LACKS_GPU_WORK,
  LS_LACKS_FRAMES,
} LsLack;

/* Whether "lanescope-cli record" made it, or a part of it. */
gboolean ls_capture_is_recording (const LsCapture *capture);

/* Sentences that last as long as the program. @with_other_tools must be a constant. */
const char *ls_advise (const LsCapture *capture, LsLack lack, const char *with_other_tools);
/* The same after @absence, a constant that says what is missing. */
const char *ls_advise_after (const char *absence, const LsCapture *capture, LsLack lack,
                             const char *with_other_tools);
