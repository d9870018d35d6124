#include "app/record/cpu/samplers.h"

#include <sys/ioctl.h>

#include "model/base/id-table.h"
#include "model/import/recording/threads.h"
#include "model/import/symbols/snapshot.h"

/* The general registers and the pc. */
#if defined(__x86_64__)
#define MACHINE_NAME "x86_64"
#define REGISTER_MASK G_GUINT64_CONSTANT (0xff01ff)
#elif defined(__i386__)
#define MACHINE_NAME "i686"
#define REGISTER_MASK G_GUINT64_CONSTANT (0x1ff)
#elif defined(__aarch64__)
#define MACHINE_NAME "aarch64"
#define REGISTER_MASK G_GUINT64_CONSTANT (0x1ffffffff)
#else
#define MACHINE_NAME "other"
#define REGISTER_MASK G_GUINT64_CONSTANT (0)
#endif

/* A sample costs as much as some ten faults. A prime keeps out of step with loops. */
#define FAULTS_PER_SAMPLE 251
/* Together, the hardware's events take as many samples as the clock. */
#define HARDWARE_RATE_DIVISOR 4

typedef struct
{
  LsIdKey key;
  LsSampler sampler;
  guint64 period; /* 0 if each sample tells its own */
} Event;

/* How a sample starts. Its period may follow, and then its registers and its stack. */
typedef struct
{
  struct perf_event_header header;
  guint64 id;
  guint64 pc;
  gint32 pid;
  gint32 tid;
  gint64 time_ns;
  guint64 more[];
} Sample;

struct _LsSamplers
{
  LsThreadTable *table;
  LsPerfRings *rings;
  GHashTable *events;
  gboolean excludes_kernel;
  guint8 changes[LS_STACK_COPY_BYTES];
};

LsSamplers *
ls_samplers_new (LsThreadTable *table, LsPerfRings *rings)
{
  LsSamplers *self = g_new0 (LsSamplers, 1);

  self->table = table;
  self->rings = rings;
  self->events = ls_id_table_new (g_free);
  return self;
}

void
ls_samplers_free (LsSamplers *self)
{
  g_hash_table_unref (self->events);
  g_free (self);
}

static struct perf_event_attr
describe (const LsSamplers *self, struct perf_event_attr attributes, LsSampler sampler)
{
  static const guint64 configs[LS_N_SAMPLERS] = {
    PERF_COUNT_SW_CPU_CLOCK,    PERF_COUNT_SW_PAGE_FAULTS,  PERF_COUNT_HW_CPU_CYCLES,
    PERF_COUNT_HW_INSTRUCTIONS, PERF_COUNT_HW_CACHE_MISSES, PERF_COUNT_HW_CACHE_REFERENCES
  };
  int rate_hz = self->table->session->options->sample_rate_hz;

  attributes.config = configs[sampler];
  attributes.exclude_kernel = self->excludes_kernel;
  attributes.sample_type = REGISTER_MASK != 0 ? PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER : 0;
  attributes.sample_regs_user = REGISTER_MASK;
  attributes.sample_stack_user = LS_STACK_COPY_BYTES;
  /* A software event that is asked for its period takes a sample each time. */
  if (sampler <= LS_SAMPLER_PAGE_FAULTS)
    {
      attributes.type = PERF_TYPE_SOFTWARE;
      attributes.sample_period =
          sampler == LS_SAMPLER_CLOCK ? 1000 * LS_MILLISECOND_NS / rate_hz : FAULTS_PER_SAMPLE;
      return attributes;
    }
  attributes.type = PERF_TYPE_HARDWARE;
  attributes.freq = TRUE;
  attributes.sample_freq = MAX (rate_hz / HARDWARE_RATE_DIVISOR, 1);
  attributes.sample_type |= PERF_SAMPLE_PERIOD;
  return attributes;
}

static gboolean
open_event (LsSamplers *self, const struct perf_event_attr *base, LsSampler sampler,
            guint cpu_index, int tid)
{
  struct perf_event_attr attributes = describe (self, *base, sampler);
  int fd = ls_perf_rings_open_event (self->rings, cpu_index, LS_PERF_RING_SAMPLES, attributes, tid);
  Event *event;
  guint64 id = 0;

  if (fd < 0 || ioctl (fd, PERF_EVENT_IOC_ID, &id) != 0)
    return FALSE;
  event = ls_id_table_ensure (self->events, 0, id, sizeof *event);
  event->sampler = sampler;
  event->period = attributes.freq ? 0 : attributes.sample_period;
  return TRUE;
}

