/* Thread states and core lanes, from context switches and ready-thread events. */
#pragma once

#include "model/import/etl/system.h"

typedef struct _LsEtlScheduler LsEtlScheduler;

LsEtlScheduler *ls_etl_scheduler_new (LsBuilder *builder, LsEtlSystem *system);
void ls_etl_scheduler_free (LsEtlScheduler *self);

/* Takes the kinds from LS_ETL_SWITCH to LS_ETL_THREAD_EXIT, in time order. */
void ls_etl_scheduler_add (LsEtlScheduler *self, LsEtlEvent *event);
void ls_etl_scheduler_finish (LsEtlScheduler *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlScheduler, ls_etl_scheduler_free)
