#include "model/import/etl/system.h"

#include <string.h>

/* Far more than a process has; it bounds the cost of inserting one. */
#define MAX_MODULES 16384
#define NAME_BLOCK_BYTES 4096

typedef struct
{
  LsIdKey key;
  LsEtlProcess *process;
} Owner;

struct _LsEtlSystem
{
  LsBuilder *builder;
  LsProcesses *shared; /* for the system's group and its cores */
  GPtrArray *processes;
  GHashTable *owners;
  GHashTable *threads;
  GStringChunk *module_names;
};

static void
free_process (gpointer process)
{
  g_array_unref (((LsEtlProcess *) process)->modules);
  g_free (process);
}

LsEtlSystem *
ls_etl_system_new (LsBuilder *builder)
{
  LsEtlSystem *self = g_new (LsEtlSystem, 1);

  *self = (LsEtlSystem){ builder,
                         ls_processes_new (builder),
                         g_ptr_array_new_with_free_func (free_process),
                         ls_id_table_new (g_free),
                         ls_id_table_new (g_free),
                         g_string_chunk_new (NAME_BLOCK_BYTES) };
  return self;
}

void
ls_etl_system_free (LsEtlSystem *self)
{
  ls_processes_free (self->shared);
  g_ptr_array_unref (self->processes);
  g_hash_table_unref (self->owners);
  g_hash_table_unref (self->threads);
  g_string_chunk_free (self->module_names);
  g_free (self);
}

LsEtlProcess *
ls_etl_system_get_process (LsEtlSystem *self, guint32 pid)
{
  Owner *owner = ls_id_table_ensure (self->owners, 0, pid, sizeof (Owner));

  if (owner->process == NULL)
    {
      g_autofree char *id = g_strdup_printf ("%u", pid);

      owner->process = g_new (LsEtlProcess, 1);
      *owner->process =
          (LsEtlProcess){ pid, ls_builder_add_group (self->builder, LS_GROUP_PROCESS, id),
                          g_array_new (FALSE, FALSE, sizeof (LsEtlModule)) };
      if (pid == LS_ETL_IDLE_ID || pid == LS_ETL_SYSTEM_PID)
        owner->process->group->name = g_strdup (pid == LS_ETL_IDLE_ID ? "Idle" : "System");
      g_ptr_array_add (self->processes, owner->process);
    }
  return owner->process;
}

static void
place_thread (LsEtlSystem *self, LsEtlThread *thread, LsEtlProcess *process)
{
  const LsGroup *group =
      process ? process->group : ls_processes_get_group (self->shared, LS_UNKNOWN_ID);
  g_autofree char *id = g_strdup_printf ("%" G_GUINT64_FORMAT, thread->key.id);

  if (thread->track != NULL && thread->process == NULL)
    ls_track_set_group (thread->track, group);
  else
    thread->track = ls_builder_add_track (self->builder, LS_LANE_THREAD, group, id);
  thread->process = process;
}

LsEtlThread *
ls_etl_system_get_thread (LsEtlSystem *self, guint32 pid, guint32 tid)
{
  LsEtlThread *thread = ls_id_table_ensure (self->threads, 0, tid, sizeof (LsEtlThread));

  if (tid == LS_ETL_IDLE_ID)
    pid = LS_ETL_IDLE_ID;
  if (thread->process == NULL && pid != LS_ETL_NO_ID)
    place_thread (self, thread, ls_etl_system_get_process (self, pid));
  else if (thread->track == NULL)
    place_thread (self, thread, NULL);
  return thread;
}

LsTrack *
ls_etl_system_get_core (LsEtlSystem *self, guint number)
{
  return ls_processes_get_core (self->shared, number);
}

static void
name_process (LsEtlSystem *self, const LsEtlEvent *event, guint32 pid, const char *name)
{
  LsGroup *group;

  if (event->fields.is_short || *name == '\0')
    return;
  group = ls_etl_system_get_process (self, pid)->group;
  if (event->role == LS_ETL_HAPPENS && group->name != NULL
      && g_ascii_strcasecmp (group->name, name) != 0)
    {
      g_hash_table_remove (self->owners, &(LsIdKey){ 0, pid });
      group = ls_etl_system_get_process (self, pid)->group;
    }
  g_free (group->name);
  group->name = g_strdup (name);
}

