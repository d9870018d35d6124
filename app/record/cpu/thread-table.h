/* The live threads of the program. Whoever learns of a change tells the table, which writes it to
 * the journal. */
#pragma once

#include "app/record/session.h"
#include "model/builder/builder.h"
#include "model/import/recording/stack-copy.h"

typedef struct
{
  int pid;
  int tid;
  LsThreadState state;
  gint64 since_ns;
  gint64 timeout_ns; /* of its wait, once that is read; 0 for none */
  GList unread;      /* its data is NULL unless it is in the table's queue */
  LsStackCopy stack;
  guint64 n_cuts; /* of the journal, at that copy */
} LsWatchedThread;

typedef struct
{
  LsSession *session;
  GHashTable *threads; /* by tid */
  GQueue unread;       /* those in a wait that has not been looked into, the oldest first */
} LsThreadTable;

LsThreadTable *ls_thread_table_new (LsSession *session);
void ls_thread_table_free (LsThreadTable *self);

/* NULL for one that is unknown or gone. */
LsWatchedThread *ls_thread_table_find (const LsThreadTable *self, int tid);
LsWatchedThread *ls_thread_table_ensure (LsThreadTable *self, int pid, int tid);

/* LS_THREAD_GONE frees the thread. */
void ls_thread_table_set_state (LsThreadTable *self, int pid, int tid, gint64 time_ns,
                                LsThreadState state);
void ls_thread_table_set_name (LsThreadTable *self, int pid, int tid, gint64 time_ns,
                               const char *name);

/* Takes @thread out of the queue, if it is there. */
void ls_thread_table_mark_read (LsThreadTable *self, LsWatchedThread *thread);
