#include "model/import/perf-data/timeline.h"

#include "model/import/processes.h"

#define IDLE_TID 0
#define MAX_CPUS 8192
#define LAST_KNOWN_KERNEL_RECORD 21
#define FILE_IDENTITY_BYTES 24
/* Faulty counters give periods of any size, whose sums would overflow. */
#define MAX_PERIOD (G_GUINT64_CONSTANT (1) << 48)

struct _LsPerfTimeline
{
  LsPerfSession *session;
  LsBuilder *builder;
  LsProcesses *processes;
  GHashTable *exited; /* thread ids; a thread switches out once more after it has exited */
  GArray *frames;     /* LsCodeAddress; scratch space */
  gboolean has_content;
  gboolean has_switches;
  gboolean has_met_other_machine;
  LsProblem lost_records;
  LsProblem lost_samples;
};

LsPerfTimeline *
ls_perf_timeline_new (LsPerfSession *session)
{
  LsPerfTimeline *self = g_new0 (LsPerfTimeline, 1);

  self->session = session;
  self->builder = session->import->builder;
  self->processes = ls_processes_new (self->builder);
  self->exited = g_hash_table_new (NULL, NULL);
  self->frames = g_array_new (FALSE, FALSE, sizeof (LsCodeAddress));
  return self;
}

void
ls_perf_timeline_free (LsPerfTimeline *self)
{
  ls_processes_free (self->processes);
  g_hash_table_unref (self->exited);
  g_array_unref (self->frames);
  g_free (self);
}

static LsTrack *
get_thread (LsPerfTimeline *self, gint32 pid, gint32 tid)
{
  /* No record names these two. */
  if (tid == IDLE_TID || tid == LS_UNKNOWN_ID)
    {
      pid = LS_UNKNOWN_ID;
      ls_processes_name_thread (self->processes, pid, tid, tid == IDLE_TID ? "swapper" : "unknown");
    }
  return ls_processes_get_thread (self->processes, pid, tid);
}

static void
add_frame (LsPerfTimeline *self, guint64 address, gboolean is_kernel)
{
  LsCodeAddress code = { address, is_kernel };

  g_array_append_val (self->frames, code);
}

/* Markers part the chain into the kernel's and the user's. Each part starts with the address that
 * was interrupted, and goes on with return addresses. */
static void
add_call_chain (LsPerfTimeline *self, LsPerfCursor chain, gboolean is_kernel, gboolean wants_user)
{
  gboolean is_return = FALSE;

  while (chain.left > 0)
    {
      guint64 entry = ls_perf_take_u64 (&chain);

      if (entry >= (guint64) PERF_CONTEXT_MAX)
        {
          is_kernel = entry == (guint64) PERF_CONTEXT_KERNEL;
          if (!is_kernel && (entry != (guint64) PERF_CONTEXT_USER || !wants_user))
            return;
          is_return = FALSE;
        }
      else if (entry != 0)
        {
          add_frame (self, entry - (guint64) is_return, is_kernel);
          is_return = TRUE;
        }
    }
}

static gboolean
make_snapshot (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields,
               LsSnapshot *snapshot)
{
  if (fields->user_registers == NULL || !(fields->event->sample_type & PERF_SAMPLE_STACK_USER))
    return FALSE;
  *snapshot = (LsSnapshot){ .stack = fields->user_stack.at, .stack_size = fields->user_stack.left };
  if (ls_snapshot_set_perf_registers (snapshot,
                                      ls_machine_find (self->session->machine, fields->is_32_bit),
                                      fields->event->user_register_mask, fields->user_registers))
    return TRUE;
  if (!self->has_met_other_machine)
    ls_perf_complain (self->session, LS_PROBLEM_UNREAD_PART, record->offset,
                      "stack copies of this architecture");
  self->has_met_other_machine = TRUE;
  return FALSE;
}

static guint32
intern_stack (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  guint mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
  gboolean is_kernel = mode == PERF_RECORD_MISC_KERNEL;
  /* A guest's addresses mean nothing in the process that runs it. */
  gboolean is_guest = mode == PERF_RECORD_MISC_GUEST_KERNEL || mode == PERF_RECORD_MISC_GUEST_USER;
  LsSnapshot snapshot;
  gboolean has_snapshot = !is_guest && make_snapshot (self, record, fields, &snapshot);

  g_array_set_size (self->frames, 0);
  add_call_chain (self, fields->call_chain, is_kernel, !has_snapshot);
  if (self->frames->len == 0 && fields->ip != 0 && (is_kernel || !has_snapshot))
    add_frame (self, fields->ip, is_kernel);
  if (has_snapshot)
    ls_symbols_unwind (self->session->symbols, fields->pid, &snapshot, self->frames);
  /* With a precise event, the sample knows the instruction better than the registers do. */
  if (self->frames->len > 0 && fields->ip != 0
      && g_array_index (self->frames, LsCodeAddress, 0).is_kernel == is_kernel)
    g_array_index (self->frames, LsCodeAddress, 0).address = fields->ip;
  return ls_symbols_intern_stack (self->session->symbols,
                                  is_guest ? (gint32) LS_UNKNOWN_ID : fields->pid, self->frames);
}

