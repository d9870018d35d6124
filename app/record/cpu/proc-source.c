#include "app/record/cpu/proc-source.h"

#include <fcntl.h>
#include <unistd.h>

#include "app/record/cpu/task-files.h"
#include "app/record/proc-files.h"

/* Looking takes a twentieth of a core at most, but may save up for the start of a program. */
#define TIME_PER_COST 20
#define MAX_SAVED_NS (200 * LS_MILLISECOND_NS)
/* For what the cheap signs of change miss. */
#define SEARCH_INTERVAL_NS (100 * LS_MILLISECOND_NS)
#define SCAN_INTERVAL_NS (1000 * LS_MILLISECOND_NS)
/* The kernel adds to the time of a running thread only at its ticks. */
#define MAX_TICK_NS (10 * LS_MILLISECOND_NS)
#define LINE_BYTES 128
#define STATUS_BYTES 2048

/* From the file "schedstat"; zeros without it. */
typedef struct
{
  guint64 running_ns;
  guint64 n_turns;
} Turns;

typedef struct
{
  int pid;
  guint n_threads;
  gboolean has_run; /* since its mappings were checked */
  guint64 code_kib;
  gint64 scanned_ns;
} Process;

typedef struct
{
  Process *process;
  int tid;
  int stat_fd;
  int turns_fd;
  Turns turns;
  gint64 seen_ns;
  gint64 excess_ns; /* by which its finished running states exceed its time on a core */
  char name[LS_TASK_NAME_BYTES];
} Thread;

struct _LsProcSource
{
  LsThreadTable *table;
  LsMappings *mappings;
  GHashTable *processes; /* by pid */
  GHashTable *threads;   /* by tid */
  int load_fd;
  guint64 latest_id; /* of any thread of the system */
  gint64 searched_ns;
  gint64 due_ns;
};

static void
free_thread (gpointer data)
{
  Thread *thread = data;

  thread->process->n_threads--;
  close (thread->stat_fd);
  if (thread->turns_fd >= 0)
    close (thread->turns_fd);
  g_free (thread);
}

/* NULL if it is gone. */
static Thread *
add_thread (LsProcSource *self, int pid, int tid)
{
  Process *process = g_hash_table_lookup (self->processes, GINT_TO_POINTER (pid));
  int stat_fd = ls_task_open (pid, tid, "stat");
  Thread *thread;

  if (stat_fd < 0)
    return NULL;
  if (process == NULL)
    {
      process = g_memdup2 (&(Process){ pid }, sizeof *process);
      g_hash_table_insert (self->processes, GINT_TO_POINTER (pid), process);
    }
  process->n_threads++;
  thread = g_memdup2 (&(Thread){ process, tid, stat_fd, ls_task_open (pid, tid, "schedstat"),
                                 .seen_ns = ls_now () },
                      sizeof *thread);
  g_hash_table_insert (self->threads, GINT_TO_POINTER (tid), thread);
  return thread;
}

/* A program may be over before the first look. Until its exec it has the recorder's name. */
static void
add_launched (LsProcSource *self, const LsSession *session)
{
  g_autofree char *name = g_path_get_basename (session->options->command[0]);

  if (add_thread (self, session->pid, session->pid) == NULL)
    return;
  ls_thread_table_set_name (self->table, session->pid, session->pid, ls_now (), name);
  ls_thread_table_set_state (self->table, session->pid, session->pid, ls_now (), LS_THREAD_RUNNING);
}

LsProcSource *
ls_proc_source_new (LsThreadTable *table, LsMappings *mappings)
{
  LsProcSource *self = g_new (LsProcSource, 1);

  *self = (LsProcSource){ table, mappings, g_hash_table_new_full (NULL, NULL, NULL, g_free),
                          g_hash_table_new_full (NULL, NULL, NULL, free_thread),
                          open ("/proc/loadavg", O_RDONLY | O_CLOEXEC) };
  if (table->session->options->command != NULL)
    add_launched (self, table->session);
  return self;
}

void
ls_proc_source_free (LsProcSource *self)
{
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->processes);
  if (self->load_fd >= 0)
    close (self->load_fd);
  g_free (self);
}

static guint64
parse_last_number (const char *line)
{
  const char *space = strrchr (line, ' ');

  return space ? g_ascii_strtoull (space, NULL, 10) : 0;
}

