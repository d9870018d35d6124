/* GPU work. A thread puts a queue packet in its context's queue; the scheduler hands it to the
 * hardware as a DMA packet, again after each preemption; an interrupt ends that. The hardware holds
 * several DMA packets and runs them in turn, so one starts when the one before it has ended. */
#pragma once

#include "model/import/etl/adapters.h"

typedef struct _LsEtlPackets LsEtlPackets;

LsEtlPackets *ls_etl_packets_new (LsBuilder *builder, LsEtlSystem *system, LsEtlAdapters *adapters);
void ls_etl_packets_free (LsEtlPackets *self);

/* Takes the kinds from LS_ETL_QUEUE_START to LS_ETL_DMA_STOP, in time order. */
void ls_etl_packets_add (LsEtlPackets *self, LsEtlEvent *event);
/* @end_ns is the time of the last event. */
void ls_etl_packets_finish (LsEtlPackets *self, gint64 end_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEtlPackets, ls_etl_packets_free)
