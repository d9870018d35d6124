/* Slices, instants, counter values and flows, in their typed form and as legacy events. */
#pragma once

#include "model/import/perfetto/tracks.h"

void ls_perfetto_add_track_event (LsPerfettoTracks *tracks, const LsPerfettoPacket *packet,
                                  const LsWireMessage *message);
