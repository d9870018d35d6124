/* What a packet has besides its content. */
#pragma once

#include "model/import/perfetto/wire.h"

/* Fields of TracePacket. */
typedef enum
{
  LS_PACKET_FTRACE = 1,
  LS_PACKET_PROCESS_TREE = 2,
  LS_PACKET_CLOCK_SNAPSHOT = 6,
  LS_PACKET_SYSTEM_STATISTICS = 7,
  LS_PACKET_TIME = 8,
  LS_PACKET_PROCESS_STATISTICS = 9,
  LS_PACKET_SEQUENCE = 10,
  LS_PACKET_TRACK_EVENT = 11,
  LS_PACKET_INTERNED_DATA = 12,
  LS_PACKET_FLAGS = 13,
  LS_PACKET_CONFIGURATION = 33,
  LS_PACKET_IS_CLEARED = 41,
  LS_PACKET_FOLLOWS_LOSS = 42,
  LS_PACKET_PROCESS = 43,
  LS_PACKET_THREAD = 44,
  LS_PACKET_SYSTEM_INFO = 45,
  LS_PACKET_DEFLATED = 50,
  LS_PACKET_GPU_COUNTERS = 52,
  LS_PACKET_RENDER_STAGE = 53,
  LS_PACKET_STREAMED_SAMPLES = 54,
  LS_PACKET_CLOCK = 58,
  LS_PACKET_DEFAULTS = 59,
  LS_PACKET_TRACK = 60,
  LS_PACKET_VULKAN = 65,
  LS_PACKET_PERF_SAMPLE = 66,
  LS_PACKET_FRAME_TIMELINE = 76,
  LS_PACKET_WRITER_PID = 79,
  LS_PACKET_IS_FIRST = 87,
  LS_PACKET_MACHINE = 98,
  LS_PACKET_GPU_INFO = 128,
  LS_PACKET_ZSTD = 133,
} LsPacketField;

typedef struct
{
  LsWireMessage fields;
  guint32 content_number; /* 0 if it has none */
  LsReader content;
  guint64 machine;
  gint64 writer_pid;
  gboolean is_first;
} LsPerfettoEnvelope;

/* FALSE unless the packet is well-formed at its top level. */
gboolean ls_perfetto_envelope_open (LsPerfettoEnvelope *self, const guint8 *start,
                                    const guint8 *end);

/* Its content is other packets. */
static inline gboolean
ls_perfetto_envelope_is_compressed (const LsPerfettoEnvelope *self)
{
  return self->content_number == LS_PACKET_DEFLATED || self->content_number == LS_PACKET_ZSTD;
}
