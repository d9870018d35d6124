#include "model/import/perfetto/track-event.h"

#include <string.h>
#include <xxhash.h>

#include "model/import/perfetto/annotations.h"
#include "model/import/perfetto/event-names.h"

#define NS_PER_US 1000

enum
{
  EVENT_DELTA_US = 1,
  EVENT_LEGACY = 6,
  EVENT_TYPE = 9,
  EVENT_NAME_ID = 10,
  EVENT_TRACK = 11,
  EVENT_EXTRA_VALUES = 12,
  EVENT_ABSOLUTE_US = 16,
  EVENT_VALUE = 30,
  EVENT_EXTRA_TRACKS = 31,
  EVENT_OLD_FLOWS = 36,
  EVENT_OLD_FLOW_ENDS = 42,
  EVENT_DOUBLE = 44,
  EVENT_EXTRA_DOUBLE_TRACKS = 45,
  EVENT_EXTRA_DOUBLES = 46,
  EVENT_FLOWS = 47,
  EVENT_FLOW_ENDS = 48,
  EVENT_GPU_CORRELATION = 3000
};
enum
{
  TYPE_BEGIN = 1,
  TYPE_END = 2,
  TYPE_INSTANT = 3,
  TYPE_COUNTER = 4
};
enum
{
  LEGACY_NAME_ID = 1,
  LEGACY_PHASE = 2,
  LEGACY_DURATION_US = 3,
  LEGACY_ID = 6,
  LEGACY_ID_SCOPE = 7,
  LEGACY_BIND_ID = 8,
  LEGACY_LOCAL_ID = 10,
  LEGACY_GLOBAL_ID = 11,
  LEGACY_BINDS_ENCLOSING = 12,
  LEGACY_FLOW_DIRECTION = 13,
  LEGACY_INSTANT_SCOPE = 14,
  LEGACY_PID = 18,
  LEGACY_TID = 19
};
enum
{
  FLOW_IN = 1,
  FLOW_OUT = 2,
  FLOW_IN_AND_OUT = 3
};
enum
{
  SCOPE_GLOBAL = 1,
  SCOPE_PROCESS = 2
};
enum
{
  GPU_SUBMITTED = 1,
  GPU_AWAITED = 2
};

typedef struct
{
  LsPerfettoTracks *tracks;
  const LsPerfettoPacket *packet;
  const LsWireMessage *message;
  const LsWireMessage *legacy;
  guint64 uuid;
  LsPerfettoPlace place;
  LsOccurrence occurrence;
  guint64 name_id; /* 0 unless the name is interned */
} Event;

static gint64
read_time (const LsPerfettoPacket *packet, const LsWireMessage *message)
{
  guint64 time_us = ls_wire_get (message, EVENT_ABSOLUTE_US);

  if (ls_wire_has (message, EVENT_DELTA_US))
    time_us = packet->sequence->time_us += ls_wire_get (message, EVENT_DELTA_US);
  else if (time_us == 0)
    return ls_perfetto_get_time (packet);
  return ls_perfetto_convert_time (packet, LS_PERFETTO_CLOCK_MONOTONIC, time_us * NS_PER_US);
}

static const char *
get_name (const Event *self)
{
  return ls_perfetto_get_event_name (self->packet, self->message, self->name_id);
}

static const char *
get_category (const Event *self)
{
  return ls_perfetto_get_event_category (self->packet, self->message);
}

static LsTrack *
get_named (const Event *self, gint64 pid, LsLaneKind kind, const char *name)
{
  LsProcesses *processes = self->packet->processes;

  return ls_processes_get_named (processes, ls_processes_get_group (processes, pid), kind, name);
}

/* Chrome makes a nameless track for each asynchronous operation; these share a lane by category. */
static LsTrack *
get_async_lane (const Event *self)
{
  return get_named (self, self->place.pid, LS_LANE_ASYNC,
                    self->place.name ? self->place.name : get_category (self));
}

static LsTrack *
get_lane (const Event *self)
{
  return self->place.thread ? self->place.thread : get_async_lane (self);
}

static void
add_flow_point (const Event *self, LsTrack *lane, guint64 key, LsFlowRole role)
{
  ls_builder_add_flow_point (self->packet->builder, lane,
                             &(LsFlowPoint){ .key = key,
                                             .role = role,
                                             .time_ns = self->occurrence.time_ns,
                                             .label = self->occurrence.label,
                                             .offset = self->packet->offset });
}

