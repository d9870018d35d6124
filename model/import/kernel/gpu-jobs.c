#include "model/import/kernel/gpu-jobs.h"

#include "model/base/interner.h"
#include "model/builder/sorter.h"
#include "model/import/kernel/gpu-queues.h"

#include <string.h>

#define SORT_BUDGET_BYTES ((gsize) 8 << 20)
#define RECORDS_PER_CHECK 4096
/* Keeps these correlations apart from those of the format around the kernel's events. */
#define CORRELATION_BASE G_GUINT64_CONSTANT (0xd7a0c0de00000000)
/* A job without an end that began longer before the end of the recording has lost its signal. */
#define MAX_UNCLOSED_NS G_GINT64_CONSTANT (1000000000)
#define CATEGORY "gpu"

typedef struct
{
  gint64 submitted_ns; /* each may be LS_NO_TIME */
  gint64 started_ns;
  gint64 finished_ns;
  guint64 offset;
  guint32 submitter;
  guint32 submission; /* numbered from 1 */
  guint32 args;
  guint16 queue;
  gboolean is_address;
} Job;

static const Job no_job = { LS_NO_TIME, LS_NO_TIME, LS_NO_TIME };

typedef struct
{
  gint64 pid;
  gint64 tid;
} Submitter;

struct _LsGpuJobs
{
  LsBuilder *builder;
  LsProcesses *processes;
  LsGpuQueues *queues;
  LsInterner *submitters;
  LsSortPool *pool;
  LsSorter *steps[2]; /* by LsGpuStep.is_address */
  LsSorter *jobs;
  guint32 n_submissions;
  guint64 n_read;
  gboolean has_stopped;
};

LsGpuJobs *
ls_gpu_jobs_new (LsBuilder *builder, LsProcesses *processes)
{
  LsGpuJobs *self = g_new (LsGpuJobs, 1);
  LsSortPool *pool = ls_sort_pool_new (SORT_BUDGET_BYTES);

  *self = (LsGpuJobs){ .builder = builder,
                       .processes = processes,
                       .queues = ls_gpu_queues_new (builder),
                       .submitters = ls_interner_new (),
                       .pool = pool,
                       .steps = { ls_sorter_new (pool), ls_sorter_new (pool) },
                       .jobs = ls_sorter_new (pool) };
  ls_interner_add (self->submitters, &(Submitter){ LS_UNKNOWN_ID, LS_UNKNOWN_ID },
                   sizeof (Submitter));
  return self;
}

void
ls_gpu_jobs_free (LsGpuJobs *self)
{
  ls_gpu_queues_free (self->queues);
  ls_interner_free (self->submitters);
  ls_sort_pool_free (self->pool);
  g_free (self);
}

void
ls_gpu_jobs_add_step (LsGpuJobs *self, const LsGpuStep *step, LsOccurrence *event)
{
  LsRecord record = { .key = (gint64) step->fence,
                      .subkey = event->time_ns,
                      .offset = event->offset,
                      .args = event->args,
                      .rank = (guint16) step->stage };

  if (step->ring != NULL)
    record.flags = ls_gpu_queues_add (self->queues, step->vendor, step->device, step->ring);
  if (step->stage == LS_GPU_SUBMITTED)
    {
      record.label = ls_interner_add (self->submitters, &(Submitter){ step->pid, step->tid },
                                      sizeof (Submitter));
      record.extra = ++self->n_submissions;
      event->correlation = CORRELATION_BASE + record.extra;
    }
  ls_sorter_push (self->steps[step->is_address], &record);
}

static gboolean
read_record (LsGpuJobs *self, LsSorter *sorter, LsRecord *record)
{
  if (++self->n_read % RECORDS_PER_CHECK == 0 && !ls_builder_check (self->builder, NULL))
    self->has_stopped = TRUE;
  return !self->has_stopped && ls_sorter_next (sorter, record);
}

