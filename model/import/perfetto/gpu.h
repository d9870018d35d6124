/* What GPU drivers write: render stages, counters and Vulkan's submissions. */
#pragma once

#include "model/import/perfetto/packet.h"

typedef struct _LsPerfettoGpus LsPerfettoGpus;

LsPerfettoGpus *ls_perfetto_gpus_new (LsBuilder *builder);
void ls_perfetto_gpus_free (LsPerfettoGpus *self);

void ls_perfetto_gpus_describe (LsPerfettoGpus *self, const LsWireMessage *info);
void ls_perfetto_gpus_add_stage (LsPerfettoGpus *self, const LsPerfettoPacket *packet,
                                 const LsWireMessage *stage);
void ls_perfetto_gpus_add_counters (LsPerfettoGpus *self, const LsPerfettoPacket *packet,
                                    const LsWireMessage *event);
void ls_perfetto_add_vulkan_event (const LsPerfettoPacket *packet, const LsWireMessage *event);
void ls_perfetto_gpus_finish (LsPerfettoGpus *self);
