#include "model/import/perfetto/trace.h"

#include "model/import/perfetto/frames.h"
#include "model/import/perfetto/ftrace.h"
#include "model/import/perfetto/gpu.h"
#include "model/import/perfetto/samples.h"
#include "model/import/perfetto/system.h"
#include "model/import/perfetto/track-event.h"

enum
{
  FLAG_IS_CLEARED = 1,
  FLAG_NEEDS_STATE = 2
};

struct _LsPerfettoTrace
{
  LsPerfettoPacket packet;
  LsIdIndex sequences;
  LsPerfettoTracks *tracks;
  LsPerfettoFtrace *ftrace;
  LsPerfettoGpus *gpus;
  LsPerfettoFrames *frames;
  gboolean has_system_info;
  gboolean has_machine;
  guint64 machine; /* the one that is shown */
};

LsPerfettoTrace *
ls_perfetto_trace_new (LsBuilder *builder)
{
  LsPerfettoTrace *self = g_new0 (LsPerfettoTrace, 1);

  self->packet = (LsPerfettoPacket){ builder,
                                     ls_processes_new (builder),
                                     ls_perfetto_clocks_new (builder),
                                     ls_arguments_new (),
                                     g_string_new (NULL),
                                     g_string_new (NULL),
                                     g_string_new (NULL) };
  self->sequences = ls_id_index_make (ls_perfetto_sequence_free);
  self->tracks = ls_perfetto_tracks_new ();
  self->ftrace = ls_perfetto_ftrace_new (builder, self->packet.processes);
  self->gpus = ls_perfetto_gpus_new (builder);
  self->frames = ls_perfetto_frames_new (builder);
  return self;
}

void
ls_perfetto_trace_finish (LsPerfettoTrace *self)
{
  ls_perfetto_frames_finish (self->frames);
  ls_perfetto_gpus_finish (self->gpus);
  ls_perfetto_ftrace_finish (self->ftrace);
  ls_perfetto_clocks_finish (self->packet.clocks);
}

void
ls_perfetto_trace_free (LsPerfettoTrace *self)
{
  ls_perfetto_frames_free (self->frames);
  ls_perfetto_gpus_free (self->gpus);
  ls_perfetto_ftrace_free (self->ftrace);
  ls_perfetto_tracks_free (self->tracks);
  ls_id_index_clear (&self->sequences);
  ls_arguments_free (self->packet.arguments);
  g_string_free (self->packet.name, TRUE);
  g_string_free (self->packet.category, TRUE);
  g_string_free (self->packet.key, TRUE);
  ls_perfetto_clocks_free (self->packet.clocks);
  ls_processes_free (self->packet.processes);
  g_free (self);
}

static void
report_unread (const LsPerfettoPacket *packet, guint32 number)
{
  static const char *const names[] = { [37] = "heap profiles",
                                       [38] = "battery counters",
                                       [39] = "the Android log",
                                       [40] = "power rails",
                                       [56] = "heap graphs",
                                       [57] = "graphics buffer events",
                                       [61] = "symbols added after recording",
                                       [73] = "memory snapshots",
                                       [95] = "ETW events" };
  g_autofree char *numbered = g_strdup_printf ("packets of type %u", number);

  ls_perfetto_complain (packet, LS_PROBLEM_UNREAD_PART,
                        number < G_N_ELEMENTS (names) && names[number] ? names[number] : numbered);
}

/* FALSE if @number is not that of a description. */
static gboolean
add_description (LsPerfettoTrace *self, guint32 number, const LsWireMessage *content)
{
  const LsPerfettoPacket *packet = &self->packet;

  if (number == LS_PACKET_CLOCK_SNAPSHOT)
    ls_perfetto_clocks_add_snapshot (packet->clocks, packet->sequence, content->all);
  else if (number == LS_PACKET_TRACK)
    ls_perfetto_tracks_describe (self->tracks, packet, content);
  else if (number == LS_PACKET_THREAD)
    ls_perfetto_tracks_describe_writer (self->tracks, packet, content);
  else if (number == LS_PACKET_PROCESS)
    ls_perfetto_describe_process (packet, content);
  else if (number == LS_PACKET_PROCESS_TREE)
    ls_perfetto_add_process_tree (packet, content);
  else if (number == LS_PACKET_GPU_INFO)
    ls_perfetto_gpus_describe (self->gpus, content);
  else if (number == LS_PACKET_SYSTEM_INFO)
    {
      if (!self->has_system_info)
        ls_perfetto_add_system_info (packet, content);
      self->has_system_info = TRUE;
    }
  else
    return FALSE;
  return TRUE;
}

