/* What "record --live" reports four times a second. The window includes this too. */
#pragma once

#include "model/analysis/frames.h"

#define LS_LIVE_INTERVAL_MS 250
#define LS_LIVE_KEPT_SECONDS 30
#define LS_LIVE_UNMEASURED (-1)
#define LS_LIVE_VERDICT_BYTES 16
#define LS_PER_MILLE 1000

/* In the order of the line, where the verdict follows them. Any may be LS_LIVE_UNMEASURED. */
typedef enum
{
  LS_LIVE_TIME_NS,       /* since the recording began */
  LS_LIVE_MEAN_FRAME_NS, /* these two are of the frames that ended since the reading before */
  LS_LIVE_WORST_FRAME_NS,
  LS_LIVE_CPU_PER_MILLE, /* of one core */
  LS_LIVE_GPU_PER_MILLE,
  LS_LIVE_RESIDENT_BYTES,
  LS_N_LIVE_FIGURES,
} LsLiveFigure;

typedef struct
{
  gint64 figures[LS_N_LIVE_FIGURES];
  char verdict[LS_LIVE_VERDICT_BYTES]; /* the id of an LsVerdict */
} LsLiveReading;

char *ls_live_reading_format (const LsLiveReading *self);
gboolean ls_live_reading_parse (LsLiveReading *self, const char *text);

/* LS_BOUND_UNKNOWN also where no single thing limits. */
LsBound ls_live_reading_get_bound (const LsLiveReading *self);

/* For people: "16.7 ms, 60 FPS", "97 %" or "not measured". */
char *ls_live_reading_dup_words (const LsLiveReading *self, LsLiveFigure figure);
const char *ls_live_reading_get_verdict_title (const LsLiveReading *self);