static gboolean
may_have_new_threads (LsProcSource *self, gint64 now_ns)
{
  guint64 before = self->latest_id;
  char line[LINE_BYTES];

  ls_task_reread (self->load_fd, line, sizeof line);
  self->latest_id = parse_last_number (line);
  return self->latest_id != before || now_ns - self->searched_ns >= SEARCH_INTERVAL_NS;
}

static void
search_threads (LsProcSource *self, gint64 now_ns)
{
  g_autoptr (GArray) tids = g_array_new (FALSE, FALSE, sizeof (int));
  const GArray *family = self->table->session->family;

  self->searched_ns = now_ns;
  ls_session_update_family (self->table->session);
  for (guint i = 0; i < family->len; i++)
    {
      ls_proc_list_ids (g_array_set_size (tids, 0), "/proc/%d/task",
                        g_array_index (family, int, i));
      for (guint k = 0; k < tids->len; k++)
        if (!g_hash_table_contains (self->threads, GINT_TO_POINTER (g_array_index (tids, int, k))))
          add_thread (self, g_array_index (family, int, i), g_array_index (tids, int, k));
    }
}

static Turns
read_turns (const Thread *thread)
{
  char line[LINE_BYTES];

  ls_task_reread (thread->turns_fd, line, sizeof line);
  return (Turns){ g_ascii_strtoull (line, NULL, 10), parse_last_number (line) };
}

/* When a wait ended, within @possible: at its timeout if that fits, and else halfway. */
static gint64
estimate_wakeup (const LsWatchedThread *known, LsRange possible)
{
  gint64 deadline_ns = known->since_ns + known->timeout_ns;

  if (known->timeout_ns > 0 && deadline_ns < possible.end_ns + ls_range_length (possible))
    return CLAMP (deadline_ns, possible.start_ns, possible.end_ns);
  return possible.start_ns + ls_range_length (possible) / 2;
}

static void
set_state (LsProcSource *self, Thread *thread, gint64 time_ns, LsThreadState state)
{
  const LsWatchedThread *known = ls_thread_table_find (self->table, thread->tid);

  if (known != NULL && known->state == LS_THREAD_RUNNING)
    thread->excess_ns += time_ns - known->since_ns;
  ls_thread_table_set_state (self->table, thread->process->pid, thread->tid, time_ns, state);
}

/* /proc does not tell running from waiting for a core, but the sum of the first is known. */
static void
stay_awake (LsProcSource *self, Thread *thread, const LsWatchedThread *known, gint64 now_ns)
{
  gboolean is_running = known->state == LS_THREAD_RUNNING;
  gint64 excess_ns = thread->excess_ns + (is_running ? now_ns - known->since_ns : 0) - MAX_TICK_NS;

  if (is_running ? excess_ns > 0 : excess_ns < 0)
    set_state (self, thread, MAX (now_ns - ABS (excess_ns), thread->seen_ns),
               is_running ? LS_THREAD_RUNNABLE : LS_THREAD_RUNNING);
}

static void
change_state (LsProcSource *self, Thread *thread, LsThreadState state, Turns turns, gint64 now_ns)
{
  const LsWatchedThread *known = ls_thread_table_find (self->table, thread->tid);
  gint64 elapsed_ns = now_ns - thread->seen_ns;
  gint64 ran_ns = turns.running_ns > thread->turns.running_ns
                      ? (gint64) (turns.running_ns - thread->turns.running_ns)
                      : 0;

  if (known == NULL)
    {
      if (state != LS_THREAD_GONE)
        set_state (self, thread, now_ns, state);
      return;
    }
  thread->excess_ns -= ran_ns;
  ran_ns = MIN (ran_ns, elapsed_ns);
  if (known->state != LS_THREAD_BLOCKED && state != LS_THREAD_RUNNING)
    set_state (self, thread,
               thread->seen_ns + CLAMP (elapsed_ns / 2, ran_ns - MAX_TICK_NS, ran_ns + MAX_TICK_NS),
               state);
  else if (known->state != LS_THREAD_BLOCKED && turns.n_turns != 0)
    stay_awake (self, thread, known, now_ns);
  else if (known->state == LS_THREAD_BLOCKED
           && (state != LS_THREAD_BLOCKED || turns.n_turns != thread->turns.n_turns))
    {
      gint64 earliest_ns = state == LS_THREAD_RUNNING
                               ? MAX (thread->seen_ns, now_ns - ran_ns - MAX_TICK_NS)
                               : thread->seen_ns;
      gint64 time_ns = estimate_wakeup (known, (LsRange){ earliest_ns, now_ns - ran_ns });
      set_state (self, thread, time_ns, LS_THREAD_RUNNING);
      if (state != LS_THREAD_RUNNING)
        set_state (self, thread, time_ns + ran_ns, state);
    }
}