/* Moves @job on to the second sort, and empties it. */
static void
close_job (LsGpuJobs *self, Job *job)
{
  if (job->queue != LS_NO_GPU_QUEUE)
    {
      guint16 number = ls_gpu_queues_resolve (self->queues, job->queue);
      LsGpuQueue *queue = ls_gpu_queues_get (self->queues, number);

      queue->n_jobs[job->is_address]++;
      if (job->started_ns != LS_NO_TIME && job->finished_ns != LS_NO_TIME)
        {
          queue->n_finished[job->is_address]++;
          queue->last_finished_start_ns = MAX (queue->last_finished_start_ns, job->started_ns);
        }
      ls_sorter_push (self->jobs, &(LsRecord){ .key = job->started_ns,
                                               .subkey = job->finished_ns,
                                               .value = (guint64) job->submitted_ns,
                                               .offset = job->offset,
                                               .label = job->submitter,
                                               .args = job->args,
                                               .extra = job->submission,
                                               .rank = (guint16) job->is_address,
                                               .flags = number });
    }
  *job = no_job;
}

static Job
unpack_job (const LsRecord *record)
{
  return (Job){ .submitted_ns = (gint64) record->value,
                .started_ns = record->key,
                .finished_ns = record->subkey,
                .offset = record->offset,
                .submitter = record->label,
                .submission = record->extra,
                .args = record->args,
                .queue = record->flags,
                .is_address = record->rank };
}

/* A driver and the scheduler may both report a stage, and a preempted job starts again: the first
 * time counts. But an address that comes back belongs to a new job. */
static void
apply_step (LsGpuJobs *self, Job *job, const LsRecord *step, gboolean is_address)
{
  if (is_address
      && (step->rank == LS_GPU_SUBMITTED
          || (step->rank == LS_GPU_STARTED && job->started_ns != LS_NO_TIME)))
    close_job (self, job);
  job->is_address = is_address;
  if (step->rank == LS_GPU_FINISHED)
    {
      job->finished_ns = step->subkey;
      close_job (self, job);
      return;
    }
  if (ls_gpu_queues_has_device (self->queues, step->flags)
      || !ls_gpu_queues_has_device (self->queues, job->queue))
    job->queue = step->flags;
  if (job->started_ns != LS_NO_TIME
      || (step->rank == LS_GPU_SUBMITTED && job->submitted_ns != LS_NO_TIME))
    return;
  job->offset = step->offset;
  job->args = step->args;
  if (step->rank == LS_GPU_STARTED)
    {
      job->started_ns = step->subkey;
      return;
    }
  job->submitted_ns = step->subkey;
  job->submitter = step->label;
  job->submission = step->extra;
}

static void
join_steps (LsGpuJobs *self, gboolean is_address)
{
  Job job = no_job;
  gint64 fence = 0;
  LsRecord step;

  while (read_record (self, self->steps[is_address], &step))
    {
      if (step.key != fence)
        close_job (self, &job);
      fence = step.key;
      apply_step (self, &job, &step, is_address);
    }
  close_job (self, &job);
}

static guint32
make_label (LsGpuJobs *self, const Job *job, LsLabelKind kind)
{
  g_autofree char *fallback = NULL;
  const char *name = NULL;
  Submitter submitter;

  memcpy (&submitter, ls_interner_get (self->submitters, job->submitter), sizeof submitter);
  if (submitter.tid <= 0)
    return ls_builder_intern_label (self->builder, "GPU job", CATEGORY, kind);
  if (submitter.pid > 0)
    name = ls_processes_get_group (self->processes, submitter.pid)->name;
  if (name == NULL)
    name =
        ls_track_get_name (ls_processes_get_thread (self->processes, LS_UNKNOWN_ID, submitter.tid));
  if (name == NULL)
    name = fallback = g_strdup_printf ("Thread %" G_GINT64_FORMAT, submitter.tid);
  return ls_builder_intern_label (self->builder, name, CATEGORY, kind);
}

