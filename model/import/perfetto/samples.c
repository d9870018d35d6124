#include "model/import/perfetto/samples.h"

#include <string.h>

#include "model/import/code-names.h"

#define NS_PER_US 1000
#define MAX_PATH_PARTS 64
#define UNKNOWN_NAME "[unknown]"

enum
{
  SAMPLE_PID = 2,
  SAMPLE_TID = 3,
  SAMPLE_STACK = 4,
  SAMPLE_COUNT = 6,
  SAMPLE_RECORDS_LOST = 17,
  SAMPLE_SKIP_REASON = 18
};
enum
{
  SKIPPED_OUT_OF_SCOPE = 4
};
enum
{
  DEFAULTS_TIMEBASE = 1
};
enum
{
  TIMEBASE_PERIOD = 1,
  TIMEBASE_TRACEPOINT = 3,
  TIMEBASE_COUNTER = 4,
  TIMEBASE_RAW_EVENT = 5,
  TIMEBASE_NAME = 10
};
enum
{
  TRACEPOINT_NAME = 1
};
enum
{
  STACK_FRAMES = 2
};
enum
{
  FRAME_NAME = 2,
  FRAME_MAPPING = 3,
  FRAME_ADDRESS = 4,
  FRAME_SOURCE_PATH = 5,
  FRAME_LINE = 6
};
enum
{
  MAPPING_PATH = 7
};
enum
{
  STREAMED_STACKS = 1,
  STREAMED_DELTAS_US = 2
};

/* The file's name, without its folders. */
static char *
dup_module (const LsPerfettoPacket *packet, guint64 mapping)
{
  LsWireNumbers parts = ls_wire_iterate (
      ls_perfetto_sequence_get_message (packet->sequence, LS_INTERNED_MAPPING, mapping),
      MAPPING_PATH, LS_WIRE_VARINT);
  g_autoptr (GString) path = g_string_new ("/");
  const char *name;

  for (guint i = 0; i < MAX_PATH_PARTS && ls_wire_numbers_next (&parts); i++)
    {
      g_autofree char *part = ls_wire_dup_text (
          ls_perfetto_sequence_get_text (packet->sequence, LS_INTERNED_MAPPING_PATH, parts.value));

      g_string_append (g_string_append (path, path->len > 1 ? "/" : ""), part + (*part == '/'));
    }
  name = strrchr (path->str, '/') + 1;
  if (ls_path_is_in_app (path->str))
    ls_builder_add_program_module (packet->builder, name);
  return g_strdup (name);
}

static guint32
make_function (const LsPerfettoPacket *packet, LsReader frame)
{
  g_autofree char *module = dup_module (packet, ls_wire_find (frame, FRAME_MAPPING).value);
  g_autofree char *symbol = ls_wire_dup_text (ls_perfetto_sequence_get_text (
      packet->sequence, LS_INTERNED_FUNCTION_NAME, ls_wire_find (frame, FRAME_NAME).value));
  g_autofree char *name =
      *symbol ? ls_demangle (symbol)
              : g_strdup_printf ("%s+0x%" G_GINT64_MODIFIER "x", *module ? module : UNKNOWN_NAME,
                                 ls_wire_find (frame, FRAME_ADDRESS).value);

  return ls_builder_intern_label (packet->builder, name, module, LS_LABEL_FUNCTION);
}

static guint32
get_line (const LsPerfettoPacket *packet, LsReader frame)
{
  guint64 id = ls_wire_find (frame, FRAME_SOURCE_PATH).value;
  g_autofree char *path = id ? ls_wire_dup_text (ls_perfetto_sequence_get_text (
                              packet->sequence, LS_INTERNED_SOURCE_PATH, id))
                             : NULL;

  return ls_builder_intern_line (packet->builder, path, ls_wire_find (frame, FRAME_LINE).value);
}

static guint32
add_frame (const LsPerfettoPacket *packet, guint32 caller, guint64 id)
{
  LsInterned *frame = ls_perfetto_sequence_find (packet->sequence, LS_INTERNED_FRAME, id);

  if (frame == NULL)
    return ls_builder_intern_stack (
        packet->builder, caller,
        ls_builder_intern_label (packet->builder, UNKNOWN_NAME, "", LS_LABEL_FUNCTION));
  if (frame->memo == 0)
    frame->memo = make_function (packet, frame->message);
  return ls_builder_intern_stack_at (packet->builder, caller, frame->memo,
                                     get_line (packet, frame->message));
}

static guint32
get_stack (const LsPerfettoPacket *packet, guint64 id)
{
  LsInterned *stack = ls_perfetto_sequence_find (packet->sequence, LS_INTERNED_CALLSTACK, id);

  if (stack == NULL)
    {
      ls_perfetto_complain (packet, LS_PROBLEM_LOST_EVENTS, "the stacks of samples");
      return 0;
    }
  /* The outermost frame comes first. */
  if (stack->memo == 0)
    for (LsWireNumbers frames = ls_wire_iterate (stack->message, STACK_FRAMES, LS_WIRE_VARINT);
         ls_wire_numbers_next (&frames);)
      stack->memo = add_frame (packet, stack->memo, frames.value);
  return stack->memo;
}

