/* The records of what threads do: their states, samples, and waits. */
#include "model/import/recording/threads.h"

#include "model/base/id-table.h"
#include "model/import/recording/replay.h"
#include "model/import/recording/stack-copy.h"
#include "model/store/recorded.h"

/* Sums of larger ones would overflow. */
#define MAX_WEIGHT (G_GUINT64_CONSTANT (1) << 48)
#define NS_PER_MS 1e6
#define NS_PER_US 1000

typedef struct
{
  LsIdKey key;
  LsTrack *track; /* NULL until it has a state */
  LsThreadState state;
  gint64 time_ns; /* of that, or of its description */
  LsStackCopy stack;
} Thread;

typedef struct
{
  LsReplay *replay;
  GHashTable *threads;
  GArray *frames; /* LsCodeAddress; scratch space */
  guint32 labels[LS_N_SAMPLERS][LS_N_SAMPLE_MODES];
  gint64 end_ns; /* up to which states are known */
} Threads;

static void
free_thread (gpointer thread)
{
  ls_stack_copy_clear (&((Thread *) thread)->stack);
  g_free (thread);
}

static gpointer
threads_new (LsReplay *replay)
{
  Threads self = { replay, ls_id_table_new (free_thread),
                   g_array_new (FALSE, FALSE, sizeof (LsCodeAddress)) };

  return g_memdup2 (&self, sizeof self);
}

static Thread *
get_thread (Threads *self, const LsEntry *entry)
{
  return ls_id_table_ensure (self->threads, 0, (guint64) entry->tid, sizeof (Thread));
}

/* The builder would put states of one moment in an order of its own, and those from before the
 * start all move to one. */
static void
set_state (Threads *self, Thread *thread, gint64 time_ns, LsThreadState state)
{
  thread->state = state;
  thread->time_ns = MIN (MAX (time_ns, thread->time_ns + 1), LS_TIME_MAX);
  self->end_ns = MAX (self->end_ns, thread->time_ns);
  ls_builder_set_thread_state (self->replay->builder, thread->track, thread->time_ns, state, NULL);
}

static gboolean
add_state (Threads *self, const LsEntry *entry)
{
  guint64 state = ls_entry_get_number (entry, 0);
  Thread *thread = get_thread (self, entry);
  gboolean is_first = thread->track == NULL;

  if (state > LS_THREAD_GONE)
    return FALSE;
  if (is_first)
    thread->time_ns = -1;
  thread->track = ls_replay_get_thread (self->replay, entry);
  set_state (self, thread, MAX (entry->time_ns, self->replay->start_ns), (LsThreadState) state);
  if (is_first && state == LS_THREAD_BLOCKED)
    ls_builder_describe_wait (self->replay->builder, thread->track, thread->time_ns,
                              LS_WAIT_HAS_NO_START, 0);
  if (state == LS_THREAD_GONE)
    ls_stack_copy_clear (&thread->stack);
  return TRUE;
}

static guint32
get_sampler_label (Threads *self, LsSampler sampler, LsSampleMode mode)
{
  static const char *const names[LS_N_SAMPLERS] = { LS_SAMPLER_NAMES };
  g_autofree char *name = NULL;

  if (self->labels[sampler][mode] == 0)
    {
      name = g_strconcat (names[sampler], mode == LS_SAMPLE_NEVER_IN_KERNEL ? ":u" : NULL, NULL);
      self->labels[sampler][mode] =
          ls_builder_intern_label (self->replay->builder, name, "", LS_LABEL_SAMPLED_EVENT);
    }
  return self->labels[sampler][mode];
}

static guint32
call_kernel (Threads *self, guint32 caller, const char *function)
{
  LsBuilder *builder = self->replay->builder;

  return ls_builder_intern_stack (
      builder, caller,
      ls_builder_intern_label (builder, function, LS_KERNEL_PATH, LS_LABEL_FUNCTION));
}

