#include "model/import/etl/samples.h"

#define MAX_WAITING_SAMPLES 64
#define N_CACHED_FUNCTIONS 4093
#define SAMPLE_IN_DPC_OR_ISR 0x03
#define SOURCE_TIMER 0
#define INTERVAL_UNIT_NS 100

typedef struct
{
  LsSample sample;
  gboolean is_switch; /* no sample, but the end of a wait, whose stack tells where it was */
  gint64 ticks;
  guint64 address;
  LsEtlFields kernel_half; /* innermost first; it points into @kernel_bytes */
  guint8 *kernel_bytes;
} Waiting;

typedef struct
{
  LsIdKey key;
  LsTrack *track;
  const LsEtlProcess *process;
  GArray *waiting;
} Thread;

typedef struct
{
  const char *module;
  guint64 offset;
  guint32 label;
} Function;

struct _LsEtlSamples
{
  LsBuilder *builder;
  LsEtlSystem *system;
  GHashTable *threads;
  GHashTable *used_modules;
  guint32 event_label;
  guint64 weight;
  Function functions[N_CACHED_FUNCTIONS]; /* saves formatting a name for each frame */
};

static void
clear_waiting (gpointer waiting)
{
  g_free (((Waiting *) waiting)->kernel_bytes);
}

static void
free_thread (gpointer thread)
{
  g_array_unref (((Thread *) thread)->waiting);
  g_free (thread);
}

LsEtlSamples *
ls_etl_samples_new (LsBuilder *builder, LsEtlSystem *system)
{
  LsEtlSamples *self = g_new0 (LsEtlSamples, 1);

  self->builder = builder;
  self->system = system;
  self->threads = ls_id_table_new (free_thread);
  self->used_modules = g_hash_table_new (NULL, NULL);
  self->weight = 1;
  return self;
}

void
ls_etl_samples_free (LsEtlSamples *self)
{
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->used_modules);
  g_free (self);
}

static guint32
add_frame (LsEtlSamples *self, const Thread *thread, guint32 caller, guint64 address)
{
  const LsEtlModule *module = ls_etl_system_find_module (self->system, thread->process, address);
  Function wanted = { module ? module->name : NULL, address - (module ? module->start : 0), 0 };
  Function *function = &self->functions[address % N_CACHED_FUNCTIONS];

  if (function->label == 0 || function->module != wanted.module
      || function->offset != wanted.offset)
    {
      g_autofree char *name =
          g_strdup_printf ("%s%s0x%" G_GINT64_MODIFIER "x", module ? module->name : "",
                           module ? "+" : "", wanted.offset);

      wanted.label = ls_builder_intern_label (
          self->builder, name, module ? module->name : "[unknown]", LS_LABEL_FUNCTION);
      *function = wanted;
      if (module != NULL)
        g_hash_table_add (self->used_modules, (gpointer) module->name);
    }
  return ls_builder_intern_stack (self->builder, caller, function->label);
}

static guint32
add_frames (LsEtlSamples *self, const Thread *thread, guint32 stack, const LsEtlFields *frames)
{
  guint width = frames->pointer_bytes;

  for (gsize end = frames->n_left; end > 0; end -= width)
    stack = add_frame (self, thread, stack, ls_etl_get (frames->next + end - width, width));
  return stack;
}

/* @user_half, if any, was taken for the event at @ticks, which need not be a sample. */
static void
flush (LsEtlSamples *self, Thread *thread, const LsEtlFields *user_half, gint64 ticks)
{
  guint32 user_stack = 0;

  for (guint i = 0; i < thread->waiting->len; i++)
    {
      Waiting *waiting = &g_array_index (thread->waiting, Waiting, i);
      guint32 stack = 0;

      if (user_half != NULL && (waiting->ticks == ticks || waiting->kernel_bytes != NULL))
        stack = user_stack = user_stack ? user_stack : add_frames (self, thread, 0, user_half);
      stack = add_frames (self, thread, stack, &waiting->kernel_half);
      if (waiting->is_switch)
        {
          ls_builder_describe_wait (self->builder, thread->track, waiting->sample.time_ns, 0,
                                    stack);
          continue;
        }
      waiting->sample.stack = stack ? stack : add_frame (self, thread, 0, waiting->address);
      ls_builder_add_sample (self->builder, thread->track, &waiting->sample);
    }
  g_array_set_size (thread->waiting, 0);
}

static Thread *
get_thread (LsEtlSamples *self, guint32 pid, guint32 tid)
{
  const LsEtlThread *owner = ls_etl_system_get_thread (self->system, pid, tid);
  Thread *thread = ls_id_table_ensure (self->threads, 0, tid, sizeof (Thread));

  if (thread->waiting == NULL)
    {
      thread->waiting = g_array_new (FALSE, FALSE, sizeof (Waiting));
      g_array_set_clear_func (thread->waiting, clear_waiting);
    }
  if (thread->track != owner->track)
    flush (self, thread, NULL, 0);
  thread->track = owner->track;
  thread->process = owner->process;
  return thread;
}

