/* Groups and tracks by process and thread id, for formats in which ids are numbers, a thread id is
 * unique across the system, and names and parents come to light in any order. */
#pragma once

#include "model/builder/builder.h"

#define LS_UNKNOWN_ID G_GINT64_CONSTANT (-1)

typedef struct _LsProcesses LsProcesses;

/* Needs no finishing: everything is passed on to @builder at once. */
LsProcesses *ls_processes_new (LsBuilder *builder);
void ls_processes_free (LsProcesses *self);

/* For LS_UNKNOWN_ID, the system's group. */
LsGroup *ls_processes_get_group (LsProcesses *self, gint64 pid);
/* A thread whose @pid is unknown stays in the system's group until a call gives one. */
LsTrack *ls_processes_get_thread (LsProcesses *self, gint64 pid, gint64 tid);
/* The one track of that @kind and @name in @group, such as a counter. @name may be NULL. */
LsTrack *ls_processes_get_named (LsProcesses *self, const LsGroup *group, LsLaneKind kind,
                                 const char *name);
LsTrack *ls_processes_get_core (LsProcesses *self, guint number);

/* Any bytes will do, the latest name wins, and an empty one is ignored. A process without a name
 * takes that of its main thread. The second returns the thread's track. */
void ls_processes_name_process (LsProcesses *self, gint64 pid, const char *name);
LsTrack *ls_processes_name_thread (LsProcesses *self, gint64 pid, gint64 tid, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsProcesses, ls_processes_free)
