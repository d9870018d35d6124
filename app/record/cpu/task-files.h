/* What can be read of a thread without stopping or waking it. These are read hundreds of times a
 * second, so they allocate nothing. */
#pragma once

#include "model/builder/builder.h"

#define LS_TASK_NAME_BYTES 64

typedef struct
{
  char name[LS_TASK_NAME_BYTES];
  LsThreadState state; /* one that only waits for a core reads as running */
  gboolean is_uninterruptible;
} LsTaskStat;

/* A file in the thread's folder in /proc; -1 on failure. */
int ls_task_open (int pid, int tid, const char *name);

/* Reads the file anew, as a text. On failure that is empty, and errno is set. */
gboolean ls_task_reread (int fd, char *text, gsize room);
gboolean ls_task_read (int pid, int tid, const char *name, char *text, gsize room);

/* From the file "stat". If that cannot be read, the thread is gone. */
LsTaskStat ls_task_reread_stat (int fd);
LsTaskStat ls_task_read_stat (int pid, int tid);

/* Returns how many bytes could be read from @address on; errno is set if none. */
gsize ls_task_read_memory (int tid, guint64 address, gpointer bytes, gsize size);
