/* The processes, threads and modules of the traced system. Windows reuses ids quickly, so an id
 * leads to its current owner, and each owner has its own group or track. */
#pragma once

#include "model/import/etl/event.h"
#include "model/import/processes.h"

#define LS_ETL_IDLE_ID 0
#define LS_ETL_SYSTEM_PID 4

/* Lives as long as the system. */
typedef struct
{
  guint32 pid;
  LsGroup *group;
  GArray *modules; /* by address */
} LsEtlProcess;

typedef struct
{
  LsIdKey key;
  LsEtlProcess *process; /* NULL while unknown */
  LsTrack *track;
  gboolean has_exited;
  gboolean is_new;     /* it started during the recording */
  gint64 switch_ticks; /* when it last got a core; 0 if never */
  gint64 switch_ns;
} LsEtlThread;

typedef struct
{
  guint64 start;
  guint64 end;
  const char *name; /* equal names have one address */
} LsEtlModule;

typedef struct _LsEtlSystem LsEtlSystem;

LsEtlSystem *ls_etl_system_new (LsBuilder *builder);
void ls_etl_system_free (LsEtlSystem *self);

/* Takes the kinds from LS_ETL_PROCESS to LS_ETL_MODULE, and LS_ETL_THREAD_EXIT as a description. */
void ls_etl_system_add (LsEtlSystem *self, LsEtlEvent *event);

LsEtlProcess *ls_etl_system_get_process (LsEtlSystem *self, guint32 pid);
/* @pid may be LS_ETL_NO_ID. */
LsEtlThread *ls_etl_system_get_thread (LsEtlSystem *self, guint32 pid, guint32 tid);
LsTrack *ls_etl_system_get_core (LsEtlSystem *self, guint number);
/* In @process, which may be NULL, or in the kernel. Holds until the next event. */
const LsEtlModule *ls_etl_system_find_module (LsEtlSystem *self, const LsEtlProcess *process,
                                              guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlSystem, ls_etl_system_free)
