/* What the recorder polls or reads from the system. */
#pragma once

#include "model/import/perfetto/packet.h"

void ls_perfetto_add_system_info (const LsPerfettoPacket *packet, const LsWireMessage *info);
void ls_perfetto_add_system_statistics (const LsPerfettoPacket *packet,
                                        const LsWireMessage *statistics);
void ls_perfetto_add_process_statistics (const LsPerfettoPacket *packet,
                                         const LsWireMessage *statistics);
