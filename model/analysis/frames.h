/* Frames and their statistics. docs/frames.md has the definitions. */
#pragma once

#include "model/query/scope.h"

#define LS_FRAME_WINDOW 19 /* a frame and its neighbours */
#define LS_NOT_MEASURED (-1)

/* What limits a frame. */
typedef enum
{
  LS_BOUND_UNKNOWN,
  LS_BOUND_CPU,
  LS_BOUND_GPU,
  LS_BOUND_WAIT,
  LS_BOUND_CAPPED,
  LS_N_BOUNDS,
} LsBound;

/* Why a frame has no verdict. */
typedef enum
{
  LS_DOUBT_NO_TIME,
  LS_DOUBT_NO_DATA,
  LS_DOUBT_NO_GPU,
  LS_DOUBT_NO_CPU,
  LS_DOUBT_STEADY,
  LS_DOUBT_MIXED,
  LS_DOUBT_NEARLY_FULL,
  LS_DOUBT_ON_DEMAND,
  LS_DOUBT_GENERATED,
  LS_N_DOUBTS,
} LsDoubt;

/* What is known of a frame besides its times. */
typedef enum
{
  LS_FRAME_SEEN_RUNNING = 1 << 0, /* its CPU time is the scheduler's */
  LS_FRAME_SLEEPS = 1 << 1,       /* most of its wait is in calls that sleep */
  LS_FRAME_SYNCED = 1 << 2,       /* presented with vsync */
  LS_FRAME_ON_REFRESH = 1 << 3,   /* and shown for just the refreshes that it asked for */
  LS_FRAME_BACKLOGGED = 1 << 4,   /* still on the GPU when the next was presented */
  LS_FRAME_GENERATED = 1 << 5,    /* made by frame generation, or next to one that was */
  LS_FRAME_IN_DRIVER = 1 << 6,    /* CPU-bound, and mostly in the driver */
} LsFrameSigns;

/* Each duration may be LS_NOT_MEASURED. */
typedef struct
{
  gint64 start_ns;
  gint64 end_ns; /* at most the next one's start */
  gint64 frame_ns;
  gint64 median_ns; /* of its window */

  gint64 cpu_ns;
  gint64 driver_ns; /* a part of that */
  gint64 gpu_ns;
  gint64 wait_ns;
  gint64 pace_ns;  /* in present and acquire calls, which is no part of the wait */
  float gpu_share; /* also where only the load is known; negative if it was not measured */

  guint8 is_stutter;
  guint8 signs; /* LsFrameSigns */
  guint8 bound; /* LsBound */
  guint8 doubt; /* LsDoubt, where that is unknown */
} LsFrame;

/* Each double is NaN where no frame's time was measured. */
typedef struct
{
  guint64 n_frames;
  guint64 n_stutters;
  double mean_ms;
  double median_ms;
  double p95_ms; /* these two by nearest rank */
  double p99_ms;
  double average_fps; /* frames divided by their total time */
  double low1_fps;    /* the same over the slowest 1% */
} LsFrameStats;

/* A frame of which only the time is known. */
LsFrame ls_frame_make (LsRange span, gint64 frame_ns);

static inline LsFrame *
ls_frames_get (const GArray *frames, guint index)
{
  return &g_array_index (frames, LsFrame, index);
}

static inline LsRange
ls_frame_get_span (const LsFrame *self)
{
  return (LsRange){ self->start_ns, self->end_ns };
}

/* The first of the MIN (@count, LS_FRAME_WINDOW) frames around frame @index. */
static inline guint
ls_frames_find_window (guint index, guint count)
{
  return MIN (index - MIN (index, LS_FRAME_WINDOW / 2), count - MIN (count, LS_FRAME_WINDOW));
}

/* Sets their medians too. A stutter takes at least 1.5 times the median, and at least 4 ms more. */
void ls_frames_mark_stutters (GArray *frames);
/* The number of @frames that start before @time_ns. O(log n). */
guint ls_frames_count_before (const GArray *frames, gint64 time_ns);

/* An array of LsFrame without verdicts: those of a frame lane that start in @range. */
GArray *ls_frames_list (const LsLane *lane, LsRange range);
/* Stutters are judged among all frames in the range, and then the filter applies. */
GArray *ls_frames_list_in (const LsLane *lane, const LsScope *scope);
LsFrameStats ls_frames_summarize (const GArray *frames);
LsFrameStats ls_frames_summarize_some (const LsFrame *frames, guint n_frames);
