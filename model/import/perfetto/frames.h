/* Android's frame timeline: when each frame of an app's layer, or of the display, was expected to
 * be made and when it was. */
#pragma once

#include "model/import/perfetto/packet.h"

typedef struct _LsPerfettoFrames LsPerfettoFrames;

LsPerfettoFrames *ls_perfetto_frames_new (LsBuilder *builder);
void ls_perfetto_frames_add_event (LsPerfettoFrames *self, const LsPerfettoPacket *packet,
                                   const LsWireMessage *event);
/* Adds the frames that have not ended. */
void ls_perfetto_frames_finish (LsPerfettoFrames *self);
void ls_perfetto_frames_free (LsPerfettoFrames *self);
