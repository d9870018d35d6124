/* A track event's arguments. */
#pragma once

#include "model/import/perfetto/packet.h"

/* Adds the debug annotations, source location and log message of @event to the packet's arguments.
 * Nested values get keys such as "data.frames[0]". */
void ls_perfetto_add_annotations (const LsPerfettoPacket *packet, const LsWireMessage *event);
/* For a legacy counter event, in which each annotation is a series of the counter @name. */
void ls_perfetto_add_annotated_values (const LsPerfettoPacket *packet, const LsWireMessage *event,
                                       const LsGroup *group, const char *name,
                                       const LsOccurrence *point);
