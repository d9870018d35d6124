/* What to record. */
#pragma once

#include <glib.h>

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
} LsRecordOptions;

typedef enum
{
  LS_NEWS_STARTED,   /* the text is the program's pid */
  LS_NEWS_RECORDING, /* the delay is over */
  LS_NEWS_NOTICE,
  LS_NEWS_ENDED, /* how the program did */
  LS_NEWS_SAVING,
  LS_NEWS_SAVED, /* the text is the path */
  LS_NEWS_FAILED,
  LS_NEWS_EXIT_STATUS, /* just before LS_NEWS_ENDED: "0" or "signal 11", in any language */
  LS_N_NEWS,
} LsNews;

/* "record --status-fd" writes a line for each: its id, a space, and its text after g_strescape().
 */
#define LS_NEWS_IDS                                                                                \
  "started", "recording", "notice", "ended", "saving", "saved", "failed", "exit-status"

/* Any thread. */
typedef void (*LsNewsFunc) (LsNews news, const char *text);
