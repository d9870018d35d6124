/* What both programs say in a build without the recorder. */
#pragma once

#define LS_RECORDER_ABSENCE                                                                        \
  N_ ("This Lanescope was built without its recorder. To record, build it with -Drecorder=true.")