/* Without a machine, the stack is only the function at the pc, if there is one. */
static guint32
intern_stack (Threads *self, const LsEntry *entry, const LsSnapshot *snapshot)
{
  g_array_set_size (self->frames, 0);
  if (snapshot->machine != LS_MACHINE_OTHER)
    ls_symbols_unwind (self->replay->symbols, entry->pid, snapshot, self->frames);
  else if (snapshot->pc != 0)
    g_array_append_vals (self->frames, &(LsCodeAddress){ snapshot->pc }, 1);
  return ls_symbols_intern_stack (self->replay->symbols, entry->pid, self->frames);
}

static gboolean
read_snapshot (Threads *self, const LsEntry *entry, LsSnapshot *snapshot)
{
  guint64 machine = ls_entry_get_number (entry, LS_SAMPLE_FIELD_MACHINE);
  guint64 mask = ls_entry_get_number (entry, LS_SAMPLE_FIELD_REGISTER_MASK);
  LsStackCopy *copy = &get_thread (self, entry)->stack;

  *snapshot = (LsSnapshot){ .pc = ls_entry_get_number (entry, LS_SAMPLE_FIELD_PC) };
  if (machine == LS_MACHINE_OTHER)
    return TRUE;
  if (machine > LS_MACHINE_ARM64
      || entry->n_numbers != LS_N_SAMPLE_FIELDS + __builtin_popcountll (mask)
      || !ls_snapshot_set_perf_registers (
          snapshot, (LsMachine) machine, mask,
          (const guint8 *) ((const guint64 *) (entry + 1) + LS_N_SAMPLE_FIELDS)))
    return FALSE;
  ls_stack_copy_unpack (copy, snapshot->stack_address, (const guint8 *) ls_entry_get_bytes (entry),
                        entry->n_bytes, ls_entry_get_number (entry, LS_SAMPLE_FIELD_KEPT_BLOCKS));
  snapshot->stack = copy->bytes;
  snapshot->stack_size = copy->size;
  return TRUE;
}

static gboolean
add_sample (Threads *self, const LsEntry *entry)
{
  guint64 sampler = ls_entry_get_number (entry, LS_SAMPLE_FIELD_SAMPLER);
  guint64 mode = ls_entry_get_number (entry, LS_SAMPLE_FIELD_MODE);
  LsSample sample = { entry->time_ns,
                      .weight = ls_entry_get_number (entry, LS_SAMPLE_FIELD_WEIGHT) };
  LsSnapshot snapshot;

  if (!read_snapshot (self, entry, &snapshot) || sampler >= LS_N_SAMPLERS
      || mode >= LS_N_SAMPLE_MODES || sample.weight == 0 || sample.weight > MAX_WEIGHT)
    return FALSE;
  if (entry->time_ns < self->replay->start_ns)
    return TRUE;
  sample.event = get_sampler_label (self, (LsSampler) sampler, (LsSampleMode) mode);
  sample.stack = intern_stack (self, entry, &snapshot);
  if (mode == LS_SAMPLE_IN_KERNEL)
    sample.stack = call_kernel (self, sample.stack, "[kernel]");
  ls_builder_add_sample (self->replay->builder, ls_replay_get_thread (self->replay, entry),
                         &sample);
  return TRUE;
}

static guint32
store_wait_arguments (Threads *self, const LsEntry *entry)
{
  static const char *const keys[LS_N_WAIT_TEXTS] = { LS_WAIT_KEY_SYSTEM_CALL, LS_WAIT_KEY_OBJECT,
                                                     LS_WAIT_KEY_REASON };
  guint64 timeout_ns = ls_entry_get_number (entry, LS_WAIT_FIELD_TIMEOUT);
  LsArguments *arguments = self->replay->arguments;

  for (guint i = 0; i < LS_N_WAIT_TEXTS; i++)
    {
      g_autofree char *text = ls_entry_dup_text (entry, i);

      if (*text != '\0')
        ls_arguments_add_text (arguments, keys[i], text, -1);
    }
  if (timeout_ns > 0 && timeout_ns <= LS_DURATION_MAX)
    ls_arguments_add_double (arguments, LS_WAIT_KEY_TIMEOUT_MS,
                             (double) (timeout_ns - timeout_ns % NS_PER_US) / NS_PER_MS);
  return ls_arguments_store (arguments, self->replay->builder);
}