static void
add_flow_points (const Event *self, LsTrack *lane, LsWireNumbers ids, LsPerfettoIdKind kind,
                 LsFlowRole role)
{
  while (ls_wire_numbers_next (&ids))
    add_flow_point (self, lane, ls_perfetto_mix (kind, ids.value), role);
}

static void
add_listed_flows (const Event *self, LsTrack *lane)
{
  const LsWireMessage *message = self->message;
  LsReader gpu =
      ls_wire_find (ls_wire_get_stretch (message, EVENT_GPU_CORRELATION), EVENT_GPU_CORRELATION)
          .bytes;

  add_flow_points (self, lane, ls_wire_get_numbers (message, EVENT_FLOWS, LS_WIRE_FIXED64),
                   LS_PERFETTO_ID_FLOW, LS_FLOW_STEP);
  add_flow_points (self, lane, ls_wire_get_numbers (message, EVENT_OLD_FLOWS, LS_WIRE_VARINT),
                   LS_PERFETTO_ID_FLOW, LS_FLOW_STEP);
  add_flow_points (self, lane, ls_wire_get_numbers (message, EVENT_FLOW_ENDS, LS_WIRE_FIXED64),
                   LS_PERFETTO_ID_FLOW, LS_FLOW_FINISH);
  add_flow_points (self, lane, ls_wire_get_numbers (message, EVENT_OLD_FLOW_ENDS, LS_WIRE_VARINT),
                   LS_PERFETTO_ID_FLOW, LS_FLOW_FINISH);
  add_flow_points (self, lane, ls_wire_iterate (gpu, GPU_SUBMITTED, LS_WIRE_VARINT),
                   LS_PERFETTO_ID_STAGE_START, LS_FLOW_START);
  add_flow_points (self, lane, ls_wire_iterate (gpu, GPU_AWAITED, LS_WIRE_VARINT),
                   LS_PERFETTO_ID_STAGE_END, LS_FLOW_FINISH);
}

static void
add_flows (const Event *self, LsTrack *lane)
{
  const LsWireMessage *message = self->message;
  guint64 direction = ls_wire_get (self->legacy, LEGACY_FLOW_DIRECTION);

  if (ls_wire_has (message, EVENT_FLOWS) || ls_wire_has (message, EVENT_OLD_FLOWS)
      || ls_wire_has (message, EVENT_FLOW_ENDS) || ls_wire_has (message, EVENT_OLD_FLOW_ENDS)
      || ls_wire_size (ls_wire_get_stretch (message, EVENT_GPU_CORRELATION)) > 0)
    add_listed_flows (self, lane);
  if (direction >= FLOW_IN && direction <= FLOW_IN_AND_OUT)
    add_flow_point (
        self, lane,
        ls_perfetto_mix (LS_PERFETTO_ID_BOUND_FLOW, ls_wire_get (self->legacy, LEGACY_BIND_ID)),
        direction == FLOW_IN    ? LS_FLOW_FINISH
        : direction == FLOW_OUT ? LS_FLOW_START
                                : LS_FLOW_STEP);
}

static void
store_arguments (Event *self)
{
  ls_perfetto_add_annotations (self->packet, self->message);
  if (self->packet->arguments->len > 0)
    self->occurrence.args = ls_arguments_store (self->packet->arguments, self->packet->builder);
}

/* Gives the event its label, arguments and flows, for @lane, which it returns. */
static LsTrack *
prepare (Event *self, LsTrack *lane)
{
  self->occurrence.label = ls_perfetto_get_event_label (self->packet, self->message, self->name_id);
  store_arguments (self);
  add_flows (self, lane);
  return lane;
}

static void
add_begin (Event *self)
{
  LsTrack *lane = prepare (self, get_lane (self));

  if (self->place.thread != NULL)
    ls_builder_begin_slice (self->packet->builder, lane, &self->occurrence);
  else
    ls_builder_begin_async (self->packet->builder, lane,
                            ls_perfetto_mix (LS_PERFETTO_ID_TRACK, self->uuid), &self->occurrence);
}

static void
add_end (Event *self)
{
  store_arguments (self);
  add_flows (self, get_lane (self));
  if (self->place.thread != NULL)
    ls_builder_end_slice (self->packet->builder, self->place.thread, &self->occurrence);
  else
    ls_builder_end_async (self->packet->builder, ls_perfetto_mix (LS_PERFETTO_ID_TRACK, self->uuid),
                          &self->occurrence);
}