static void
add_events (LsPerfettoTrace *self, guint32 number, const LsWireMessage *content)
{
  const LsPerfettoPacket *packet = &self->packet;

  if (number == LS_PACKET_TRACK_EVENT)
    ls_perfetto_add_track_event (self->tracks, packet, content);
  else if (number == LS_PACKET_FTRACE)
    ls_perfetto_ftrace_add_bundle (self->ftrace, packet, content);
  else if (number == LS_PACKET_PERF_SAMPLE)
    ls_perfetto_add_perf_sample (packet, content);
  else if (number == LS_PACKET_STREAMED_SAMPLES)
    ls_perfetto_add_streamed_samples (self->tracks, packet, content);
  else if (number == LS_PACKET_RENDER_STAGE)
    ls_perfetto_gpus_add_stage (self->gpus, packet, content);
  else if (number == LS_PACKET_GPU_COUNTERS)
    ls_perfetto_gpus_add_counters (self->gpus, packet, content);
  else if (number == LS_PACKET_VULKAN)
    ls_perfetto_add_vulkan_event (packet, content);
  else if (number == LS_PACKET_FRAME_TIMELINE)
    ls_perfetto_frames_add_event (self->frames, packet, content);
  else if (number == LS_PACKET_SYSTEM_STATISTICS)
    ls_perfetto_add_system_statistics (packet, content);
  else if (number == LS_PACKET_PROCESS_STATISTICS)
    ls_perfetto_add_process_statistics (packet, content);
  else
    report_unread (packet, number);
}

/* FALSE if the packet refers to state that is missing, as at the start of a ring buffer. */
static gboolean
update_sequence (const LsPerfettoPacket *packet, const LsPerfettoEnvelope *envelope)
{
  const LsWireMessage *fields = &envelope->fields;
  LsPerfettoSequence *sequence = packet->sequence;
  guint64 flags = ls_wire_get (fields, LS_PACKET_FLAGS);

  /* The recorder also sets this on the first packet that it reads of a sequence. */
  if (ls_wire_get (fields, LS_PACKET_FOLLOWS_LOSS) != 0 && sequence->is_known
      && !envelope->is_first)
    {
      ls_perfetto_complain (packet, LS_PROBLEM_LOST_EVENTS, "the recorder's buffer was full");
      sequence->is_valid = FALSE;
    }
  sequence->is_known = TRUE;
  if ((flags & FLAG_IS_CLEARED) != 0 || ls_wire_get (fields, LS_PACKET_IS_CLEARED) != 0)
    ls_perfetto_sequence_clear (sequence);
  if ((flags & FLAG_NEEDS_STATE) != 0 && !sequence->is_valid)
    {
      ls_perfetto_complain (packet, LS_PROBLEM_LOST_EVENTS,
                            "they refer to packets that are missing");
      return FALSE;
    }
  if (ls_wire_has (fields, LS_PACKET_DEFAULTS))
    ls_perfetto_sequence_set_defaults (sequence, ls_wire_get_bytes (fields, LS_PACKET_DEFAULTS));
  for (LsReader rest = ls_wire_get_stretch (fields, LS_PACKET_INTERNED_DATA), data;
       ls_wire_has (fields, LS_PACKET_INTERNED_DATA)
       && ls_wire_next_bytes (&rest, LS_PACKET_INTERNED_DATA, &data);)
    ls_perfetto_sequence_intern (sequence, data);
  return TRUE;
}

static void
read_time (LsPerfettoPacket *packet, const LsWireMessage *fields)
{
  packet->has_time = ls_wire_has (fields, LS_PACKET_TIME);
  packet->clock = ls_wire_has (fields, LS_PACKET_CLOCK)
                      ? (guint32) ls_wire_get (fields, LS_PACKET_CLOCK)
                      : packet->sequence->default_clock;
  if (packet->has_time)
    packet->clock_ns = ls_perfetto_clocks_advance (packet->clocks, packet->sequence, packet->clock,
                                                   ls_wire_get (fields, LS_PACKET_TIME));
}

/* Machines have their own clocks and ids, so the first that has content is the only one read. */
static gboolean
is_shown_machine (LsPerfettoTrace *self, guint64 machine)
{
  if (!self->has_machine)
    self->machine = machine;
  self->has_machine = TRUE;
  if (machine != self->machine)
    ls_perfetto_complain (&self->packet, LS_PROBLEM_UNREAD_PART, "other machines");
  return machine == self->machine;
}

void
ls_perfetto_trace_add_packet (LsPerfettoTrace *self, const LsPerfettoEnvelope *envelope,
                              guint64 offset)
{
  LsPerfettoPacket *packet = &self->packet;
  guint32 number = envelope->content_number;
  LsWireMessage content;

  packet->offset = offset;
  packet->writer_pid = envelope->writer_pid;
  packet->sequence = ls_perfetto_sequence_get (&self->sequences, envelope->machine,
                                               ls_wire_get (&envelope->fields, LS_PACKET_SEQUENCE));
  if (!update_sequence (packet, envelope))
    return;
  read_time (packet, &envelope->fields);
  if (number != 0 && is_shown_machine (self, envelope->machine)
      && ls_perfetto_parse (packet, &content, envelope->content)
      && !add_description (self, number, &content))
    add_events (self, number, &content);
}
