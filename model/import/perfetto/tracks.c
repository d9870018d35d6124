#include "model/import/perfetto/tracks.h"

/* Also ends a loop of parents. */
#define MAX_ANCESTORS 32

enum
{
  TRACK_UUID = 1,
  TRACK_NAME = 2,
  TRACK_PROCESS = 3,
  TRACK_THREAD = 4,
  TRACK_PARENT = 5,
  TRACK_CHROME_PROCESS = 6,
  TRACK_CHROME_THREAD = 7,
  TRACK_COUNTER = 8,
  TRACK_STATIC_NAME = 10,
  TRACK_ATRACE_NAME = 13
};
enum
{
  THREAD_PID = 1,
  THREAD_TID = 2,
  THREAD_NAME = 5,
  THREAD_TIME_US = 6
};
enum
{
  PROCESS_PID = 1,
  PROCESS_COMMAND = 2,
  PROCESS_NAME = 6,
  PROCESS_LABEL = 8
};
enum
{
  CHROME_TYPE = 1
};
enum
{
  COUNTER_BUILTIN = 1,
  COUNTER_UNIT = 3,
  COUNTER_MULTIPLIER = 4,
  COUNTER_IS_INCREMENTAL = 5,
  COUNTER_UNIT_NAME = 6
};
enum
{
  TREE_PROCESS = 1,
  TREE_THREAD = 2
};
enum
{
  TREE_ID = 1,
  TREE_THREAD_NAME = 2,
  TREE_THREAD_PID = 3,
  TREE_PROCESS_COMMAND = 3
};

typedef struct
{
  LsIdKey key;
  guint64 parent;
  char *name;
  gboolean has_pid;
  gint64 pid;
  LsTrack *thread;

  LsTrack *counter;
  char *unit;
  gboolean is_builtin;
  gboolean is_incremental;
  gint64 multiplier;
  double total;
} Track;

typedef struct
{
  LsIdKey key; /* the pid and tid; or LS_UNKNOWN_ID and a tid, once that tid is taken */
  LsTrack *track;
} Thread;

struct _LsPerfettoTracks
{
  LsIdIndex tracks;
  LsIdIndex threads;
  GString *name;
};

static void
free_track (gpointer data)
{
  Track *track = data;

  g_free (track->name);
  g_free (track->unit);
  g_free (track);
}

LsPerfettoTracks *
ls_perfetto_tracks_new (void)
{
  LsPerfettoTracks *self = g_new (LsPerfettoTracks, 1);

  *self = (LsPerfettoTracks){ ls_id_index_make (free_track), ls_id_index_make (g_free),
                              g_string_new (NULL) };
  return self;
}

void
ls_perfetto_tracks_free (LsPerfettoTracks *self)
{
  ls_id_index_clear (&self->tracks);
  ls_id_index_clear (&self->threads);
  g_string_free (self->name, TRUE);
  g_free (self);
}

LsTrack *
ls_perfetto_tracks_get_thread (LsPerfettoTracks *self, const LsPerfettoPacket *packet, gint64 pid,
                               gint64 tid)
{
  Thread *thread;
  Thread *first;

  if (pid == LS_UNKNOWN_ID)
    return ls_processes_get_thread (packet->processes, pid, tid);
  thread = ls_id_index_ensure (&self->threads, (guint64) pid, (guint64) tid, sizeof *thread);
  if (thread->track != NULL)
    return thread->track;
  first =
      ls_id_index_ensure (&self->threads, (guint64) LS_UNKNOWN_ID, (guint64) tid, sizeof *first);
  if (first->track == NULL)
    thread->track = first->track = ls_processes_get_thread (packet->processes, pid, tid);
  else
    {
      g_autofree char *id = g_strdup_printf ("%" G_GINT64_FORMAT, tid);

      thread->track = ls_builder_add_track (packet->builder, LS_LANE_THREAD,
                                            ls_processes_get_group (packet->processes, pid), id);
    }
  return thread->track;
}

static LsTrack *
describe_thread (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                 const LsWireMessage *thread)
{
  LsTrack *track =
      ls_perfetto_tracks_get_thread (self, packet, ls_perfetto_get_id (thread, THREAD_PID),
                                     ls_perfetto_get_id (thread, THREAD_TID));
  g_autofree char *name = ls_wire_dup_text (ls_wire_get_bytes (thread, THREAD_NAME));

  if (*name != '\0')
    ls_track_set_name (track, name);
  return track;
}

void
ls_perfetto_tracks_describe_writer (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                                    const LsWireMessage *thread)
{
  describe_thread (self, packet, thread);
  packet->sequence->has_thread = TRUE;
  packet->sequence->pid = ls_perfetto_get_id (thread, THREAD_PID);
  packet->sequence->tid = ls_perfetto_get_id (thread, THREAD_TID);
  packet->sequence->time_us = ls_wire_get (thread, THREAD_TIME_US);
}

static void
name_process (const LsPerfettoPacket *packet, gint64 pid, LsReader text)
{
  g_autofree char *name = ls_wire_dup_text (text);

  ls_processes_name_process (packet->processes, pid, name);
}