static void
add_instant (Event *self)
{
  guint64 scope = ls_wire_get (self->legacy, LEGACY_INSTANT_SCOPE);
  LsTrack *lane = scope == SCOPE_GLOBAL || scope == SCOPE_PROCESS
                      ? get_named (self, scope == SCOPE_GLOBAL ? LS_UNKNOWN_ID : self->place.pid,
                                   LS_LANE_MARKS, NULL)
                      : get_lane (self);

  ls_builder_add_instant (self->packet->builder, prepare (self, lane), &self->occurrence);
}

static void
add_complete (Event *self)
{
  guint64 duration_us = ls_wire_get (self->legacy, LEGACY_DURATION_US);
  gint64 end_ns;

  if (!ls_wire_has (self->legacy, LEGACY_DURATION_US) || duration_us > G_MAXINT64)
    {
      ls_builder_add_unclosed_slice (self->packet->builder, prepare (self, get_lane (self)),
                                     &self->occurrence);
      return;
    }
  end_ns = ls_perfetto_get_end (self->packet, self->occurrence.time_ns, duration_us, NS_PER_US);
  if (end_ns != LS_NO_TIME)
    ls_builder_add_slice (self->packet->builder, prepare (self, get_lane (self)), &self->occurrence,
                          end_ns);
}

static guint64
get_legacy_key (const Event *self, LsPerfettoIdKind kind)
{
  const LsWireMessage *legacy = self->legacy;
  LsReader scope = ls_wire_get_bytes (legacy, LEGACY_ID_SCOPE);
  const char *category = get_category (self);
  guint64 key = XXH3_64bits_withSeed (category, strlen (category), kind);

  key = XXH3_64bits_withSeed (scope.at, ls_wire_size (scope), key);
  if (ls_wire_has (legacy, LEGACY_LOCAL_ID))
    return ls_perfetto_mix (ls_perfetto_mix (key, (guint64) self->place.pid),
                            ls_wire_get (legacy, LEGACY_LOCAL_ID));
  return ls_perfetto_mix (
      key, ls_wire_get (legacy, ls_wire_has (legacy, LEGACY_ID) ? LEGACY_ID : LEGACY_GLOBAL_ID));
}

static void
add_legacy_async (Event *self, char phase)
{
  LsBuilder *builder = self->packet->builder;
  guint64 key = get_legacy_key (self, phase == 'S' || phase == 'F' ? LS_PERFETTO_ID_LEGACY_STEPPED
                                                                   : LS_PERFETTO_ID_LEGACY_ASYNC);
  LsTrack *lane = prepare (self, get_async_lane (self));

  if (phase == 'b' || phase == 'S')
    ls_builder_begin_async (builder, lane, key, &self->occurrence);
  else if (phase == 'e' || phase == 'F')
    ls_builder_end_async (builder, key, &self->occurrence);
  else
    ls_builder_add_instant (builder, lane, &self->occurrence);
}

static void
add_legacy_flow (const Event *self, char phase)
{
  const char *name = get_name (self);
  LsFlowPoint point = {
    .key = XXH3_64bits_withSeed (name, strlen (name),
                                 get_legacy_key (self, LS_PERFETTO_ID_LEGACY_FLOW)),
    .role = phase == 's'   ? LS_FLOW_START
            : phase == 't' ? LS_FLOW_STEP
                           : LS_FLOW_FINISH,
    .time_ns = self->occurrence.time_ns,
    .joins_next = phase == 'f' && ls_wire_get (self->legacy, LEGACY_BINDS_ENCLOSING) == 0,
    .offset = self->packet->offset,
  };

  ls_builder_add_flow_point (self->packet->builder, get_lane (self), &point);
}

/* The letter that the event would have in Chrome's JSON, or '?'. */
static char
get_phase (const Event *self)
{
  static const char phases[] = { '?', [TYPE_BEGIN] = 'B', [TYPE_END] = 'E', [TYPE_INSTANT] = 'I' };
  guint64 type = ls_wire_get (self->message, EVENT_TYPE);
  guint64 phase = ls_wire_get (self->legacy, LEGACY_PHASE);

  if (type == 0 && phase > 0 && phase <= G_MAXINT8)
    return (char) phase;
  return phases[type < sizeof phases ? type : 0];
}

