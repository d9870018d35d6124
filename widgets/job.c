#include "widgets/job.h"

#include <sys/resource.h>

/* Several scans at once must not keep the main thread from its core. */
#define WORKER_NICENESS 10

typedef struct
{
  const LsJobClass *class;
  GCancellable **slot;
  gpointer input;
} Job;

static void
free_job (gpointer data)
{
  Job *job = data;

  if (job->class->free_input != NULL)
    job->class->free_input (job->input);
  g_free (job);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  gpointer result;

  /* On Linux, this is of the calling thread alone. */
  setpriority (PRIO_PROCESS, 0, WORKER_NICENESS);
  result = job->class->work (job->input, cancellable, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, result ? job->class->free_result : NULL);
}

static void
finish (GObject *source, GAsyncResult *outcome, gpointer owner)
{
  GTask *task = G_TASK (outcome);
  const Job *job = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  gpointer result;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;
  g_clear_object (job->slot);
  result = g_task_propagate_pointer (task, &error);
  job->class->done (owner, result, error);
}

void
ls_job_start (GCancellable **slot, const LsJobClass *class, gpointer owner, gpointer input)
{
  g_autoptr (GTask) task = NULL;

  ls_job_cancel (slot);
  *slot = g_cancellable_new ();
  task = g_task_new (NULL, *slot, finish, owner);
  g_task_set_task_data (task, g_memdup2 (&(Job){ class, slot, input }, sizeof (Job)), free_job);
  g_task_run_in_thread (task, work);
}

void
ls_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