static LsOccurrence
make_start (LsGpuJobs *self, const Job *job, gint64 time_ns, LsLabelKind kind)
{
  return (LsOccurrence){ time_ns, make_label (self, job, kind), job->args,
                         job->submission ? CORRELATION_BASE + job->submission : 0, job->offset };
}

/* A ring runs one job at a time, so a job that was handed over early waits for the one before it.
 * One that overtakes it shows that this ring is not of that kind. */
static void
show_running (LsGpuJobs *self, const Job *job, LsGpuQueue *queue)
{
  gboolean is_in_order = job->finished_ns == LS_NO_TIME || job->finished_ns >= queue->busy_until_ns;
  gint64 start_ns = is_in_order ? MAX (job->started_ns, queue->busy_until_ns) : job->started_ns;
  LsOccurrence start = make_start (self, job, start_ns, LS_LABEL_GPU_JOB);

  ls_builder_add_job (self->builder, ls_gpu_queues_get_track (self->queues, job->queue), &start,
                      job->submitted_ns, job->finished_ns);
  queue->busy_until_ns = MAX (queue->busy_until_ns, job->finished_ns);
  queue->has_unclosed_job |= job->finished_ns == LS_NO_TIME;
}

/* Shows only what was measured: the wait, and the moment of a start that has no end. */
static void
show_partial (LsGpuJobs *self, const Job *job)
{
  gint64 waited_until_ns = job->started_ns != LS_NO_TIME ? job->started_ns : job->finished_ns;

  if (job->submitted_ns != LS_NO_TIME && waited_until_ns != LS_NO_TIME)
    {
      LsOccurrence start = make_start (self, job, job->submitted_ns, LS_LABEL_GPU_JOB);

      ls_builder_add_waiting (self->builder, ls_gpu_queues_get_track (self->queues, job->queue),
                              &start, waited_until_ns);
    }
  if (job->started_ns != LS_NO_TIME)
    {
      LsOccurrence instant = { job->started_ns,
                               ls_builder_intern_label (self->builder,
                                                        "Job started, end not recorded", CATEGORY,
                                                        LS_LABEL_ANNOTATION),
                               job->args, 0, job->offset };

      ls_builder_add_instant (self->builder, ls_gpu_queues_get_track (self->queues, job->queue),
                              &instant);
    }
}

static void
show_job (LsGpuJobs *self, const Job *job, gint64 last_ns)
{
  LsGpuQueue *queue = ls_gpu_queues_get (self->queues, job->queue);
  /* Before Linux 6.17, amdgpu and the scheduler report the same jobs under unrelated keys. */
  gboolean uses_addresses =
      queue->n_jobs[FALSE] == 0 || queue->n_finished[TRUE] > queue->n_finished[FALSE];
  gboolean was_running_at_end = !queue->has_unclosed_job && queue->n_finished[uses_addresses] > 0
                                && job->started_ns >= queue->last_finished_start_ns
                                && job->started_ns >= last_ns - MAX_UNCLOSED_NS;

  if (job->is_address != uses_addresses)
    return;
  if (job->started_ns != LS_NO_TIME && (job->finished_ns != LS_NO_TIME || was_running_at_end))
    show_running (self, job, queue);
  else
    show_partial (self, job);
}

void
ls_gpu_jobs_finish (LsGpuJobs *self, gint64 last_ns)
{
  g_autoptr (GError) error = NULL;
  LsRecord record;

  join_steps (self, FALSE);
  join_steps (self, TRUE);
  while (read_record (self, self->jobs, &record))
    {
      Job job = unpack_job (&record);

      show_job (self, &job, last_ns);
    }
  if (!ls_sort_pool_check (self->pool, &error))
    ls_builder_add_problem (
        self->builder, &(LsProblem){ LS_PROBLEM_READ_FAILED, 1, LS_NO_OFFSET, 0, error->message });
}