static void
add_by_phase (Event *self, char phase)
{
  if (phase == 'B')
    add_begin (self);
  else if (phase == 'E')
    add_end (self);
  else if (phase == 'X')
    add_complete (self);
  else if (strchr ("bneSTpF", phase) != NULL)
    add_legacy_async (self, phase);
  else if (strchr ("stf", phase) != NULL)
    add_legacy_flow (self, phase);
  else if (phase == 'C')
    ls_perfetto_add_annotated_values (
        self->packet, self->message,
        ls_processes_get_group (self->packet->processes, self->place.pid), get_name (self),
        &self->occurrence);
  /* Besides instants: marks, samples, objects, memory dumps, clock syncs and contexts. */
  else if (strchr ("iIRPNODvVc()", phase) != NULL)
    add_instant (self);
  /* Metadata repeats what descriptors say. */
  else if (phase != 'M')
    ls_perfetto_complain (self->packet, LS_PROBLEM_UNKNOWN_EVENT, get_name (self));
}

static void
add_value (const Event *self, guint64 uuid, guint64 bits, gboolean is_double)
{
  ls_perfetto_tracks_add_value (self->tracks, self->packet, uuid, self->occurrence.time_ns,
                                is_double ? ls_double_of_bits (bits) : (double) (gint64) bits);
}

/* Counter values that ride along with another event. The defaults number their fields alike. */
static void
add_extra_values (const Event *self, guint tracks_field, guint values_field, LsWireType type)
{
  LsWireNumbers values = ls_wire_get_numbers (self->message, values_field, type);
  LsWireNumbers uuids =
      ls_wire_iterate (ls_wire_has (self->message, tracks_field)
                           ? ls_wire_get_stretch (self->message, tracks_field)
                           : ls_perfetto_read_defaults (self->packet->sequence->event_defaults),
                       tracks_field, LS_WIRE_VARINT);

  while (ls_wire_numbers_next (&values) && ls_wire_numbers_next (&uuids))
    add_value (self, uuids.value, values.value, type == LS_WIRE_FIXED64);
}

static void
locate (Event *self)
{
  LsPerfettoPlace *place = &self->place;

  *place = ls_perfetto_tracks_locate (self->tracks, self->packet, self->uuid);
  if (ls_wire_has (self->legacy, LEGACY_PID))
    *place = (LsPerfettoPlace){ ls_perfetto_get_id (self->legacy, LEGACY_PID) };
  if (ls_perfetto_get_id (self->legacy, LEGACY_TID) != LS_UNKNOWN_ID)
    place->thread = ls_perfetto_tracks_get_thread (self->tracks, self->packet, place->pid,
                                                   ls_perfetto_get_id (self->legacy, LEGACY_TID));
  /* The track of events that name none nests as a thread does. */
  else if (self->uuid == 0 && place->thread == NULL)
    place->thread = get_named (self, LS_UNKNOWN_ID, LS_LANE_THREAD, "Default track");
}

void
ls_perfetto_add_track_event (LsPerfettoTracks *tracks, const LsPerfettoPacket *packet,
                             const LsWireMessage *message)
{
  LsWireMessage legacy;
  Event event = { tracks, packet, message, &legacy,
                  .occurrence = { read_time (packet, message), .offset = packet->offset } };
  gboolean is_double = ls_wire_has (message, EVENT_DOUBLE);

  ls_wire_begin (&legacy, ls_wire_nothing ());
  if (event.occurrence.time_ns == LS_NO_TIME
      || (ls_wire_has (message, EVENT_LEGACY)
          && !ls_perfetto_parse (packet, &legacy, ls_wire_get_bytes (message, EVENT_LEGACY))))
    return;
  event.uuid = ls_wire_has (message, EVENT_TRACK) ? ls_wire_get (message, EVENT_TRACK)
                                                  : packet->sequence->default_track;
  if (ls_wire_has (message, EVENT_EXTRA_VALUES))
    add_extra_values (&event, EVENT_EXTRA_TRACKS, EVENT_EXTRA_VALUES, LS_WIRE_VARINT);
  if (ls_wire_has (message, EVENT_EXTRA_DOUBLES))
    add_extra_values (&event, EVENT_EXTRA_DOUBLE_TRACKS, EVENT_EXTRA_DOUBLES, LS_WIRE_FIXED64);
  if (ls_wire_get (message, EVENT_TYPE) == TYPE_COUNTER)
    {
      add_value (&event, event.uuid, ls_wire_get (message, is_double ? EVENT_DOUBLE : EVENT_VALUE),
                 is_double);
      return;
    }

  event.name_id = ls_wire_has (message, EVENT_NAME_ID) ? ls_wire_get (message, EVENT_NAME_ID)
                                                       : ls_wire_get (&legacy, LEGACY_NAME_ID);
  locate (&event);
  add_by_phase (&event, get_phase (&event));
}
