#include "model/import/perf-script/records.h"

#include <string.h>

#define IDLE_TID 0

struct _LsPerfRecords
{
  LsBuilder *builder;
  LsProcesses *processes;
  const LsLines *lines;
  GHashTable *running; /* from a core's track to its thread's, or to NULL while it idles */
  GHashTable *exited;  /* tracks of threads */
  gboolean has_switches;
  gboolean is_system_wide;
  GString *name; /* scratch space */
};

LsPerfRecords *
ls_perf_records_new (LsBuilder *builder, LsProcesses *processes, const LsLines *lines)
{
  LsPerfRecords *self = g_new (LsPerfRecords, 1);

  *self = (LsPerfRecords){ builder,
                           processes,
                           lines,
                           g_hash_table_new (NULL, NULL),
                           g_hash_table_new (NULL, NULL),
                           .name = g_string_new (NULL) };
  return self;
}

void
ls_perf_records_free (LsPerfRecords *self)
{
  g_hash_table_unref (self->running);
  g_hash_table_unref (self->exited);
  g_string_free (self->name, TRUE);
  g_free (self);
}

LsTrack *
ls_perf_records_get_thread (LsPerfRecords *self, const LsPerfHeading *heading)
{
  const char *name = ls_perf_text_copy (heading->thread_name, self->name);
  /* perf calls a thread ":1234" while it knows no name. */
  gboolean has_name =
      *name != '\0' && !(name[0] == ':' && strspn (name, ":-0123456789") == self->name->len);

  if (heading->tid == LS_UNKNOWN_ID)
    return ls_processes_get_named (self->processes,
                                   ls_processes_get_group (self->processes, heading->pid),
                                   LS_LANE_THREAD, has_name ? name : "Unknown thread");
  if (has_name)
    ls_processes_name_thread (self->processes, heading->pid, heading->tid, name);
  return ls_processes_get_thread (self->processes, heading->pid, heading->tid);
}

/* Moves past @word and the spaces before it, if it comes next. */
static gboolean
take (const char **at, const char *word)
{
  const char *start = *at + strspn (*at, " ");

  if (!g_str_has_prefix (start, word))
    return FALSE;
  *at = start + strlen (word);
  return TRUE;
}

static gboolean
take_ids (const char **at, const char *separator, gint64 *pid, gint64 *tid)
{
  return ls_perf_take_id (at, pid) && take (at, separator) && ls_perf_take_id (at, tid);
}

/* A system-wide recording tells of each switch twice, once for either thread. */
static void
run_on_core (LsPerfRecords *self, const LsPerfHeading *heading, LsTrack *thread)
{
  LsTrack *core;
  gpointer running;

  if (heading->cpu == LS_UNKNOWN_ID)
    return;
  core = ls_processes_get_core (self->processes, (guint) heading->cpu);
  if (g_hash_table_lookup_extended (self->running, core, NULL, &running) && running == thread)
    return;
  g_hash_table_insert (self->running, core, thread);
  ls_builder_add_switch (self->builder, core, heading->time_ns, thread);
}

/* "IN", "OUT" or "OUT preempt", and system-wide also "next pid/tid: 1/2" or "prev ...". */
static gboolean
read_switch (LsPerfRecords *self, const LsPerfHeading *heading, const char *at)
{
  gboolean is_in = take (&at, "IN");
  LsThreadState state = LS_THREAD_RUNNING;
  LsTrack *thread = NULL;
  LsTrack *next = NULL;
  gint64 pid;
  gint64 tid;

  if (!is_in && !take (&at, "OUT"))
    return FALSE;
  if (!is_in)
    state = take (&at, "preempt") ? LS_THREAD_RUNNABLE : LS_THREAD_BLOCKED;
  if (heading->anchor != LS_PERF_ANCHOR_TIME)
    {
      ls_lines_complain (self->lines, LS_PROBLEM_UNREAD_PART, "a switch without a time");
      return TRUE;
    }
  self->has_switches = TRUE;
  if (heading->tid > IDLE_TID)
    {
      thread = ls_perf_records_get_thread (self, heading);
      if (g_hash_table_contains (self->exited, thread))
        state = LS_THREAD_GONE;
      ls_builder_set_thread_state (self->builder, thread, heading->time_ns, state, NULL);
    }
  if (take (&at, "next pid/tid:") && take_ids (&at, "/", &pid, &tid) && tid > IDLE_TID)
    next = ls_processes_get_thread (self->processes, pid, tid);
  else if (take (&at, "prev pid/tid:") && take_ids (&at, "/", &pid, &tid) && tid > IDLE_TID)
    ls_processes_get_thread (self->processes, pid, tid);
  run_on_core (self, heading, is_in ? thread : next);
  return TRUE;
}