void
ls_perfetto_describe_process (const LsPerfettoPacket *packet, const LsWireMessage *process)
{
  gint64 pid = ls_perfetto_get_id (process, PROCESS_PID);
  g_autoptr (GString) labels = g_string_new (NULL);

  name_process (packet, pid,
                ls_wire_find (process->all,
                              ls_wire_has (process, PROCESS_NAME) ? PROCESS_NAME : PROCESS_COMMAND)
                    .bytes);
  for (LsReader rest = process->all, label; ls_wire_next_bytes (&rest, PROCESS_LABEL, &label);)
    ls_wire_append_text (g_string_append (labels, labels->len > 0 ? ", " : ""), label);
  if (labels->len > 0 && pid != LS_UNKNOWN_ID)
    {
      LsGroup *group = ls_processes_get_group (packet->processes, pid);

      g_free (group->detail);
      group->detail = g_utf8_make_valid (labels->str, -1);
    }
}

void
ls_perfetto_add_process_tree (const LsPerfettoPacket *packet, const LsWireMessage *tree)
{
  LsWireMessage item;

  for (LsReader rest = tree->all, bytes; ls_wire_next_bytes (&rest, TREE_PROCESS, &bytes);)
    if (ls_perfetto_parse (packet, &item, bytes))
      {
        gint64 pid = ls_perfetto_get_id (&item, TREE_ID);

        name_process (packet, pid, ls_wire_find (bytes, TREE_PROCESS_COMMAND).bytes);
        /* The main thread is not listed. */
        ls_processes_get_thread (packet->processes, pid, pid);
      }
  for (LsReader rest = tree->all, bytes; ls_wire_next_bytes (&rest, TREE_THREAD, &bytes);)
    if (ls_perfetto_parse (packet, &item, bytes))
      {
        g_autofree char *name = ls_wire_dup_text (ls_wire_get_bytes (&item, TREE_THREAD_NAME));

        ls_processes_name_thread (packet->processes, ls_perfetto_get_id (&item, TREE_THREAD_PID),
                                  ls_perfetto_get_id (&item, TREE_ID), name);
      }
}

/* Chrome leaves names out of traces that must be anonymous, and gives a type instead. */
static void
name_by_chrome_type (const Track *track, const LsPerfettoPacket *packet,
                     const LsWireMessage *descriptor)
{
  static const char *const processes[] = { NULL,     "Browser",        "Renderer",   "Utility",
                                           "Zygote", "Sandbox helper", "GPU process" };
  static const char *const threads[] = { NULL,
                                         "Main",
                                         "IO",
                                         "Background worker",
                                         "Foreground worker",
                                         "Foreground blocking worker",
                                         "Background blocking worker",
                                         "Thread pool service",
                                         "Compositor",
                                         "Viz compositor",
                                         "Compositor worker",
                                         "Service worker",
                                         "Network service",
                                         "Child IO",
                                         "Browser IO",
                                         "Browser main",
                                         "Renderer main",
                                         "Utility main",
                                         "GPU main" };
  guint64 process =
      ls_wire_find (ls_wire_get_bytes (descriptor, TRACK_CHROME_PROCESS), CHROME_TYPE).value;
  guint64 thread =
      ls_wire_find (ls_wire_get_bytes (descriptor, TRACK_CHROME_THREAD), CHROME_TYPE).value;

  if (track->thread != NULL && ls_track_get_name (track->thread) == NULL)
    ls_track_set_name (track->thread, thread < G_N_ELEMENTS (threads) && thread > 0
                                          ? threads[thread]
                                          : track->name);
  else if (track->thread == NULL && track->has_pid
           && ls_processes_get_group (packet->processes, track->pid)->name == NULL)
    ls_processes_name_process (
        packet->processes, track->pid,
        process < G_N_ELEMENTS (processes) && process > 0 ? processes[process] : track->name);
}

static void
describe_counter (Track *track, const LsWireMessage *counter)
{
  static const char *const units[] = { NULL, "ns", NULL, "bytes" };
  guint64 unit = ls_wire_get (counter, COUNTER_UNIT);

  track->is_builtin = ls_wire_get (counter, COUNTER_BUILTIN) != 0;
  track->is_incremental = ls_wire_get (counter, COUNTER_IS_INCREMENTAL) != 0;
  track->multiplier = (gint64) ls_wire_get (counter, COUNTER_MULTIPLIER);
  /* The writer repeats the descriptor when it clears its state, and then counts from zero. */
  track->total = 0;
  g_free (track->unit);
  track->unit = ls_wire_has (counter, COUNTER_UNIT_NAME)
                    ? ls_wire_dup_text (ls_wire_get_bytes (counter, COUNTER_UNIT_NAME))
                    : g_strdup (unit < G_N_ELEMENTS (units) ? units[unit] : NULL);
}

