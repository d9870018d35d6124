#include "app/record/cpu/perf-source.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "app/record/cpu/samplers.h"
#include "app/record/cpu/task-files.h"
#include "app/record/proc-files.h"

/* Of looking for threads that have started while the others were attached to. */
#define MAX_ROUNDS 4

typedef struct
{
  struct perf_event_header header;
  gint32 pid;
  gint32 tid;
  char name[];
} NameRecord;

typedef struct
{
  struct perf_event_header header;
  gint32 pid;
  gint32 parent_pid;
  gint32 tid;
  gint32 parent_tid;
} TaskRecord;

typedef struct
{
  struct perf_event_header header;
  gint32 pid;
  gint32 tid;
  guint64 start;
  guint64 size;
  guint64 offset;
  guint64 device;
  guint64 inode;
  guint64 generation;
  guint32 protection;
  guint32 flags;
  char path[];
} MappingRecord;

typedef struct
{
  struct perf_event_header header;
  guint64 id;
  guint64 count;
} LossRecord;

struct _LsPerfSource
{
  LsSession *session;
  LsThreadTable *table;
  LsMappings *mappings;
  LsPerfRings *rings;
  LsSamplers *samplers; /* NULL if no samples are wanted */
  guint n_attached;
  int failure; /* the errno of a thread that could not be attached to */
  gboolean has_lost_tasks;
};

/* All other threads end, and the one that called exec takes over the process's id. */
static void
add_exec (LsPerfSource *self, const LsPerfTrailer *at)
{
  g_autoptr (GList) threads = g_hash_table_get_values (self->table->threads);

  for (const GList *link = threads; link != NULL; link = link->next)
    {
      const LsWatchedThread *thread = link->data;

      if (thread->pid == at->pid && thread->tid != at->tid)
        ls_thread_table_set_state (self->table, thread->pid, thread->tid, at->time_ns,
                                   LS_THREAD_GONE);
    }
  ls_journal_write (self->session->journal,
                    (LsEntry){ 0, LS_ENTRY_EXEC, 0, at->pid, at->tid, at->time_ns }, NULL, NULL);
  ls_thread_table_set_state (self->table, at->pid, at->tid, at->time_ns, LS_THREAD_RUNNING);
}

static void
add_name (LsPerfSource *self, const NameRecord *record, const LsPerfTrailer *at)
{
  if (record->header.misc & PERF_RECORD_MISC_COMM_EXEC)
    add_exec (self, at);
  ls_thread_table_set_name (self->table, record->pid, record->tid, at->time_ns, record->name);
}

static void
add_fork_or_exit (LsPerfSource *self, const TaskRecord *record, gint64 time_ns)
{
  gboolean is_fork = record->header.type == PERF_RECORD_FORK;
  const guint64 parent[] = { (guint64) record->parent_pid, (guint64) record->parent_tid };

  if (is_fork)
    ls_journal_write (
        self->session->journal,
        (LsEntry){ 0, LS_ENTRY_FORK, G_N_ELEMENTS (parent), record->pid, record->tid, time_ns },
        parent, NULL);
  ls_thread_table_set_state (self->table, record->pid, record->tid, time_ns,
                             is_fork ? LS_THREAD_RUNNABLE : LS_THREAD_GONE);
}

static void
add_switch (LsPerfSource *self, guint flags, const LsPerfTrailer *at)
{
  LsThreadState state = flags & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? LS_THREAD_RUNNABLE
                        : flags & PERF_RECORD_MISC_SWITCH_OUT       ? LS_THREAD_BLOCKED
                                                                    : LS_THREAD_RUNNING;

  if (at->tid > 0)
    ls_thread_table_set_state (self->table, at->pid, at->tid, at->time_ns, state);
}

static void
add_mapping (LsPerfSource *self, const MappingRecord *record, gint64 time_ns)
{
  ls_mappings_add (self->mappings, record->pid, time_ns,
                   &(LsMapping){ record->start, record->size, record->offset, record->path,
                                 .inode = { record->inode, (guint32) record->generation } });
}

static void
add_record (const struct perf_event_header *record, LsPerfRingKind ring, gpointer data)
{
  const LsPerfTrailer *at = (const LsPerfTrailer *) ((const guint8 *) record + record->size) - 1;
  LsPerfSource *self = data;

  switch (record->type)
    {
    case PERF_RECORD_SAMPLE:
      ls_samplers_write (self->samplers, record);
      break;
    case PERF_RECORD_SWITCH:
      add_switch (self, record->misc, at);
      break;
    case PERF_RECORD_MMAP2:
      add_mapping (self, (const MappingRecord *) record, at->time_ns);
      break;
    case PERF_RECORD_COMM:
      add_name (self, (const NameRecord *) record, at);
      break;
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT:
      add_fork_or_exit (self, (const TaskRecord *) record, at->time_ns);
      break;
    case PERF_RECORD_LOST:
      self->has_lost_tasks |= ring == LS_PERF_RING_TASKS;
      ls_journal_write (self->session->journal,
                        (LsEntry){ 0, LS_ENTRY_LOSS, 1, .time_ns = at->time_ns },
                        &((const LossRecord *) record)->count, NULL);
      break;
    default:
      break;
    }
}

/* After the thread's events are open, so that they tell of any change from here on. */
static void
describe_thread (LsPerfSource *self, int pid, int tid, gint64 time_ns)
{
  LsTaskStat stat = ls_task_read_stat (pid, tid);
  const LsWatchedThread *known = ls_thread_table_find (self->table, tid);

  ls_thread_table_set_name (self->table, pid, tid, time_ns, stat.name);
  if (stat.state != (known ? known->state : LS_THREAD_GONE))
    ls_thread_table_set_state (self->table, pid, tid, time_ns, stat.state);
}

