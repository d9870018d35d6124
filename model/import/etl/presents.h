/* Present calls, and the frames between them. One present may be logged by the runtime, by the
 * kernel and as a flip; a process's frames come from the first of these that it has. */
#pragma once

#include "model/import/etl/system.h"

typedef struct _LsEtlPresents LsEtlPresents;

LsEtlPresents *ls_etl_presents_new (LsBuilder *builder, LsEtlSystem *system);
void ls_etl_presents_free (LsEtlPresents *self);

/* Takes the kinds from LS_ETL_API_PRESENT_START to LS_ETL_PLANE_FLIP, in time order. */
void ls_etl_presents_add (LsEtlPresents *self, LsEtlEvent *event);
void ls_etl_presents_finish (LsEtlPresents *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlPresents, ls_etl_presents_free)