static void
introduce_event (LsPerfTimeline *self, LsPerfEvent *event, guint64 offset)
{
  const char *unread = event->sample_type & PERF_SAMPLE_RAW            ? "fields of tracepoints"
                       : event->sample_type & PERF_SAMPLE_BRANCH_STACK ? "branch records"
                       : event->sample_type & PERF_SAMPLE_READ         ? "counter values in samples"
                                                                       : NULL;

  event->label = ls_builder_intern_label (self->builder, event->name, "", LS_LABEL_SAMPLED_EVENT);
  if (unread != NULL)
    ls_perf_complain (self->session, LS_PROBLEM_UNREAD_PART, offset, unread);
}

static void
add_sample (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  LsSample sample = { .time_ns = fields->time_ns,
                      .weight = MIN (fields->period, MAX_PERIOD),
                      .is_idle = fields->tid == IDLE_TID };

  if (fields->event->label == 0)
    introduce_event (self, fields->event, record->offset);
  sample.event = fields->event->label;
  sample.stack = intern_stack (self, record, fields);
  ls_builder_add_sample (self->builder, get_thread (self, fields->pid, fields->tid), &sample);
  self->has_content = TRUE;
}

/* A build id, or else a device and an inode. */
static void
read_file_identity (LsMapping *mapping, LsPerfCursor identity, gboolean is_build_id)
{
  if (is_build_id)
    {
      guint8 size = (guint8) ls_perf_take_u32 (&identity);
      const guint8 *bytes = ls_perf_take (&identity, LS_BUILD_ID_MAX_BYTES, 1);

      if (bytes != NULL)
        mapping->build_id = ls_build_id_make (bytes, size);
      return;
    }
  ls_perf_take_u64 (&identity);
  mapping->inode.number = ls_perf_take_u64 (&identity);
  mapping->inode.generation = ls_perf_take_u32 (&identity);
}

static gboolean
add_mapping (LsPerfTimeline *self, const LsPerfRecord *record, LsPerfCursor body)
{
  guint mode = record->misc & PERF_RECORD_MISC_CPUMODE_MASK;
  gint32 pid = (gint32) ls_perf_take_u64 (&body); /* the upper half is the thread */
  LsMapping mapping = { .is_kernel = mode == PERF_RECORD_MISC_KERNEL };

  mapping.start = ls_perf_take_u64 (&body);
  mapping.size = ls_perf_take_u64 (&body);
  mapping.offset = ls_perf_take_u64 (&body);
  if (record->type == PERF_RECORD_MMAP2)
    {
      read_file_identity (&mapping, ls_perf_take_part (&body, FILE_IDENTITY_BYTES),
                          record->misc & PERF_RECORD_MISC_MMAP_BUILD_ID);
      ls_perf_take_u64 (&body); /* protection and flags */
    }
  mapping.path = ls_perf_take_text (&body, body.left);
  if (!body.has_overrun && !(record->misc & PERF_RECORD_MISC_MMAP_DATA)
      && mode != PERF_RECORD_MISC_GUEST_KERNEL && mode != PERF_RECORD_MISC_GUEST_USER)
    ls_symbols_map (self->session->symbols, pid, &mapping);
  return !body.has_overrun;
}

static void
set_state (LsPerfTimeline *self, gint32 pid, gint32 tid, gint64 time_ns, LsThreadState state)
{
  if (tid > IDLE_TID && time_ns != 0
      && !g_hash_table_contains (self->exited, GINT_TO_POINTER (tid)))
    ls_builder_set_thread_state (self->builder, get_thread (self, pid, tid), time_ns, state, NULL);
}

static gboolean
add_name (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  LsPerfCursor body = fields->body;
  gint32 pid = (gint32) ls_perf_take_u32 (&body);
  gint32 tid = (gint32) ls_perf_take_u32 (&body);
  const char *name = ls_perf_take_text (&body, body.left);

  if (body.has_overrun)
    return FALSE;
  if (tid > IDLE_TID)
    ls_processes_name_thread (self->processes, pid, tid, name);
  if (record->misc & PERF_RECORD_MISC_COMM_EXEC)
    {
      ls_symbols_unmap_all (self->session->symbols, pid);
      g_hash_table_remove (self->exited, GINT_TO_POINTER (tid));
      /* A recording starts here, with no switch to tell that the program runs. */
      if (fields->event->records_switches)
        set_state (self, pid, tid, fields->time_ns, LS_THREAD_RUNNING);
    }
  return TRUE;
}