static guint32
unwind_wait (Threads *self, const LsEntry *entry, LsMachine machine, gsize stack_bytes)
{
  LsSnapshot snapshot = { machine, ls_entry_get_number (entry, LS_WAIT_FIELD_PC),
                          .stack = (const guint8 *) ls_entry_get_bytes (entry) + entry->n_bytes
                                   - stack_bytes,
                          .stack_address = ls_entry_get_number (entry, LS_WAIT_FIELD_STACK_POINTER),
                          .stack_size = stack_bytes };

  ls_snapshot_set_register (&snapshot, ls_machine_get_facts (machine)->stack_pointer,
                            snapshot.stack_address);
  return intern_stack (self, entry, &snapshot);
}

/* The system call ends the stack, and so names the wait where the program's own functions do not.
 */
static gboolean
add_wait (Threads *self, const LsEntry *entry)
{
  guint64 machine = ls_entry_get_number (entry, LS_WAIT_FIELD_MACHINE);
  guint64 stack_bytes = ls_entry_get_number (entry, LS_WAIT_FIELD_STACK_BYTES);
  LsWaitFlags flags =
      ls_entry_get_number (entry, LS_WAIT_FIELD_IS_UNINTERRUPTIBLE) ? LS_WAIT_UNINTERRUPTIBLE : 0;
  g_autofree char *call = ls_entry_dup_text (entry, LS_WAIT_TEXT_SYSTEM_CALL);
  g_autofree char *function = *call != '\0' ? g_strconcat ("sys_", call, NULL)
                                            : ls_entry_dup_text (entry, LS_WAIT_TEXT_REASON);
  Thread *thread = get_thread (self, entry);
  guint32 stack;

  if (machine > LS_MACHINE_ARM64 || stack_bytes > entry->n_bytes
      || thread->state != LS_THREAD_BLOCKED)
    return FALSE;
  stack = unwind_wait (self, entry, (LsMachine) machine, stack_bytes);
  if (*function != '\0')
    {
      flags |= stack == 0 ? LS_WAIT_HAS_REASON : 0;
      stack = call_kernel (self, stack, function);
    }
  ls_builder_describe_wait_with_args (self->replay->builder, thread->track, thread->time_ns, flags,
                                      stack, store_wait_arguments (self, entry));
  return TRUE;
}

static gboolean
threads_add (gpointer data, const LsEntry *entry)
{
  Threads *self = data;

  switch (entry->kind)
    {
    case LS_ENTRY_STATE:
      return add_state (self, entry);
    case LS_ENTRY_SAMPLE:
      return add_sample (self, entry);
    case LS_ENTRY_WAIT:
      return add_wait (self, entry);
    case LS_ENTRY_TICK:
      self->end_ns = MAX (self->end_ns, entry->time_ns);
      return TRUE;
    case LS_ENTRY_VDSO:
      ls_symbols_set_vdso (self->replay->symbols, (const guint8 *) ls_entry_get_bytes (entry),
                           entry->n_bytes);
      return TRUE;
    default:
      return TRUE;
    }
}

/* A program that hangs makes no event that would carry the capture to its end. */
static void
threads_finish (gpointer data)
{
  Threads *self = data;
  gint64 end_ns = self->end_ns;
  GHashTableIter iter;
  gpointer thread;

  for (g_hash_table_iter_init (&iter, self->threads);
       g_hash_table_iter_next (&iter, &thread, NULL);)
    if (((Thread *) thread)->track != NULL && ((Thread *) thread)->state != LS_THREAD_GONE)
      set_state (self, thread, end_ns, LS_THREAD_GONE);
  g_hash_table_unref (self->threads);
  g_array_unref (self->frames);
  g_free (self);
}

const LsReplayPart ls_replay_threads = { threads_new, threads_add, threads_finish };