/* Time in the kernel is sampled too where that is allowed, which is only found out by trying. */
static gboolean
open_clock (LsSamplers *self, const struct perf_event_attr *base, guint cpu_index, int tid)
{
  if (open_event (self, base, LS_SAMPLER_CLOCK, cpu_index, tid))
    return TRUE;
  if (self->excludes_kernel || g_hash_table_size (self->events) > 0)
    return FALSE;
  self->excludes_kernel = TRUE;
  return open_event (self, base, LS_SAMPLER_CLOCK, cpu_index, tid);
}

gboolean
ls_samplers_open (LsSamplers *self, const struct perf_event_attr *base, int tid)
{
  for (guint i = 0; i < ls_perf_rings_count_cpus (self->rings); i++)
    {
      if (!open_clock (self, base, i, tid))
        return FALSE;
      for (LsSampler sampler = LS_SAMPLER_PAGE_FAULTS; sampler < LS_N_SAMPLERS; sampler++)
        open_event (self, base, sampler, i, tid);
    }
  return TRUE;
}

/* @words are the registers, the room for the stack, that room, and how much of it is filled.
 * Returns the size of the changes. */
static gsize
pack_stack (LsSamplers *self, const Sample *sample, const guint64 *words, guint64 *numbers)
{
  const guint64 *room_bytes = words + __builtin_popcountll (REGISTER_MASK);
  guint64 size = *room_bytes > 0 ? room_bytes[1 + *room_bytes / sizeof *words] : 0;
  LsWatchedThread *thread = ls_thread_table_ensure (self->table, sample->pid, sample->tid);
  guint64 n_cuts = ls_journal_count_cuts (self->table->session->journal);
  LsSnapshot snapshot = { 0 };

  if (thread->n_cuts != n_cuts)
    thread->stack.size = 0;
  thread->n_cuts = n_cuts;
  ls_snapshot_set_perf_registers (&snapshot, (LsMachine) numbers[LS_SAMPLE_FIELD_MACHINE],
                                  REGISTER_MASK, (const guint8 *) words);
  numbers[LS_SAMPLE_FIELD_REGISTER_MASK] = REGISTER_MASK;
  memcpy (numbers + LS_N_SAMPLE_FIELDS, words, (gsize) (room_bytes - words) * sizeof *words);
  return ls_stack_copy_pack (&thread->stack, snapshot.stack_address,
                             (const guint8 *) (room_bytes + 1), size, self->changes,
                             &numbers[LS_SAMPLE_FIELD_KEPT_BLOCKS]);
}

static LsSampleMode
find_mode (const LsSamplers *self, const struct perf_event_header *header)
{
  if (self->excludes_kernel)
    return LS_SAMPLE_NEVER_IN_KERNEL;
  return (header->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_USER
             ? LS_SAMPLE_IN_PROGRAM
             : LS_SAMPLE_IN_KERNEL;
}

void
ls_samplers_write (LsSamplers *self, const struct perf_event_header *header)
{
  const Sample *sample = (const Sample *) header;
  const Event *event = ls_id_table_find (self->events, 0, sample->id);
  const guint64 *words = sample->more;
  LsEntry entry = { 0,           LS_ENTRY_SAMPLE, LS_N_SAMPLE_FIELDS,
                    sample->pid, sample->tid,     sample->time_ns };
  guint64 numbers[LS_ENTRY_MAX_NUMBERS] = { [LS_SAMPLE_FIELD_MODE] = find_mode (self, header) };

  if (event == NULL || sample->tid <= 0)
    return;
  numbers[LS_SAMPLE_FIELD_SAMPLER] = event->sampler;
  numbers[LS_SAMPLE_FIELD_WEIGHT] = event->period != 0 ? event->period : *words++;
  if (numbers[LS_SAMPLE_FIELD_MODE] != LS_SAMPLE_IN_KERNEL)
    numbers[LS_SAMPLE_FIELD_PC] = sample->pc;
  if (REGISTER_MASK != 0 && *words != PERF_SAMPLE_REGS_ABI_NONE)
    numbers[LS_SAMPLE_FIELD_MACHINE] =
        ls_machine_find (MACHINE_NAME, *words == PERF_SAMPLE_REGS_ABI_32);
  if (numbers[LS_SAMPLE_FIELD_MACHINE] != LS_MACHINE_OTHER)
    {
      entry.n_numbers += __builtin_popcountll (REGISTER_MASK);
      entry.n_bytes = (guint32) pack_stack (self, sample, words + 1, numbers);
    }
  ls_journal_write (self->table->session->journal, entry, numbers, self->changes);
}
