/* What to record. */
#pragma once

#include <glib.h>

#include "app/record/inject/ring.h"

typedef enum
{
  LS_COLLECT_SAMPLES = 1 << 0,
  LS_COLLECT_WAITS = 1 << 1,
  LS_COLLECT_CALLS = 1 << 2,
  LS_COLLECT_GPU = 1 << 3,
  LS_COLLECT_MEMORY = 1 << 4,
  LS_COLLECT_ALL = (1 << 5) - 1,
} LsCollect;

/* In the order of their bits. */
#define LS_COLLECT_IDS "samples", "waits", "calls", "gpu", "memory"
#define LS_DEFAULT_SAMPLE_RATE_HZ 1000
#define LS_MILLISECOND_NS G_GINT64_CONSTANT (1000000)
#define LS_DEFAULT_FLIGHT_NS (5000 * LS_MILLISECOND_NS)
#define LS_DEFAULT_STEP_NS (2000 * LS_MILLISECOND_NS)

/* A time of 0 is none. */
typedef struct
{
  char *output_path;
  char **command;   /* NULL with a pid */
  char *folder;     /* to start it in; may be NULL */
  char **variables; /* "NAME=VALUE", added to its environment; may be NULL */
  int pid;
  LsCollect collect;
  int sample_rate_hz;
  gboolean avoids_perf; /* as where the kernel forbids its events */
  gboolean keeps_running;
  gint64 delay_ns;
  gint64 duration_ns;
  gint64 flight_ns;
  gint64 slow_frame_ns;
  LsExperiment experiment; /* from the start */
  LsFrameRange detail_frames[LS_MAX_FRAME_RANGES];
  gboolean diagnoses; /* and then stops */
  gint64 step_ns;     /* of a diagnosis */
  int control_fd;     /* -1 for none */
  gboolean is_live;
  gboolean uses_renderdoc;
  LsFrameRange renderdoc_frames[LS_MAX_FRAME_RANGES];
} LsRecordOptions;

/* Whether they ask something of the program's Vulkan or OpenGL calls. */
static inline gboolean
ls_record_options_steer (const LsRecordOptions *self)
{
  return self->experiment != LS_EXPERIMENT_NONE || self->detail_frames[0].first != 0
         || self->diagnoses || self->uses_renderdoc;
}

typedef enum
{
  LS_NEWS_STARTED,   /* the text is the program's pid */
  LS_NEWS_RECORDING, /* the delay is over */
  LS_NEWS_NOTICE,
  LS_NEWS_ENDED,  /* how the program did */
  LS_NEWS_SAVING, /* the text is LS_SAVING_LATEST for a part of a whole recording */
  LS_NEWS_SAVED,  /* the text is the path */
  LS_NEWS_FAILED,
  LS_NEWS_EXIT_STATUS, /* just before LS_NEWS_ENDED: "0" or "signal 11", in any language */
  LS_NEWS_EXPERIMENT,  /* the program's answer: the ids of an experiment and an obstacle */
  LS_NEWS_DIAGNOSIS,   /* its step from 1, or 0 once it is over; and the number of steps */
  LS_NEWS_DETAIL,      /* LS_DETAIL_... */
  LS_NEWS_LIVE,        /* see live-reading.h */
  LS_NEWS_RENDERDOC,   /* the text is the path of a frame that it has captured */
  LS_N_NEWS,
} LsNews;

#define LS_SAVING_LATEST "latest"
#define LS_DETAIL_MEASURED "measured"
#define LS_DETAIL_NEEDS_RESTART "needs-restart"

/* "record --status-fd" writes a line for each: its id, a space, and its text after g_strescape().
 */
#define LS_NEWS_IDS                                                                                \
  "started", "recording", "notice", "ended", "saving", "saved", "failed", "exit-status",           \
      "experiment", "diagnosis", "detail", "live", "renderdoc"

/* Any thread. */
typedef void (*LsNewsFunc) (LsNews news, const char *text);