static void
add_sample (LsEtlSamples *self, LsEtlEvent *event)
{
  Waiting waiting = { .ticks = event->ticks, .address = ls_etl_take_pointer (&event->fields) };
  guint32 tid = ls_etl_take_32 (&event->fields);
  guint32 flags = ls_etl_take_32 (&event->fields) >> 16;
  Thread *thread;

  if (event->fields.is_short)
    return;
  if (self->event_label == 0)
    self->event_label =
        ls_builder_intern_label (self->builder, "cpu-clock", "", LS_LABEL_SAMPLED_EVENT);
  waiting.sample =
      (LsSample){ .time_ns = event->time_ns,
                  .event = self->event_label,
                  .weight = self->weight,
                  .is_idle = tid == LS_ETL_IDLE_ID && !(flags & SAMPLE_IN_DPC_OR_ISR) };
  thread = get_thread (self, LS_ETL_NO_ID, tid);
  if (thread->waiting->len == MAX_WAITING_SAMPLES)
    flush (self, thread, NULL, 0);
  if (waiting.sample.is_idle)
    ls_builder_add_sample (self->builder, thread->track, &waiting.sample);
  else
    g_array_append_val (thread->waiting, waiting);
}

/* Kernel addresses have the top bit set. */
static gsize
measure_kernel_half (const LsEtlFields *frames)
{
  gsize size = 0;

  while (size < frames->n_left && frames->next[size + frames->pointer_bytes - 1] > G_MAXINT8)
    size += frames->pointer_bytes;
  return size;
}

/* Few recordings have stacks for switches, so a switch waits only once its stack begins to come. */
static void
expect_switch (LsEtlSamples *self, Thread *thread, guint32 tid, gint64 ticks)
{
  LsEtlThread *owner = ls_etl_system_get_thread (self->system, LS_ETL_NO_ID, tid);
  Waiting waiting = { .sample.time_ns = owner->switch_ns, .is_switch = TRUE, .ticks = ticks };

  if (ticks == 0 || owner->switch_ticks != ticks)
    return;
  owner->switch_ticks = 0;
  if (thread->waiting->len == MAX_WAITING_SAMPLES)
    flush (self, thread, NULL, 0);
  g_array_append_val (thread->waiting, waiting);
}

static void
add_stack (LsEtlSamples *self, LsEtlEvent *event)
{
  LsEtlFields *frames = &event->fields;
  gint64 ticks = (gint64) ls_etl_take (frames, 8);
  guint32 pid = ls_etl_take_32 (frames);
  guint32 tid = ls_etl_take_32 (frames);
  gsize kernel_size;
  Thread *thread;

  if (frames->is_short)
    return;
  frames->n_left -= frames->n_left % frames->pointer_bytes;
  kernel_size = measure_kernel_half (frames);
  thread = get_thread (self, pid, tid);
  expect_switch (self, thread, tid, ticks);
  for (guint i = 0; kernel_size > 0 && i < thread->waiting->len; i++)
    {
      Waiting *waiting = &g_array_index (thread->waiting, Waiting, i);

      if (waiting->ticks == ticks && waiting->kernel_bytes == NULL)
        {
          waiting->kernel_bytes = g_memdup2 (frames->next, kernel_size);
          waiting->kernel_half =
              (LsEtlFields){ waiting->kernel_bytes, kernel_size, frames->pointer_bytes, FALSE };
          break;
        }
    }
  ls_etl_skip (frames, kernel_size);
  if (frames->n_left > 0)
    flush (self, thread, frames, ticks);
}

static void
set_interval (LsEtlSamples *self, LsEtlEvent *event)
{
  guint32 source = ls_etl_take_32 (&event->fields);
  guint64 interval = ls_etl_take_32 (&event->fields);

  if (source == SOURCE_TIMER && interval > 0)
    self->weight = interval * INTERVAL_UNIT_NS;
}

void
ls_etl_samples_add (LsEtlSamples *self, LsEtlEvent *event)
{
  if (event->kind == LS_ETL_SAMPLE)
    add_sample (self, event);
  else if (event->kind == LS_ETL_STACK)
    add_stack (self, event);
  else
    set_interval (self, event);
}

void
ls_etl_samples_finish (LsEtlSamples *self)
{
  LsProblem problem = { .kind = LS_PROBLEM_MISSING_SYMBOLS,
                        .offset = LS_NO_OFFSET,
                        .detail = (char *) "PDB files are not read" };
  GHashTableIter iter;
  gpointer thread;

  g_hash_table_iter_init (&iter, self->threads);
  while (g_hash_table_iter_next (&iter, &thread, NULL))
    flush (self, thread, NULL, 0);
  problem.count = g_hash_table_size (self->used_modules);
  if (problem.count > 0)
    ls_builder_add_problem (self->builder, &problem);
}
