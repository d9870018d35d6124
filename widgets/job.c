#include "widgets/job.h"

#include <sys/resource.h>

/* Several scans at once must not keep the main thread from its core. */
#define WORKER_NICENESS 10

typedef struct
{
  const LsJobClass *class;
  GCancellable **slot;
  gpointer input;
  gpointer result; /* until the owner has it */
} Job;

static int n_jobs; /* atomic */

/* On either thread. */
static void
free_job (gpointer data)
{
  Job *job = data;

  if (job->result != NULL && job->class->free_result != NULL)
    job->class->free_result (job->result);
  if (job->class->free_input != NULL)
    job->class->free_input (job->input);
  g_free (job);
  if (g_atomic_int_dec_and_test (&n_jobs))
    g_main_context_wakeup (NULL);
}

static void
work (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;

  /* On Linux, this is of the calling thread alone. */
  setpriority (PRIO_PROCESS, 0, WORKER_NICENESS);
  job->result = job->class->work (job->input, cancellable, &error);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
finish (GObject *source, GAsyncResult *outcome, gpointer owner)
{
  GTask *task = G_TASK (outcome);
  Job *job = g_task_get_task_data (task);
  g_autoptr (GError) error = NULL;
  gpointer result;

  if (g_cancellable_is_cancelled (g_task_get_cancellable (task)))
    return;
  g_clear_object (job->slot);
  result = g_task_propagate_boolean (task, &error) ? g_steal_pointer (&job->result) : NULL;
  job->class->done (owner, result, error);
}

void
ls_job_start (GCancellable **slot, const LsJobClass *class, gpointer owner, gpointer input)
{
  g_autoptr (GTask) task = NULL;

  ls_job_cancel (slot);
  g_atomic_int_inc (&n_jobs);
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

guint
ls_job_count (void)
{
  return (guint) g_atomic_int_get (&n_jobs);
}

static void
forget_timer (gpointer timer)
{
  *(guint *) timer = 0;
}

void
ls_job_wait_for_all (guint limit_ms)
{
  guint timer = g_timeout_add_once (limit_ms, forget_timer, &timer);

  while (timer != 0 && ls_job_count () > 0)
    g_main_context_iteration (NULL, TRUE);
  g_clear_handle_id (&timer, g_source_remove);
}
