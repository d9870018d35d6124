/* Track, process and thread descriptors, and the lanes that they stand for. */
#pragma once

#include "model/import/perfetto/packet.h"

typedef struct _LsPerfettoTracks LsPerfettoTracks;

/* Where the events of a track go. */
typedef struct
{
  gint64 pid;       /* may be LS_UNKNOWN_ID */
  LsTrack *thread;  /* NULL unless the track is a thread's own */
  const char *name; /* may be NULL; valid until the next look-up */
} LsPerfettoPlace;

LsPerfettoTracks *ls_perfetto_tracks_new (void);
void ls_perfetto_tracks_free (LsPerfettoTracks *self);

void ls_perfetto_tracks_describe (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                                  const LsWireMessage *descriptor);
/* A ThreadDescriptor that is a packet of its own, and so describes the packet's sequence. */
void ls_perfetto_tracks_describe_writer (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                                         const LsWireMessage *thread);
void ls_perfetto_describe_process (const LsPerfettoPacket *packet, const LsWireMessage *process);
void ls_perfetto_add_process_tree (const LsPerfettoPacket *packet, const LsWireMessage *tree);

/* For the @uuid 0, the thread that writes the packet's sequence, if that is known. */
LsPerfettoPlace ls_perfetto_tracks_locate (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                                           guint64 uuid);
/* Sandboxed processes number their threads for themselves, so equal ids may be different threads.
 */
LsTrack *ls_perfetto_tracks_get_thread (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                                        gint64 pid, gint64 tid);
void ls_perfetto_tracks_add_value (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                                   guint64 uuid, gint64 time_ns, double value);
