#include "model/import/perfetto/system.h"

#define MAX_PROCESSORS 4096

enum
{
  INFO_UNAME = 1,
  INFO_ANDROID_BUILD = 2,
  INFO_RECORDER = 4,
  INFO_CHIP = 9
};
enum
{
  UNAME_RELEASE = 3,
  UNAME_MACHINE = 4
};
enum
{
  SYSTEM_MEMORY = 1,
  SYSTEM_END_TIME = 9,
  SYSTEM_CPU_KHZ = 11,
  SYSTEM_GPU_MHZ = 17
};
enum
{
  MEMORY_KEY = 1,
  MEMORY_KIB = 2
};
enum
{
  STATISTICS_PROCESS = 1
};
enum
{
  PROCESS_PID = 1,
  PROCESS_RESIDENT_KIB = 3
};

static void
add_property (const LsPerfettoPacket *packet, const char *key, LsReader text)
{
  g_autofree char *value = ls_wire_dup_text (text);

  if (*value != '\0')
    ls_builder_add_property (packet->builder, key, value);
}

void
ls_perfetto_add_system_info (const LsPerfettoPacket *packet, const LsWireMessage *info)
{
  LsReader uname = ls_wire_get_bytes (info, INFO_UNAME);

  add_property (packet, "kernel", ls_wire_find (uname, UNAME_RELEASE).bytes);
  add_property (packet, "architecture", ls_wire_find (uname, UNAME_MACHINE).bytes);
  add_property (packet, "Android build", ls_wire_get_bytes (info, INFO_ANDROID_BUILD));
  add_property (packet, "chip", ls_wire_get_bytes (info, INFO_CHIP));
  add_property (packet, "recorder", ls_wire_get_bytes (info, INFO_RECORDER));
}

static void
add_value (const LsPerfettoPacket *packet, gint64 pid, const char *name, guint64 value)
{
  LsOccurrence point = { ls_perfetto_get_time (packet), .offset = packet->offset };
  const LsGroup *group = ls_processes_get_group (packet->processes, pid);

  if (point.time_ns != LS_NO_TIME)
    ls_builder_add_value (packet->builder,
                          ls_processes_get_named (packet->processes, group, LS_LANE_COUNTER, name),
                          &point, (double) value);
}

static void
add_frequencies (const LsPerfettoPacket *packet, LsWireNumbers values, const char *processor,
                 const char *unit)
{
  for (guint i = 0; i < MAX_PROCESSORS && ls_wire_numbers_next (&values); i++)
    {
      g_autofree char *name = g_strdup_printf ("%s %u polled frequency (%s)", processor, i, unit);

      /* 0 says that it could not be read. */
      if (values.value != 0)
        add_value (packet, LS_UNKNOWN_ID, name, values.value);
    }
}

void
ls_perfetto_add_system_statistics (const LsPerfettoPacket *packet, const LsWireMessage *statistics)
{
  static const char *const memories[] = { [2] = "Free memory (KiB)",
                                          [3] = "Available memory (KiB)",
                                          [5] = "Cached memory (KiB)",
                                          [16] = "Free swap (KiB)" };
  const guint64 known =
      1 << SYSTEM_MEMORY | 1 << SYSTEM_END_TIME | 1 << SYSTEM_CPU_KHZ | 1 << SYSTEM_GPU_MHZ;

  for (LsReader rest = statistics->all, item; ls_wire_next_bytes (&rest, SYSTEM_MEMORY, &item);)
    {
      guint64 key = ls_wire_find (item, MEMORY_KEY).value;

      if (key < G_N_ELEMENTS (memories) && memories[key] != NULL)
        add_value (packet, LS_UNKNOWN_ID, memories[key], ls_wire_find (item, MEMORY_KIB).value);
    }
  add_frequencies (packet, ls_wire_get_numbers (statistics, SYSTEM_CPU_KHZ, LS_WIRE_VARINT), "CPU",
                   "kHz");
  add_frequencies (packet, ls_wire_get_numbers (statistics, SYSTEM_GPU_MHZ, LS_WIRE_VARINT), "GPU",
                   "MHz");
  if ((statistics->present & ~known) != 0)
    ls_perfetto_complain (packet, LS_PROBLEM_UNREAD_PART, "system statistics");
}

void
ls_perfetto_add_process_statistics (const LsPerfettoPacket *packet, const LsWireMessage *statistics)
{
  LsWireMessage process;

  for (LsReader rest = statistics->all, item;
       ls_wire_next_bytes (&rest, STATISTICS_PROCESS, &item);)
    if (ls_perfetto_parse (packet, &process, item) && ls_wire_has (&process, PROCESS_RESIDENT_KIB))
      add_value (packet, ls_perfetto_get_id (&process, PROCESS_PID), "Resident memory (KiB)",
                 ls_wire_get (&process, PROCESS_RESIDENT_KIB));
}
