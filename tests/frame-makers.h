/* Small captures of a program that draws frames, for the tests of verdicts and rules. */
#pragma once

#include "model/store/capture.h"

#define LS_TEST_N_FRAMES 60
#define LS_TEST_ODD_FRAME 30 /* an index */

/* In milliseconds. A negative @gpu leaves the column out; @jitter is the most that is added to the
 * time outside Present. */
typedef struct
{
  double outside, present, gpu, jitter;
  int sync_interval;
} LsTestLogFrame;

/* A PresentMon log of @program, in which one frame is @odd unless that is all zeros. */
char *ls_test_dup_frame_log (const char *program, LsTestLogFrame usual, LsTestLogFrame odd);

/* Each frame is a list such as "work:4 vkWaitForFences:2 vkQueuePresentKHR:10 gpu:8", of slices in
 * turn with their milliseconds. "gpu" is a job from the frame's start, "idle" a gap, and a "~"
 * after the time adds up to half of it. @odd may be NULL. */
char *ls_test_dup_frame_trace (const char *usual, const char *odd);
/* The same as ftrace text with thread states. A slice whose name starts with "-" is blocked. */
char *ls_test_dup_scheduled_frames (const char *usual, const char *odd);
