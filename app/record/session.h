/* What the parts of the recorder share. */
#pragma once

#include <time.h>

#include "app/record/journal.h"
#include "app/record/options.h"
#include "model/base/wordings.h"

typedef struct _LsFlight LsFlight;
typedef struct _LsOrders LsOrders;
typedef struct _LsRenderdoc LsRenderdoc;

typedef struct
{
  const LsRecordOptions *options;
  LsNewsFunc tell;
  LsJournal *journal;
  char **environment; /* the program's */
  int pid;            /* the program's, once it is started */
  GArray *family;     /* int: the live processes among it and its descendants, a moment ago */
  GHashTable *notices;
  LsFlight *flight;       /* NULL unless the latest seconds can be saved */
  LsOrders *orders;       /* NULL unless the program can be steered */
  LsRenderdoc *renderdoc; /* NULL unless it is loaded */
  gboolean is_complete;   /* what was to be recorded has happened */
  gboolean is_recording;  /* the delay is over */
  gboolean ends_program;  /* even if the options keep it running */
  gint64 end_ns;
} LsSession;

/* A source of records. All run on one thread, so none may block. */
typedef struct
{
  gint64 interval_ns;
  /* Before there is a program; it may change the environment. NULL if it has nothing to do. */
  gpointer (*new) (LsSession *session);
  /* The pid is known. A program that is launched waits just before its exec. May be NULL. */
  void (*start) (gpointer self);
  /* About once an interval, and once more at the end. May be NULL. */
  void (*poll) (gpointer self, gint64 now_ns);
  void (*free) (gpointer self);
} LsWatcher;

extern const LsWatcher ls_watcher_control;
extern const LsWatcher ls_watcher_escape;
extern const LsWatcher ls_watcher_family;
extern const LsWatcher ls_watcher_gl;
extern const LsWatcher ls_watcher_live;
extern const LsWatcher ls_watcher_memory;
extern const LsWatcher ls_watcher_devices;
extern const LsWatcher ls_watcher_cpu;
extern const LsWatcher ls_watcher_ring;
extern const LsWatcher ls_watcher_vulkan;

static inline gint64
ls_read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (gint64) now.tv_sec * 1000 * LS_MILLISECOND_NS + now.tv_nsec;
}

/* The time of records. */
static inline gint64
ls_now (void)
{
  return ls_read_clock (CLOCK_MONOTONIC);
}

/* For a watcher that cannot wait until the list is next brought up to date. */
void ls_session_update_family (LsSession *self);

void ls_session_add_property (LsSession *self, const char *key, const char *value);

/* Tells the user, once, what cannot be recorded and what would allow it. The capture keeps it
 * untranslated. Takes over @wordings. */
void ls_session_take_notice (LsSession *self, char *wordings);

/* The folder of the injected libraries, in the build tree or wherever the program is installed. */
char *ls_dup_injection_folder (void);

/* A path to @folder that LD_PRELOAD can hold, or NULL. */
char *ls_dup_preloadable_folder (const char *folder);