void
ls_perfetto_tracks_describe (LsPerfettoTracks *self, const LsPerfettoPacket *packet,
                             const LsWireMessage *descriptor)
{
  static const guint name_fields[] = { TRACK_ATRACE_NAME, TRACK_STATIC_NAME, TRACK_NAME };
  Track *track =
      ls_id_index_ensure (&self->tracks, 0, ls_wire_get (descriptor, TRACK_UUID), sizeof *track);
  LsWireMessage part;

  if (ls_wire_has (descriptor, TRACK_PARENT))
    track->parent = ls_wire_get (descriptor, TRACK_PARENT);
  for (gsize i = 0; i < G_N_ELEMENTS (name_fields); i++)
    if (ls_wire_size (ls_wire_get_bytes (descriptor, name_fields[i])) > 0)
      {
        g_free (track->name);
        track->name = ls_wire_dup_text (ls_wire_get_bytes (descriptor, name_fields[i]));
      }
  if (ls_wire_has (descriptor, TRACK_THREAD)
      && ls_perfetto_parse (packet, &part, ls_wire_get_bytes (descriptor, TRACK_THREAD)))
    {
      track->thread = describe_thread (self, packet, &part);
      track->pid = ls_perfetto_get_id (&part, THREAD_PID);
      track->has_pid = TRUE;
    }
  else if (ls_wire_has (descriptor, TRACK_PROCESS)
           && ls_perfetto_parse (packet, &part, ls_wire_get_bytes (descriptor, TRACK_PROCESS)))
    {
      ls_perfetto_describe_process (packet, &part);
      track->pid = ls_perfetto_get_id (&part, PROCESS_PID);
      track->has_pid = TRUE;
    }
  else if (ls_wire_has (descriptor, TRACK_COUNTER)
           && ls_perfetto_parse (packet, &part, ls_wire_get_bytes (descriptor, TRACK_COUNTER)))
    describe_counter (track, &part);
  name_by_chrome_type (track, packet, descriptor);
}

static gint64
get_writer_pid (const LsPerfettoTracks *self, const LsPerfettoPacket *packet)
{
  const Track *own = ls_id_index_find (&self->tracks, 0, packet->sequence->default_track);

  if (own != NULL && own->has_pid)
    return own->pid;
  return packet->sequence->has_thread ? packet->sequence->pid : packet->writer_pid;
}

static void
prepend_name (GString *path, const char *name)
{
  if (name != NULL)
    g_string_prepend (g_string_prepend (path, path->len > 0 ? " / " : ""), name);
}

LsPerfettoPlace
ls_perfetto_tracks_locate (LsPerfettoTracks *self, const LsPerfettoPacket *packet, guint64 uuid)
{
  const LsPerfettoSequence *sequence = packet->sequence;
  const Track *track = uuid != 0 ? ls_id_index_find (&self->tracks, 0, uuid) : NULL;

  if (uuid == 0 && sequence->has_thread)
    return (LsPerfettoPlace){ sequence->pid, ls_perfetto_tracks_get_thread (
                                                 self, packet, sequence->pid, sequence->tid) };
  if (track != NULL && track->has_pid)
    return (LsPerfettoPlace){ track->pid, track->thread };
  g_string_truncate (self->name, 0);
  for (guint i = 0; track != NULL && !track->has_pid && i < MAX_ANCESTORS; i++)
    {
      prepend_name (self->name, track->name);
      track = track->parent != 0 ? ls_id_index_find (&self->tracks, 0, track->parent) : NULL;
    }
  /* A track with neither a name nor a process means most beside the others of its writer. */
  if (self->name->len == 0)
    return (LsPerfettoPlace){ track && track->has_pid ? track->pid
                                                      : get_writer_pid (self, packet) };
  if (track != NULL && track->thread != NULL)
    prepend_name (self->name, ls_track_get_name (track->thread));
  return (LsPerfettoPlace){ track && track->has_pid ? track->pid : LS_UNKNOWN_ID, NULL,
                            self->name->str };
}

void
ls_perfetto_tracks_add_value (LsPerfettoTracks *self, const LsPerfettoPacket *packet, guint64 uuid,
                              gint64 time_ns, double value)
{
  Track *track = ls_id_index_ensure (&self->tracks, 0, uuid, sizeof *track);

  /* A thread's CPU time and instruction count only ever rise, which makes no useful lane. */
  if (track->is_builtin)
    return;
  if (track->counter == NULL)
    {
      LsPerfettoPlace place = ls_perfetto_tracks_locate (self, packet, uuid);
      g_autoptr (GString) name = g_string_new (place.name ? place.name : "Counter");

      if (track->unit != NULL)
        g_string_append_printf (name, " (%s)", track->unit);
      track->counter =
          ls_builder_add_track (packet->builder, LS_LANE_COUNTER,
                                ls_processes_get_group (packet->processes, place.pid), NULL);
      ls_track_set_name (track->counter, name->str);
    }
  value *= track->multiplier != 0 ? (double) track->multiplier : 1;
  track->total = track->is_incremental ? track->total + value : value;
  ls_builder_add_value (packet->builder, track->counter,
                        &(LsOccurrence){ time_ns, .offset = packet->offset }, track->total);
}
