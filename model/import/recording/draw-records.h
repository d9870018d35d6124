/* The records of per-draw detail. Plain C, like records.h. */
#pragma once

#include <stdint.h>

#include "model/base/draw-gap-ids.h"

#define LS_DRAW_NOT_MEASURED UINT64_MAX
#define LS_MAX_DRAW_COUNTERS 32

/* LS_ENTRY_DRAW is one command that draws or dispatches, at the time when it was known to be over.
 * After these come the bits of a double for each LS_ENTRY_DRAW_COUNTER of its queue, or nothing.
 * Its texts are the command's name, the name of its pass, and its innermost debug label. */
enum
{
  LS_DRAW_FIELD_QUEUE,
  LS_DRAW_FIELD_START_TICKS,
  LS_DRAW_FIELD_END_TICKS,
  LS_DRAW_FIELD_SUBMITTED,   /* a time on the CPU before which it cannot have started */
  LS_DRAW_FIELD_CORRELATION, /* that of its own call, which a reused command buffer repeats; or 0 */
  LS_DRAW_FIELD_FRAME,
  LS_DRAW_FIELD_IS_DISPATCH,
  LS_DRAW_FIELD_SHADER,       /* its pipeline or program, or 0 */
  LS_DRAW_FIELD_SHADER_SPACE, /* in which LS_ENTRY_OBJECT_NAME may have named that */

  /* Each of these may be LS_DRAW_NOT_MEASURED. */
  LS_DRAW_FIELD_TARGET_WIDTH,
  LS_DRAW_FIELD_TARGET_HEIGHT,
  LS_DRAW_FIELD_VERTICES,
  LS_DRAW_FIELD_PRIMITIVES,
  LS_DRAW_FIELD_FRAGMENTS,   /* runs of the fragment shader */
  LS_DRAW_FIELD_INVOCATIONS, /* runs of the compute shader */
  LS_N_DRAW_FIELDS,
};

/* LS_ENTRY_DRAW_GAP has an LsDrawPart and an LsDrawGap. */

/* LS_ENTRY_SHADER_STATISTIC; its texts are the stage, the name and the driver's description. */
enum
{
  LS_STATISTIC_FIELD_SHADER,
  LS_STATISTIC_FIELD_VALUE, /* the bits of a double */
  LS_N_STATISTIC_FIELDS,
};

/* LS_ENTRY_DRAW_COUNTER; its texts are the name, the unit ("%", "bytes", "bytes/s", "ns", "cycles",
 * "Hz" or none) and the driver's description. */
enum
{
  LS_DRAW_COUNTER_FIELD_QUEUE,
  LS_DRAW_COUNTER_FIELD_INDEX, /* below LS_MAX_DRAW_COUNTERS */
  LS_N_DRAW_COUNTER_FIELDS,
};