/* As perf names it. */
static char *
dup_event_name (const LsWireMessage *timebase)
{
  static const char *const counters[] = { "cpu-clock",
                                          "cpu-clock",
                                          "page-faults",
                                          "task-clock",
                                          "context-switches",
                                          "cpu-migrations",
                                          "minor-faults",
                                          "major-faults",
                                          "alignment-faults",
                                          "emulation-faults",
                                          "cycles",
                                          "instructions",
                                          "cache-references",
                                          "cache-misses",
                                          "branches",
                                          "branch-misses",
                                          "bus-cycles",
                                          "stalled-cycles-frontend",
                                          "stalled-cycles-backend",
                                          "ref-cycles" };
  guint64 counter = ls_wire_get (timebase, TIMEBASE_COUNTER);

  if (ls_wire_has (timebase, TIMEBASE_NAME))
    return ls_wire_dup_text (ls_wire_get_bytes (timebase, TIMEBASE_NAME));
  if (ls_wire_has (timebase, TIMEBASE_TRACEPOINT))
    return ls_wire_dup_text (
        ls_wire_find (ls_wire_get_bytes (timebase, TIMEBASE_TRACEPOINT), TRACEPOINT_NAME).bytes);
  return g_strdup (counter < G_N_ELEMENTS (counters) && !ls_wire_has (timebase, TIMEBASE_RAW_EVENT)
                       ? counters[counter]
                       : "raw");
}

static void
report_stackless (const LsPerfettoPacket *packet, const LsWireMessage *message)
{
  guint64 n_lost = MIN (ls_wire_get (message, SAMPLE_RECORDS_LOST), G_MAXUINT32);

  if (ls_wire_has (message, SAMPLE_SKIP_REASON))
    n_lost = ls_wire_get (message, SAMPLE_SKIP_REASON) != SKIPPED_OUT_OF_SCOPE;
  else if (ls_wire_has (message, SAMPLE_COUNT))
    ls_perfetto_complain (packet, LS_PROBLEM_UNREAD_PART, "perf counters without stacks");
  if (n_lost > 0)
    ls_builder_add_problem (packet->builder,
                            &(LsProblem){ LS_PROBLEM_LOST_EVENTS, n_lost, packet->offset,
                                          .detail = (char *) "samples" });
}

void
ls_perfetto_add_perf_sample (const LsPerfettoPacket *packet, const LsWireMessage *message)
{
  LsReader defaults = ls_perfetto_read_defaults (packet->sequence->sample_defaults);
  gint64 tid = ls_perfetto_get_id (message, SAMPLE_TID);
  LsSample sample = { .is_idle = tid == 0 };
  g_autofree char *event = NULL;
  LsWireMessage timebase;

  if (!ls_wire_has (message, SAMPLE_STACK))
    {
      report_stackless (packet, message);
      return;
    }
  sample.time_ns = ls_perfetto_get_time (packet);
  if (sample.time_ns == LS_NO_TIME
      || !ls_perfetto_parse (packet, &timebase, ls_wire_find (defaults, DEFAULTS_TIMEBASE).bytes))
    return;
  event = dup_event_name (&timebase);
  sample.event = ls_builder_intern_label (packet->builder, event, "", LS_LABEL_SAMPLED_EVENT);
  sample.stack = get_stack (packet, ls_wire_get (message, SAMPLE_STACK));
  sample.weight = CLAMP (ls_wire_get (&timebase, TIMEBASE_PERIOD), 1, G_MAXUINT32);
  ls_builder_add_sample (
      packet->builder,
      ls_processes_get_thread (packet->processes, ls_perfetto_get_id (message, SAMPLE_PID), tid),
      &sample);
}

void
ls_perfetto_add_streamed_samples (LsPerfettoTracks *tracks, const LsPerfettoPacket *packet,
                                  const LsWireMessage *message)
{
  LsWireNumbers stacks = ls_wire_get_numbers (message, STREAMED_STACKS, LS_WIRE_VARINT);
  LsWireNumbers deltas = ls_wire_get_numbers (message, STREAMED_DELTAS_US, LS_WIRE_VARINT);
  LsTrack *thread = ls_perfetto_tracks_locate (tracks, packet, 0).thread;
  LsSample sample = { .event = ls_builder_intern_label (packet->builder, "samples", "",
                                                        LS_LABEL_SAMPLED_EVENT),
                      .weight = 1 };

  while (ls_wire_numbers_next (&stacks))
    {
      if (thread == NULL || !ls_wire_numbers_next (&deltas))
        {
          ls_perfetto_complain (packet, LS_PROBLEM_INVALID_EVENT, NULL);
          continue;
        }
      packet->sequence->time_us += deltas.value;
      sample.time_ns = ls_perfetto_convert_time (packet, LS_PERFETTO_CLOCK_MONOTONIC,
                                                 packet->sequence->time_us * NS_PER_US);
      sample.stack = get_stack (packet, stacks.value);
      if (sample.time_ns != LS_NO_TIME)
        ls_builder_add_sample (packet->builder, thread, &sample);
    }
}