static void
add_process (LsEtlSystem *self, LsEtlEvent *event)
{
  LsEtlFields *fields = &event->fields;
  g_autofree char *name = NULL;
  guint32 pid;

  ls_etl_take_pointer (fields);
  pid = ls_etl_take_32 (fields);
  ls_etl_skip (fields, 12); /* parent, session, exit status */
  ls_etl_skip (fields, event->version >= 3 ? fields->pointer_bytes : 0); /* page directory */
  ls_etl_skip (fields, event->version >= 4 ? 4 : 0);                     /* flags */
  /* The user is a zero, or two pointers and a SID. */
  if (ls_etl_take_32 (fields) != 0 && ls_etl_skip (fields, 2 * fields->pointer_bytes - 4))
    ls_etl_skip_sid (fields);
  name = g_utf8_make_valid ((const char *) fields->next,
                            (gssize) strnlen ((const char *) fields->next, fields->n_left));
  name_process (self, event, pid, name);
}

static void
add_user_process (LsEtlSystem *self, LsEtlEvent *event)
{
  /* By version, between the id and the name or, from version 3 on, a SID before it. */
  static const guint8 unused_bytes[] = { 16, 20, 20, 44 };
  guint32 pid = ls_etl_take_32 (&event->fields);
  g_autofree char *name = NULL;

  ls_etl_skip (&event->fields, unused_bytes[MIN (event->version, 3)]);
  if (event->version >= 3)
    ls_etl_skip_sid (&event->fields);
  name = ls_etl_take_file_name (&event->fields);
  name_process (self, event, pid, name);
}

static void
add_thread (LsEtlSystem *self, LsEtlEvent *event)
{
  LsEtlFields *fields = &event->fields;
  guint32 pid = ls_etl_take_32 (fields);
  guint32 tid = ls_etl_take_32 (fields);
  g_autofree char *name = NULL;
  LsEtlThread *thread;
  LsEtlProcess *process;

  if (fields->is_short)
    return;
  process = ls_etl_system_get_process (self, pid);
  thread = ls_etl_system_get_thread (self, pid, tid);
  if (thread->process != process || (thread->has_exited && event->kind == LS_ETL_THREAD))
    {
      place_thread (self, thread, process);
      thread->has_exited = FALSE;
    }
  thread->is_new |= event->kind == LS_ETL_THREAD && event->role == LS_ETL_HAPPENS;
  /* Stacks, addresses and priorities, after which Windows 10 adds the name. */
  if (event->kind != LS_ETL_THREAD_NAME)
    ls_etl_skip (fields, MIN (fields->n_left, 7 * fields->pointer_bytes + 8));
  name = ls_etl_take_text (fields);
  if (*name != '\0')
    ls_track_set_name (thread->track, name);
}

/* The index of the first module that ends after @address. */
static guint
search_modules (const GArray *modules, guint64 address)
{
  guint low = 0, high = modules->len;

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (modules, LsEtlModule, middle).end <= address)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

/* A module stays until another takes its place, since a stack may be logged after an unload. */
static void
add_module (LsEtlSystem *self, LsEtlEvent *event)
{
  LsEtlFields *fields = &event->fields;
  guint64 start = ls_etl_take_pointer (fields);
  LsEtlModule module = { start, start + ls_etl_take_pointer (fields), NULL };
  guint32 pid = ls_etl_take_32 (fields);
  g_autofree char *name = NULL;
  GArray *modules;
  guint first, last;

  if (!ls_etl_skip (fields, 28 + fields->pointer_bytes) || module.end <= start)
    return;
  name = ls_etl_take_file_name (fields);
  module.name = g_string_chunk_insert_const (self->module_names, name);
  modules = ls_etl_system_get_process (self, pid)->modules;
  first = last = search_modules (modules, start);
  while (last < modules->len && g_array_index (modules, LsEtlModule, last).start < module.end)
    last++;
  if (last > first)
    g_array_remove_range (modules, first, last - first);
  if (modules->len < MAX_MODULES)
    g_array_insert_val (modules, first, module);
  else
    ls_etl_report (self->builder, LS_PROBLEM_UNREAD_PART, event->offset);
}

static const LsEtlModule *
find_module (const LsEtlProcess *process, guint64 address)
{
  guint index = search_modules (process->modules, address);
  const LsEtlModule *module =
      index < process->modules->len ? &g_array_index (process->modules, LsEtlModule, index) : NULL;

  return module != NULL && module->start <= address ? module : NULL;
}

const LsEtlModule *
ls_etl_system_find_module (LsEtlSystem *self, const LsEtlProcess *process, guint64 address)
{
  const LsEtlModule *module = process ? find_module (process, address) : NULL;

  /* The kernel and its drivers are listed under the idle process. */
  return module ? module : find_module (ls_etl_system_get_process (self, LS_ETL_IDLE_ID), address);
}

void
ls_etl_system_add (LsEtlSystem *self, LsEtlEvent *event)
{
  if (event->kind == LS_ETL_PROCESS)
    add_process (self, event);
  else if (event->kind == LS_ETL_USER_PROCESS)
    add_user_process (self, event);
  else if (event->kind == LS_ETL_MODULE)
    add_module (self, event);
  else
    add_thread (self, event);
}
