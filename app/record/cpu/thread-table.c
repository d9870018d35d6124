#include "app/record/cpu/thread-table.h"

static void
free_thread (gpointer thread)
{
  ls_stack_copy_clear (&((LsWatchedThread *) thread)->stack);
  g_free (thread);
}

LsThreadTable *
ls_thread_table_new (LsSession *session)
{
  LsThreadTable self = { session, g_hash_table_new_full (NULL, NULL, NULL, free_thread) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_thread_table_free (LsThreadTable *self)
{
  g_hash_table_unref (self->threads);
  g_free (self);
}

LsWatchedThread *
ls_thread_table_find (const LsThreadTable *self, int tid)
{
  return g_hash_table_lookup (self->threads, GINT_TO_POINTER (tid));
}

LsWatchedThread *
ls_thread_table_ensure (LsThreadTable *self, int pid, int tid)
{
  LsWatchedThread *thread = ls_thread_table_find (self, tid);

  if (thread == NULL)
    {
      thread = g_memdup2 (&(LsWatchedThread){ pid, tid, LS_THREAD_GONE }, sizeof *thread);
      g_hash_table_insert (self->threads, GINT_TO_POINTER (tid), thread);
    }
  thread->pid = pid;
  return thread;
}

void
ls_thread_table_mark_read (LsThreadTable *self, LsWatchedThread *thread)
{
  if (thread->unread.data != NULL)
    g_queue_unlink (&self->unread, &thread->unread);
  thread->unread.data = NULL;
}

void
ls_thread_table_set_state (LsThreadTable *self, int pid, int tid, gint64 time_ns,
                           LsThreadState state)
{
  LsWatchedThread *thread = ls_thread_table_ensure (self, pid, tid);
  gboolean wants_states = (self->session->options->collect & LS_COLLECT_WAITS) != 0;

  if (wants_states)
    ls_journal_write (self->session->journal, (LsEntry){ 0, LS_ENTRY_STATE, 1, pid, tid, time_ns },
                      &(guint64){ state }, NULL);
  ls_thread_table_mark_read (self, thread);
  thread->state = state;
  thread->since_ns = time_ns;
  thread->timeout_ns = 0;
  if (state == LS_THREAD_GONE)
    g_hash_table_remove (self->threads, GINT_TO_POINTER (tid));
  else if (state == LS_THREAD_BLOCKED && wants_states)
    {
      thread->unread.data = thread;
      g_queue_push_tail_link (&self->unread, &thread->unread);
    }
}

void
ls_thread_table_set_name (LsThreadTable *self, int pid, int tid, gint64 time_ns, const char *name)
{
  ls_journal_write (
      self->session->journal,
      (LsEntry){ (guint32) strlen (name), LS_ENTRY_THREAD_NAME, 0, pid, tid, time_ns }, NULL, name);
}
