#include "app/record/cpu/wait-reader.h"

#include <errno.h>

#include "app/record/cpu/refusals.h"
#include "app/record/cpu/system-calls.h"
#include "app/record/cpu/task-files.h"
#include "model/import/recording/threads.h"

#define MIN_WAIT_NS (2 * LS_MILLISECOND_NS)
/* Bounds the cost for a program with hundreds of threads that doze. */
#define MAX_WAITS_PER_POLL 8
#define STACK_BYTES ((gsize) 32 << 10)
#define LINE_BYTES 256

struct _LsWaitReader
{
  LsThreadTable *table;
  LsUpdateFunc update;
  gpointer data;
  gboolean has_told;

  /* Of the wait at hand. */
  guint64 numbers[LS_N_WAIT_FIELDS];
  GString *bytes;
  int refusal; /* an errno */
};

LsWaitReader *
ls_wait_reader_new (LsThreadTable *table, LsUpdateFunc update, gpointer data)
{
  LsWaitReader self = { table, update, data, .bytes = g_string_new (NULL) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_wait_reader_free (LsWaitReader *self)
{
  g_string_free (self->bytes, TRUE);
  g_free (self);
}

static void
note_failure (LsWaitReader *self)
{
  if (errno == EPERM || errno == EACCES || errno == ENOSYS)
    self->refusal = errno;
}

static void
read_stack (LsWaitReader *self, const LsSystemCall *call)
{
  gsize start = self->bytes->len;
  gsize size = ls_task_read_memory (
      call->tid, call->stack_pointer,
      g_string_set_size (self->bytes, start + STACK_BYTES)->str + start, STACK_BYTES);

  if (size == 0)
    note_failure (self);
  g_string_truncate (self->bytes, start + size);
  self->numbers[LS_WAIT_FIELD_MACHINE] = call->machine;
  self->numbers[LS_WAIT_FIELD_PC] = call->pc;
  self->numbers[LS_WAIT_FIELD_STACK_POINTER] = call->stack_pointer;
  self->numbers[LS_WAIT_FIELD_STACK_BYTES] = size;
}

/* These can be read even where the rest cannot. */
static void
read_reason (LsWaitReader *self, const LsWatchedThread *thread)
{
  char function[LINE_BYTES];

  ls_task_read (thread->pid, thread->tid, "wchan", function, sizeof function);
  if (!g_str_equal (function, "0"))
    g_string_append_len (self->bytes, function, (gssize) strcspn (function, ".\n"));
  self->numbers[LS_WAIT_FIELD_IS_UNINTERRUPTIBLE] =
      ls_task_read_stat (thread->pid, thread->tid).is_uninterruptible;
}

/* FALSE if the thread is awake. */
static gboolean
read_wait (LsWaitReader *self, const LsWatchedThread *thread)
{
  LsSystemCall call = { thread->pid, thread->tid, thread->since_ns, .number = -1 };
  char line[LINE_BYTES];

  memset (self->numbers, 0, sizeof self->numbers);
  self->refusal = 0;
  if (!ls_task_read (thread->pid, thread->tid, "syscall", line, sizeof line))
    note_failure (self);
  else if (!ls_system_call_parse (&call, line))
    return FALSE;
  g_string_truncate (self->bytes, 0);
  ls_system_call_append_name (&call, self->bytes);
  g_string_append_c (self->bytes, '\0');
  ls_system_call_append_object (&call, self->bytes);
  g_string_append_c (self->bytes, '\0');
  if (!ls_system_call_only_waits (&call))
    read_reason (self, thread);
  g_string_append_c (self->bytes, '\0');
  self->numbers[LS_WAIT_FIELD_TIMEOUT] = (guint64) ls_system_call_find_timeout (&call);
  if (call.stack_pointer != 0)
    read_stack (self, &call);
  return TRUE;
}

/* A thread that is exiting cannot be read either, but has no memory left. */
static void
tell_of_refusal (LsWaitReader *self, const LsWatchedThread *thread)
{
  LsSession *session = self->table->session;
  LsRestrictions restrictions;
  char sizes[LINE_BYTES];

  if (!ls_task_read (thread->pid, thread->tid, "statm", sizes, sizeof sizes) || *sizes == '0')
    return;
  restrictions = ls_restrictions_read (session->options->command != NULL);
  ls_session_take_notice (
      session, LS_WORDINGS_OF (ls_explain_lack_of_wait_stacks (&restrictions, self->refusal)));
  self->has_told = TRUE;
}

static void
describe_wait (LsWaitReader *self, LsWatchedThread *thread)
{
  gint64 since_ns = thread->since_ns;
  int tid = thread->tid;

  ls_thread_table_mark_read (self->table, thread);
  if (!read_wait (self, thread))
    return;
  self->update (self->data, tid);
  thread = ls_thread_table_find (self->table, tid);
  if (thread == NULL || thread->since_ns != since_ns)
    return;
  thread->timeout_ns = (gint64) self->numbers[LS_WAIT_FIELD_TIMEOUT];
  ls_journal_write (self->table->session->journal,
                    (LsEntry){ (guint32) self->bytes->len, LS_ENTRY_WAIT, LS_N_WAIT_FIELDS,
                               thread->pid, tid, since_ns },
                    self->numbers, self->bytes->str);
  if (self->refusal != 0 && !self->has_told)
    tell_of_refusal (self, thread);
}

void
ls_wait_reader_poll (LsWaitReader *self, gint64 now_ns)
{
  for (guint i = 0; i < MAX_WAITS_PER_POLL; i++)
    {
      LsWatchedThread *thread = g_queue_peek_head (&self->table->unread);

      if (thread == NULL || now_ns - thread->since_ns < MIN_WAIT_NS)
        return;
      describe_wait (self, thread);
    }
}