/* FALSE once it is gone. One that sleeps on costs one short read. */
static gboolean
look_at_thread (LsProcSource *self, Thread *thread)
{
  const LsWatchedThread *known = ls_thread_table_find (self->table, thread->tid);
  Turns turns = read_turns (thread);

  gint64 now_ns = ls_now ();
  LsTaskStat stat;

  if (known != NULL && known->state == LS_THREAD_BLOCKED && turns.n_turns == thread->turns.n_turns
      && turns.n_turns != 0)
    {
      thread->seen_ns = now_ns;
      return TRUE;
    }
  stat = ls_task_reread_stat (thread->stat_fd);
  if (*stat.name != '\0' && !g_str_equal (stat.name, thread->name))
    ls_thread_table_set_name (self->table, thread->process->pid, thread->tid, now_ns, stat.name);
  memcpy (thread->name, stat.name, sizeof thread->name);
  change_state (self, thread, stat.state, turns, now_ns);
  thread->process->has_run = TRUE;
  thread->turns = turns;
  thread->seen_ns = now_ns;
  return stat.state != LS_THREAD_GONE;
}

void
ls_proc_source_update_thread (LsProcSource *self, int tid)
{
  Thread *thread = g_hash_table_lookup (self->threads, GINT_TO_POINTER (tid));

  if (thread != NULL && !look_at_thread (self, thread))
    g_hash_table_remove (self->threads, GINT_TO_POINTER (tid));
}

static gboolean
is_thread_gone (gpointer tid, gpointer thread, gpointer self)
{
  return !look_at_thread (self, thread);
}

/* Changes with nearly every change of the executable mappings, and is far quicker to read. */
static guint64
measure_code_kib (int pid)
{
  char status[STATUS_BYTES];
  g_autofree char *program = NULL;
  g_autofree char *libraries = NULL;

  ls_task_read (pid, pid, "status", status, sizeof status);
  program = ls_proc_dup_value (status, "VmExe");
  libraries = ls_proc_dup_value (status, "VmLib");
  return program && libraries
             ? g_ascii_strtoull (program, NULL, 10) + g_ascii_strtoull (libraries, NULL, 10)
             : 0;
}

static gboolean
is_process_gone (gpointer pid, gpointer value, gpointer data)
{
  LsProcSource *self = data;
  Process *process = value;
  guint64 code_kib = process->has_run ? measure_code_kib (process->pid) : process->code_kib;
  gint64 now_ns = ls_now ();

  if (process->n_threads == 0)
    ls_mappings_forget (self->mappings, process->pid);
  else if (code_kib != process->code_kib
           || (process->has_run && now_ns - process->scanned_ns >= SCAN_INTERVAL_NS))
    {
      ls_mappings_scan (self->mappings, process->pid, now_ns);
      process->scanned_ns = now_ns;
    }
  process->code_kib = code_kib;
  process->has_run = FALSE;
  return process->n_threads == 0;
}

void
ls_proc_source_poll (LsProcSource *self, gint64 now_ns)
{
  gint64 used_ns;

  if (now_ns < self->due_ns)
    return;
  used_ns = ls_read_clock (CLOCK_THREAD_CPUTIME_ID);
  if (may_have_new_threads (self, now_ns))
    search_threads (self, now_ns);
  g_hash_table_foreach_remove (self->threads, is_thread_gone, self);
  g_hash_table_foreach_remove (self->processes, is_process_gone, self);
  self->due_ns = MAX (self->due_ns, now_ns - MAX_SAVED_NS)
                 + (ls_read_clock (CLOCK_THREAD_CPUTIME_ID) - used_ns) * TIME_PER_COST;
}
