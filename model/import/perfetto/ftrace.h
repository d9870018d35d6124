/* Hands bundles of kernel events to the interpreter that all kernel formats share. */
#pragma once

#include "model/import/perfetto/packet.h"

typedef struct _LsPerfettoFtrace LsPerfettoFtrace;

LsPerfettoFtrace *ls_perfetto_ftrace_new (LsBuilder *builder, LsProcesses *processes);
void ls_perfetto_ftrace_add_bundle (LsPerfettoFtrace *self, const LsPerfettoPacket *packet,
                                    const LsWireMessage *message);
void ls_perfetto_ftrace_finish (LsPerfettoFtrace *self);
void ls_perfetto_ftrace_free (LsPerfettoFtrace *self);
