/* Watches what the program's threads do: through perf events where the kernel allows them, and else
 * through /proc. Names and mappings are recorded whatever is collected, as other watchers' records
 * need them. */
#include <errno.h>
#include <sys/resource.h>

#include "app/record/cpu/perf-source.h"
#include "app/record/cpu/proc-source.h"
#include "app/record/cpu/refusals.h"
#include "app/record/cpu/wait-reader.h"

typedef struct
{
  LsSession *session;
  LsThreadTable *table;
  LsMappings *mappings;
  LsWaitReader *waits;
  LsPerfSource *perf; /* one of these two, once it is started */
  LsProcSource *proc;
} Watcher;

static void
update_thread (gpointer data, int tid)
{
  Watcher *self = data;

  if (self->perf != NULL)
    ls_perf_source_drain (self->perf);
  else
    ls_proc_source_update_thread (self->proc, tid);
}

static gpointer
cpu_new (LsSession *session)
{
  Watcher *self = g_new (Watcher, 1);

  *self = (Watcher){ session, ls_thread_table_new (session), ls_mappings_new (session) };
  self->waits = ls_wait_reader_new (self->table, update_thread, self);
  return self;
}

/* Each thread takes descriptors. The program has been forked, so its own limit stays. */
static void
allow_many_files (void)
{
  struct rlimit limit;

  if (getrlimit (RLIMIT_NOFILE, &limit) == 0)
    setrlimit (RLIMIT_NOFILE, &(struct rlimit){ limit.rlim_max, limit.rlim_max });
}

static void
tell_of_polling (LsSession *session, int code)
{
  LsRestrictions restrictions = ls_restrictions_read (session->options->command != NULL);

  ls_session_take_notice (session, LS_WORDINGS_OF (ls_explain_lack_of_perf (&restrictions, code)));
}

static void
cpu_start (gpointer data)
{
  Watcher *self = data;
  const LsRecordOptions *options = self->session->options;

  allow_many_files ();
  if (!options->avoids_perf)
    self->perf = ls_perf_source_new (self->table, self->mappings);
  if (self->perf != NULL)
    return;
  if (options->collect & (LS_COLLECT_SAMPLES | LS_COLLECT_WAITS))
    tell_of_polling (self->session, options->avoids_perf ? 0 : errno);
  self->proc = ls_proc_source_new (self->table, self->mappings);
}

static void
cpu_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;

  if (self->perf != NULL)
    ls_perf_source_drain (self->perf);
  else
    ls_proc_source_poll (self->proc, now_ns);
  ls_wait_reader_poll (self->waits, now_ns);
  if (self->session->options->collect & LS_COLLECT_WAITS)
    ls_journal_write (self->session->journal, (LsEntry){ 0, LS_ENTRY_TICK, .time_ns = now_ns },
                      NULL, NULL);
}

static void
cpu_free (gpointer data)
{
  Watcher *self = data;

  g_clear_pointer (&self->perf, ls_perf_source_free);
  g_clear_pointer (&self->proc, ls_proc_source_free);
  ls_wait_reader_free (self->waits);
  ls_mappings_free (self->mappings);
  ls_thread_table_free (self->table);
  g_free (self);
}

const LsWatcher ls_watcher_cpu = { 5 * LS_MILLISECOND_NS, cpu_new, cpu_start, cpu_poll, cpu_free };
