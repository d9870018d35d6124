/* Sampled stacks. */
#pragma once

#include "model/import/perfetto/tracks.h"

void ls_perfetto_add_perf_sample (const LsPerfettoPacket *packet, const LsWireMessage *message);
/* Chrome's sampler writes a run of samples for the thread that its sequence describes. */
void ls_perfetto_add_streamed_samples (LsPerfettoTracks *tracks, const LsPerfettoPacket *packet,
                                       const LsWireMessage *message);
