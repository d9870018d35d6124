/* CPU samples and their stacks. A stack follows its sample in up to two events: the kernel's half
 * at once, and the program's when the thread leaves the kernel. That half then serves all the
 * samples taken meanwhile, so samples wait for it, a bounded number on each thread. */
#pragma once

#include "model/import/etl/system.h"

typedef struct _LsEtlSamples LsEtlSamples;

LsEtlSamples *ls_etl_samples_new (LsBuilder *builder, LsEtlSystem *system);
void ls_etl_samples_free (LsEtlSamples *self);

/* Takes the kinds from LS_ETL_SAMPLE to LS_ETL_STACK, in time order. */
void ls_etl_samples_add (LsEtlSamples *self, LsEtlEvent *event);
void ls_etl_samples_finish (LsEtlSamples *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlSamples, ls_etl_samples_free)
