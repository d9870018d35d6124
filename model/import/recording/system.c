/* The records about the recording as a whole, its processes and their code, and counters. */
#include "model/base/varint.h"
#include "model/import/recording/replay.h"

static gpointer
system_new (LsReplay *replay)
{
  return replay;
}

static void
add_property (LsReplay *self, const LsEntry *entry)
{
  g_autofree char *key = ls_entry_dup_text (entry, 0);
  g_autofree char *value = ls_entry_dup_text (entry, 1);

  if (entry->kind == LS_ENTRY_NOTICE)
    ls_builder_add_property (self->builder, LS_NOTICE_PROPERTY, key);
  else
    ls_builder_add_property (self->builder, key, value);
}

static void
add_clocks (LsReplay *self, const LsEntry *entry)
{
  for (LsClock clock = 0; clock < LS_N_CLOCKS && clock < entry->n_numbers; clock++)
    if (ls_entry_get_number (entry, clock) <= LS_TIME_MAX)
      ls_builder_add_clock_reading (self->builder, clock, entry->time_ns,
                                    (gint64) ls_entry_get_number (entry, clock));
}

static void
add_name (LsReplay *self, const LsEntry *entry)
{
  g_autofree char *name = ls_entry_dup_text (entry, 0);

  ls_processes_name_thread (self->processes, entry->pid, entry->tid, name);
}

static void
add_fork (LsReplay *self, const LsEntry *entry)
{
  gint32 parent_pid = (gint32) (ls_entry_get_number (entry, 0) & G_MAXINT32);
  gint32 parent_tid = (gint32) (ls_entry_get_number (entry, 1) & G_MAXINT32);
  g_autofree char *name = g_strdup (
      ls_track_get_name (ls_processes_get_thread (self->processes, parent_pid, parent_tid)));

  if (entry->pid != parent_pid)
    ls_symbols_fork (self->symbols, parent_pid, entry->pid);
  ls_processes_name_thread (self->processes, entry->pid, entry->tid, name);
}

static void
add_mapping (LsReplay *self, const LsEntry *entry)
{
  /* A path is any bytes. */
  g_autofree char *path = g_strndup (ls_entry_get_bytes (entry), entry->n_bytes);
  LsMapping mapping = { ls_entry_get_number (entry, 0), ls_entry_get_number (entry, 1),
                        ls_entry_get_number (entry, 2), path };

  mapping.inode.number = ls_entry_get_number (entry, 3);
  mapping.inode.generation = (guint32) ls_entry_get_number (entry, 4);
  ls_symbols_map (self->symbols, entry->pid, &mapping);
}

static void
add_counter (LsReplay *self, const LsEntry *entry)
{
  g_autofree char *name = ls_entry_dup_text (entry, 0);
  const LsGroup *group =
      ls_processes_get_group (self->processes, entry->pid > 0 ? entry->pid : LS_UNKNOWN_ID);
  LsOccurrence point = { MAX (entry->time_ns, self->start_ns), .offset = self->offset };
  LsTrack *counter = ls_processes_get_named (self->processes, group, LS_LANE_COUNTER, name);

  if (entry->n_numbers == 0)
    ls_builder_add_gap (self->builder, counter, point.time_ns);
  else
    ls_builder_add_value (self->builder, counter, &point,
                          ls_double_of_bits (ls_entry_get_number (entry, 0)));
}

static gboolean
system_add (gpointer data, const LsEntry *entry)
{
  LsReplay *self = data;

  switch (entry->kind)
    {
    case LS_ENTRY_PROPERTY:
    case LS_ENTRY_NOTICE:
      add_property (self, entry);
      break;
    case LS_ENTRY_CLOCKS:
      add_clocks (self, entry);
      break;
    case LS_ENTRY_THREAD_NAME:
      add_name (self, entry);
      break;
    case LS_ENTRY_FORK:
      add_fork (self, entry);
      break;
    case LS_ENTRY_EXEC:
      ls_symbols_unmap_all (self->symbols, entry->pid);
      break;
    case LS_ENTRY_MAPPING:
      add_mapping (self, entry);
      break;
    case LS_ENTRY_START:
      self->start_ns = entry->time_ns;
      break;
    case LS_ENTRY_LOSS:
      ls_builder_add_problem (self->builder,
                              &(LsProblem){ LS_PROBLEM_LOST_EVENTS,
                                            CLAMP (ls_entry_get_number (entry, 0), 1, G_MAXUINT32),
                                            LS_NO_OFFSET });
      break;
    case LS_ENTRY_COUNTER:
      add_counter (self, entry);
      break;
    default:
      break;
    }
  return TRUE;
}

static void
system_finish (gpointer data)
{
}

const LsReplayPart ls_replay_system = { system_new, system_add, system_finish };