/* ": NAME:PID/TID", after " exec" for a new program. */
static gboolean
read_name (LsPerfRecords *self, const char *at)
{
  const char *colon = strrchr (at, ':');
  const char *ids = colon ? colon + 1 : "";
  gint64 pid;
  gint64 tid;

  take (&at, "exec");
  if (!take (&at, ": ") || colon < at || !take_ids (&ids, "/", &pid, &tid))
    return FALSE;
  ls_perf_text_copy ((LsPerfText){ at, (gsize) (colon - at) }, self->name);
  if (tid != LS_UNKNOWN_ID)
    ls_processes_name_thread (self->processes, pid, tid, self->name->str);
  return TRUE;
}

/* "(PID:TID):(PARENT PID:PARENT TID)". It places the thread in its process. */
static gboolean
read_task (LsPerfRecords *self, const LsPerfHeading *heading, const char *at, gboolean has_exited)
{
  LsTrack *thread;
  gint64 pid;
  gint64 tid;

  if (!take (&at, "(") || !take_ids (&at, ":", &pid, &tid))
    return FALSE;
  if (tid <= IDLE_TID)
    return TRUE;
  thread = ls_processes_get_thread (self->processes, pid, tid);
  if (!has_exited)
    g_hash_table_remove (self->exited, thread);
  else if (self->has_switches)
    {
      g_hash_table_add (self->exited, thread);
      ls_builder_set_thread_state (self->builder, thread, heading->time_ns, LS_THREAD_GONE, NULL);
      /* Only a system-wide recording sees the thread's last switch. */
      if (!self->is_system_wide)
        run_on_core (self, heading, NULL);
    }
  return TRUE;
}

/* " lost COUNT". */
static gboolean
read_loss (LsPerfRecords *self, const char *at)
{
  const char *words = strstr (at, "lost ");
  guint64 count = words ? g_ascii_strtoull (words + strlen ("lost "), NULL, 10) : 1;

  ls_builder_add_problem (self->builder,
                          &(LsProblem){ LS_PROBLEM_LOST_EVENTS, CLAMP (count, 1, G_MAXUINT32),
                                        self->lines->offset, self->lines->number });
  return TRUE;
}

gboolean
ls_perf_records_add (LsPerfRecords *self, const LsPerfHeading *heading)
{
  const char *at = heading->record;

  self->is_system_wide |= g_str_has_prefix (at, "SWITCH_CPU_WIDE");
  if (take (&at, "SWITCH_CPU_WIDE") || take (&at, "SWITCH"))
    return read_switch (self, heading, at);
  if (take (&at, "COMM"))
    return read_name (self, at);
  if (take (&at, "FORK"))
    return read_task (self, heading, at, FALSE);
  if (take (&at, "EXIT"))
    return read_task (self, heading, at, TRUE);
  if (take (&at, "LOST"))
    return read_loss (self, at);
  /* perf has already used these to order the samples and to name their frames. */
  if (!take (&at, "MMAP") && !take (&at, "KSYMBOL") && !take (&at, "FINISHED_"))
    ls_lines_complain (self->lines, LS_PROBLEM_UNKNOWN_EVENT, heading->record);
  return TRUE;
}
