/* What per-draw detail may lack, and why. Plain C, for the injected libraries. */
#pragma once

typedef enum
{
  LS_DRAW_PART_DRAWS, /* some or all draws of a chosen frame are missing */
  LS_DRAW_PART_COUNTS,
  LS_DRAW_PART_SHADER_STATISTICS,
  LS_DRAW_PART_COUNTERS,
  LS_N_DRAW_PARTS,
} LsDrawPart;

typedef enum
{
  LS_DRAW_GAP_DRIVER_LACKS,
  LS_DRAW_GAP_API_LACKS,
  LS_DRAW_GAP_DRIVER_REFUSES, /* it has the feature, but not for this user or not now */
  LS_DRAW_GAP_PROGRAM_USES,   /* the program's own queries of that kind are in the way */
  LS_DRAW_GAP_RECORDED_ONCE,  /* a restart with the frames chosen beforehand helps */
  LS_DRAW_GAP_NOT_PLANNED,    /* likewise: it costs too much to be kept ready */
  LS_DRAW_GAP_TOO_MANY,
  LS_DRAW_GAP_NOT_ALLOWED, /* the API allows no query in that place */
  LS_N_DRAW_GAPS,
} LsDrawGap;

/* Their names in captures and in machine output, in the same order. */
#define LS_DRAW_PART_IDS "draws", "counts", "statistics", "counters"
#define LS_DRAW_GAP_IDS                                                                            \
  "driver-lacks", "api-lacks", "driver-refuses", "program-uses", "recorded-once", "not-planned",   \
      "too-many", "not-allowed"