static gboolean
add_fork_or_exit (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  LsPerfCursor body = fields->body;
  gint32 pid = (gint32) ls_perf_take_u32 (&body);
  gint32 parent_pid = (gint32) ls_perf_take_u32 (&body);
  gint32 tid = (gint32) ls_perf_take_u32 (&body);
  gint32 parent_tid = (gint32) ls_perf_take_u32 (&body);

  if (body.has_overrun || tid <= IDLE_TID)
    return !body.has_overrun;
  if (record->type == PERF_RECORD_EXIT)
    {
      if (self->has_switches || fields->event->records_switches)
        set_state (self, pid, tid, fields->time_ns, LS_THREAD_GONE);
      g_hash_table_add (self->exited, GINT_TO_POINTER (tid));
      return TRUE;
    }
  g_hash_table_remove (self->exited, GINT_TO_POINTER (tid));
  /* perf makes up such a fork for each process that runs already, and lists what that has mapped.
   */
  if (record->misc & PERF_RECORD_MISC_FORK_EXEC)
    return TRUE;
  if (pid != parent_pid)
    ls_symbols_fork (self->session->symbols, parent_pid, pid);
  ls_processes_name_thread (self->processes, pid, tid,
                            ls_track_get_name (get_thread (self, parent_pid, parent_tid)));
  if (fields->event->records_switches)
    set_state (self, pid, tid, fields->time_ns, LS_THREAD_RUNNABLE);
  return TRUE;
}

static gboolean
add_switch (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  gboolean is_out = (record->misc & PERF_RECORD_MISC_SWITCH_OUT) != 0;
  LsThreadState state = !is_out                                              ? LS_THREAD_RUNNING
                        : record->misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? LS_THREAD_RUNNABLE
                                                                             : LS_THREAD_BLOCKED;

  if (fields->time_ns == 0 || fields->cpu >= MAX_CPUS)
    return FALSE;
  set_state (self, fields->pid, fields->tid, fields->time_ns, state);
  self->has_switches = self->has_content = TRUE;
  /* Only a recording of whole CPUs knows what they did in between. Each switch has two records. */
  if (record->type == PERF_RECORD_SWITCH_CPU_WIDE && is_out && fields->cpu >= 0)
    {
      LsPerfCursor body = fields->body;
      gint32 next_pid = (gint32) ls_perf_take_u32 (&body);
      gint32 next_tid = (gint32) ls_perf_take_u32 (&body);

      if (body.has_overrun)
        return FALSE;
      ls_builder_add_switch (
          self->builder, ls_processes_get_core (self->processes, (guint) fields->cpu),
          fields->time_ns, next_tid == IDLE_TID ? NULL : get_thread (self, next_pid, next_tid));
    }
  return TRUE;
}

static gboolean
add_loss (LsPerfTimeline *self, const LsPerfRecord *record, LsPerfCursor body)
{
  LsProblem *loss = record->type == PERF_RECORD_LOST ? &self->lost_records : &self->lost_samples;
  guint64 count;

  if (record->type == PERF_RECORD_LOST)
    ls_perf_take_u64 (&body); /* the event's id */
  count = ls_perf_take_u64 (&body);
  if (loss->count == 0)
    *loss = (LsProblem){ LS_PROBLEM_LOST_EVENTS, .offset = record->offset };
  loss->count += MIN (count, G_MAXUINT32);
  return !body.has_overrun;
}

static gboolean
add_record (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  switch (record->type)
    {
    case PERF_RECORD_SAMPLE:
      add_sample (self, record, fields);
      return TRUE;
    case PERF_RECORD_MMAP:
    case PERF_RECORD_MMAP2:
      return add_mapping (self, record, fields->body);
    case PERF_RECORD_COMM:
      return add_name (self, record, fields);
    case PERF_RECORD_FORK:
    case PERF_RECORD_EXIT:
      return add_fork_or_exit (self, record, fields);
    case PERF_RECORD_SWITCH:
    case PERF_RECORD_SWITCH_CPU_WIDE:
      return add_switch (self, record, fields);
    case PERF_RECORD_LOST:
    case PERF_RECORD_LOST_SAMPLES:
      return add_loss (self, record, fields->body);
    default:
      /* The others that are known are the kernel's bookkeeping. */
      if (record->type > LAST_KNOWN_KERNEL_RECORD)
        ls_perf_complain (self->session, LS_PROBLEM_UNKNOWN_EVENT, record->offset, NULL);
      return TRUE;
    }
}

void
ls_perf_timeline_add (LsPerfTimeline *self, const LsPerfRecord *record, const LsPerfFields *fields)
{
  if (!add_record (self, record, fields))
    ls_perf_complain (self->session, LS_PROBLEM_INVALID_EVENT, record->offset, NULL);
}

gboolean
ls_perf_timeline_finish (LsPerfTimeline *self)
{
  /* Newer versions of perf tell of the same losses in both ways. */
  LsProblem loss = self->lost_records.count > 0 ? self->lost_records : self->lost_samples;

  loss.count = MAX (loss.count, self->lost_samples.count);
  if (loss.count > 0)
    ls_builder_add_problem (self->builder, &loss);
  return self->has_content;
}