/* What was lost may have been a mapping or an exit, whose lack would spoil all the rest. */
static void
make_up_for_loss (LsPerfSource *self, gint64 time_ns)
{
  g_autoptr (GList) threads = g_hash_table_get_values (self->table->threads);
  const GArray *family = self->session->family;

  self->has_lost_tasks = FALSE;
  for (guint i = 0; i < family->len; i++)
    ls_mappings_scan (self->mappings, g_array_index (family, int, i), time_ns);
  for (const GList *link = threads; link != NULL; link = link->next)
    describe_thread (self, ((LsWatchedThread *) link->data)->pid,
                     ((LsWatchedThread *) link->data)->tid, time_ns);
}

void
ls_perf_source_drain (LsPerfSource *self)
{
  gint64 now_ns = ls_now ();

  ls_perf_rings_drain (self->rings, now_ns, add_record, self);
  if (self->has_lost_tasks)
    make_up_for_loss (self, now_ns);
}

static gboolean
open_task_events (LsPerfSource *self, struct perf_event_attr attributes, int tid)
{
  attributes.type = PERF_TYPE_SOFTWARE;
  attributes.config = PERF_COUNT_SW_DUMMY;
  attributes.exclude_kernel = attributes.task = TRUE;
  attributes.mmap = attributes.mmap2 = attributes.comm = attributes.comm_exec = TRUE;
  attributes.context_switch = (self->session->options->collect & LS_COLLECT_WAITS) != 0;
  for (guint i = 0; i < ls_perf_rings_count_cpus (self->rings); i++)
    if (ls_perf_rings_open_event (self->rings, i, LS_PERF_RING_TASKS, attributes, tid) < 0)
      return FALSE;
  return TRUE;
}

static gboolean
attach_thread (LsPerfSource *self, int tid)
{
  gboolean is_launched = self->session->options->command != NULL;
  struct perf_event_attr base = {
    .disabled = is_launched, .enable_on_exec = is_launched, .inherit = TRUE, .exclude_hv = TRUE
  };
  gboolean is_attached =
      open_task_events (self, base, tid)
      && (self->samplers == NULL || ls_samplers_open (self->samplers, &base, tid));

  self->n_attached += is_attached;
  if (!is_attached && errno != ESRCH)
    self->failure = errno;
  return is_attached;
}

/* Threads that have inherited the events are in the table, and must not get them twice. */
static void
attach_process (LsPerfSource *self, int pid, GHashTable *tried)
{
  g_autoptr (GArray) tids = g_array_new (FALSE, FALSE, sizeof (int));
  guint n_before = self->n_attached;
  gint64 time_ns;

  ls_proc_list_ids (tids, "/proc/%d/task", pid);
  ls_perf_source_drain (self);
  time_ns = ls_now ();
  for (guint i = 0; i < tids->len; i++)
    {
      int tid = g_array_index (tids, int, i);

      if (ls_thread_table_find (self->table, tid) == NULL
          && g_hash_table_add (tried, GINT_TO_POINTER (tid)) && attach_thread (self, tid))
        describe_thread (self, pid, tid, time_ns);
    }
  if (self->n_attached > n_before)
    ls_mappings_scan (self->mappings, pid, time_ns);
}

static void
attach_family (LsPerfSource *self)
{
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);
  const GArray *family = self->session->family;

  for (guint round = 0, n_before = G_MAXUINT; round < MAX_ROUNDS && self->n_attached != n_before;
       round++)
    {
      n_before = self->n_attached;
      ls_session_update_family (self->session);
      for (guint i = 0; i < family->len; i++)
        attach_process (self, g_array_index (family, int, i), tried);
    }
}

static void
tell_of_missing_threads (LsPerfSource *self)
{
  if (self->failure == EMFILE)
    ls_session_take_notice (
        self->session,
        LS_WORDINGS (_ ("Some threads are not recorded, as the recorder may open no more files. "
                        "Raise the limit that “ulimit -Hn” shows.")));
  else
    ls_session_take_notice (self->session, LS_WORDINGS (_ ("Some threads are not recorded: %s."),
                                                        strerror (self->failure)));
}

LsPerfSource *
ls_perf_source_new (LsThreadTable *table, LsMappings *mappings)
{
  LsSession *session = table->session;
  gboolean wants_samples = (session->options->collect & LS_COLLECT_SAMPLES) != 0;
  LsPerfRings *rings = ls_perf_rings_new (wants_samples);
  LsPerfSource *self;
  int code;

  if (rings == NULL)
    return NULL;
  self = g_new (LsPerfSource, 1);
  *self = (LsPerfSource){ session, table, mappings, rings,
                          wants_samples ? ls_samplers_new (table, rings) : NULL };
  if (session->options->command != NULL)
    attach_thread (self, session->pid);
  else
    attach_family (self);
  if (self->n_attached > 0 && self->failure != 0)
    tell_of_missing_threads (self);
  if (self->n_attached > 0)
    return self;
  code = self->failure != 0 ? self->failure : ESRCH;
  ls_perf_source_free (self);
  errno = code;
  return NULL;
}

void
ls_perf_source_free (LsPerfSource *self)
{
  g_clear_pointer (&self->samplers, ls_samplers_free);
  ls_perf_rings_free (self->rings);
  g_free (self);
}
