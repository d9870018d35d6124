/* The format has only processes and threads, and the slices of a thread must nest. So each group
 * becomes a process and each lane a thread, and what does not nest with its lane's slices gets a
 * further thread. Ids are distinct numbers: the capture's own, where they are that. */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  guint32 pid;
  guint32 tid;
  char *name;
} LsChromeThread;

typedef struct
{
  guint32 *pids;   /* by group */
  GArray *threads; /* LsChromeThread, in the order to show them */
  guint *of_rows;  /* by row: an index into those */
} LsChromeThreads;

LsChromeThreads ls_chrome_threads_make (const LsCapture *capture);
void ls_chrome_threads_clear (LsChromeThreads *self);

static inline const LsChromeThread *
ls_chrome_threads_get (const LsChromeThreads *self, const LsRow *row)
{
  return &g_array_index (self->threads, LsChromeThread, self->of_rows[row->id]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsChromeThreads, ls_chrome_threads_clear)
