/* The GPUs, with their displays and queues. A packet names a context, which runs on one node (an
 * engine) of its device's adapter. A trace without a rundown does not tell that, and then each
 * context is a queue of its own, on a GPU that stands for all unknown ones. */
#pragma once

#include "model/import/etl/system.h"

/* Lives as long as the adapters. */
typedef struct
{
  LsTrack *track;
  gint64 free_since_ns; /* the end of its latest job */
  gint64 busy_ns;
  gboolean is_hardware_scheduled; /* it has no DMA packets */
} LsEtlQueue;

typedef struct _LsEtlAdapters LsEtlAdapters;

LsEtlAdapters *ls_etl_adapters_new (LsBuilder *builder, LsEtlSystem *system);
void ls_etl_adapters_free (LsEtlAdapters *self);

/* Takes the kinds from LS_ETL_ADAPTER to LS_ETL_VSYNC. */
void ls_etl_adapters_add (LsEtlAdapters *self, LsEtlEvent *event);
void ls_etl_adapters_finish (LsEtlAdapters *self);

/* @user, which may be NULL, is a process that submits to @context. */
LsEtlQueue *ls_etl_adapters_get_queue (LsEtlAdapters *self, guint64 context,
                                       const LsEtlProcess *user);
/* NULL if it is unknown. */
const LsEtlProcess *ls_etl_adapters_get_owner (LsEtlAdapters *self, guint64 context);

/* The name of @process, or else its id: in brackets, since colours ignore a trailing number. */
char *ls_etl_dup_process_name (const LsEtlProcess *process);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlAdapters, ls_etl_adapters_free)
