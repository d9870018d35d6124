/* What the parts of this test share. */
#pragma once

#include "app/record/system/watchers.h"
#include "model/analysis/counters.h"
#include "model/analysis/memory/address-tables.h"
#include "tests/record/memory/made-maps.h"
#include "tests/record/recording.h"
#include "tests/rule-checks.h"

#define STAGE_PID 7

/* A session that records process STAGE_PID from made-up folders. */
typedef struct
{
  LsRecordOptions options;
  LsSession session;
  char *proc_folder;
  char *sys_folder;
  gint64 now_ns;
} Stage;

void stage_set_up (Stage *self);

/* Frees @state, which is the @watcher's, and the stage. */
LsCapture *stage_finish (Stage *self, const LsWatcher *watcher, gpointer state);

/* Late enough for every reading to be due, however slow the last one was. */
#define STAGE_STEP_NS (10000 * LS_MILLISECOND_NS)
void stage_poll (Stage *self, const LsWatcher *watcher, gpointer state);

/* All that the latest stage told. */
const char *stage_get_news (void);

/* These two make the folders above @path, which is in the test's folder. */
void put_file (const char *path, const char *format, ...) G_GNUC_PRINTF (2, 3);
void put_link (const char *path, const char *target);

/* Over the whole capture; its lane is NULL if there is none. A @pid of 0 is the system. */
LsCounterFigures measure_counter (const LsCapture *capture, int pid, const char *name);

/* The first in that range, which must have one. */
LsSpaceHistory *dup_fullest_space (const LsCapture *capture, LsRange range);

/* The first whose name ends so, which must exist. */
const LsMappedRegion *find_region (const LsSpaceHistory *space, const char *ending);

void add_device_tests (void);
void add_map_tests (void);
void add_proc_map_tests (void);
void add_program_tests (void);
