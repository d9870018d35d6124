#include "model/import/processes.h"

#include <string.h>

#include "model/base/id-index.h"

typedef struct
{
  LsIdKey key;
  LsGroup *group;
  gboolean has_own_name;
} Process;

typedef struct
{
  LsIdKey key;
  LsTrack *track;
  gint64 pid;
} Thread;

typedef struct
{
  LsIdKey key;
  LsTrack *track;
} Core;

/* Records numbered by their key, in order of first appearance. */
typedef struct
{
  LsInterner *keys;
  GArray *records;
} Table;

struct _LsProcesses
{
  LsBuilder *builder;
  LsIdIndex processes;
  LsIdIndex threads;
  LsIdIndex cores;
  Table named_tracks;
  GString *key; /* scratch space */
  const LsGroup *cpu_group;
};

static Table
make_table (guint record_size)
{
  return (Table){ ls_interner_new (), g_array_new (FALSE, TRUE, record_size) };
}

static void
clear_table (Table *table)
{
  ls_interner_free (table->keys);
  g_array_unref (table->records);
}

/* A new record is all zeros. The pointer holds until the next look-up in that table. */
static gpointer
look_up (Table *table, gconstpointer key, gsize key_size)
{
  guint32 index = ls_interner_add (table->keys, key, key_size);

  if (index == table->records->len)
    g_array_set_size (table->records, index + 1);
  return table->records->data + (gsize) index * g_array_get_element_size (table->records);
}

LsProcesses *
ls_processes_new (LsBuilder *builder)
{
  LsProcesses *self = g_new (LsProcesses, 1);

  *self = (LsProcesses){ builder,
                         ls_id_index_make (g_free),
                         ls_id_index_make (g_free),
                         ls_id_index_make (g_free),
                         make_table (sizeof (LsTrack *)),
                         g_string_new (NULL) };
  return self;
}

void
ls_processes_free (LsProcesses *self)
{
  ls_id_index_clear (&self->processes);
  ls_id_index_clear (&self->threads);
  ls_id_index_clear (&self->cores);
  clear_table (&self->named_tracks);
  g_string_free (self->key, TRUE);
  g_free (self);
}

static const char *
format_id (LsProcesses *self, gint64 id)
{
  g_string_printf (self->key, "%" G_GINT64_FORMAT, id);
  return self->key->str;
}

static Process *
get_process (LsProcesses *self, gint64 pid)
{
  Process *process = ls_id_index_ensure (&self->processes, 0, (guint64) pid, sizeof *process);

  if (process->group == NULL && pid == LS_UNKNOWN_ID)
    process->group = ls_builder_add_group (self->builder, LS_GROUP_SYSTEM, NULL);
  else if (process->group == NULL)
    process->group = ls_builder_add_group (self->builder, LS_GROUP_PROCESS, format_id (self, pid));
  return process;
}

LsGroup *
ls_processes_get_group (LsProcesses *self, gint64 pid)
{
  return get_process (self, pid)->group;
}

static void
set_group_name (LsGroup *group, const char *name)
{
  if (name == NULL || g_strcmp0 (group->name, name) == 0)
    return;
  g_free (group->name);
  group->name = g_utf8_make_valid (name, -1);
}

static void
lend_name (LsProcesses *self, const Thread *thread, gint64 tid)
{
  Process *process = thread->pid == tid ? get_process (self, tid) : NULL;

  if (process != NULL && !process->has_own_name)
    set_group_name (process->group, ls_track_get_name (thread->track));
}

static Thread *
get_thread (LsProcesses *self, gint64 pid, gint64 tid)
{
  Thread *thread = ls_id_index_ensure (&self->threads, 0, (guint64) tid, sizeof *thread);

  if (thread->track == NULL)
    {
      const LsGroup *group = ls_processes_get_group (self, pid);

      *thread = (Thread){
        thread->key,
        ls_builder_add_track (self->builder, LS_LANE_THREAD, group, format_id (self, tid)), pid
      };
    }
  else if (pid != LS_UNKNOWN_ID && pid != thread->pid)
    {
      thread->pid = pid;
      ls_track_set_group (thread->track, ls_processes_get_group (self, pid));
      lend_name (self, thread, tid);
    }
  return thread;
}

LsTrack *
ls_processes_get_thread (LsProcesses *self, gint64 pid, gint64 tid)
{
  return get_thread (self, pid, tid)->track;
}

LsTrack *
ls_processes_get_named (LsProcesses *self, const LsGroup *group, LsLaneKind kind, const char *name)
{
  const guint32 place[] = { group->index, kind };
  LsTrack **track;

  g_string_append_len (g_string_truncate (self->key, 0), (const char *) place, sizeof place);
  g_string_append (self->key, name ? name : "");
  track = look_up (&self->named_tracks, self->key->str, self->key->len);
  if (*track == NULL)
    {
      *track = ls_builder_add_track (self->builder, kind, group, NULL);
      ls_track_set_name (*track, name);
    }
  return *track;
}

LsTrack *
ls_processes_get_core (LsProcesses *self, guint number)
{
  Core *core = ls_id_index_ensure (&self->cores, 0, number, sizeof *core);
  LsTrack **track = &core->track;

  if (self->cpu_group == NULL)
    self->cpu_group = ls_builder_add_group (self->builder, LS_GROUP_CPU, NULL);
  if (*track == NULL)
    *track = ls_builder_add_track (self->builder, LS_LANE_CORE, self->cpu_group,
                                   format_id (self, number));
  return *track;
}

void
ls_processes_name_process (LsProcesses *self, gint64 pid, const char *name)
{
  if (name == NULL || *name == '\0' || pid == LS_UNKNOWN_ID)
    return;
  get_process (self, pid)->has_own_name = TRUE;
  set_group_name (get_process (self, pid)->group, name);
}

LsTrack *
ls_processes_name_thread (LsProcesses *self, gint64 pid, gint64 tid, const char *name)
{
  const Thread *thread = get_thread (self, pid, tid);

  if (name == NULL || *name == '\0' || g_strcmp0 (ls_track_get_name (thread->track), name) == 0)
    return thread->track;
  ls_track_set_name (thread->track, name);
  lend_name (self, thread, tid);
  return thread->track;
}
