/* The name and category of a TrackEvent. @name_id is 0 unless the name is interned. */
#pragma once

#include "model/import/perfetto/packet.h"

/* Each text lasts until the function is called again. */
const char *ls_perfetto_get_event_name (const LsPerfettoPacket *packet, const LsWireMessage *event,
                                        guint64 name_id);
const char *ls_perfetto_get_event_category (const LsPerfettoPacket *packet,
                                            const LsWireMessage *event);

/* Touches neither text if the sequence has had the same ids before. */
guint32 ls_perfetto_get_event_label (const LsPerfettoPacket *packet, const LsWireMessage *event,
                                     guint64 name_id);
