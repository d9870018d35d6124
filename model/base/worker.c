#include "model/base/worker.h"

typedef struct
{
  LsJobFunc run;
  gpointer owner;
  gpointer data;
} Job;

struct _LsWorker
{
  GThreadPool *pool;
  GMutex lock;
  GCond job_done;
  guint max_jobs;
  guint n_jobs; /* queued or running */
};

static void
run_job (gpointer data, gpointer worker)
{
  g_autofree Job *job = data;
  LsWorker *self = worker;

  job->run (job->owner, job->data);
  g_mutex_lock (&self->lock);
  self->n_jobs--;
  g_cond_signal (&self->job_done);
  g_mutex_unlock (&self->lock);
}

LsWorker *
ls_worker_new (guint max_jobs)
{
  LsWorker *self = g_new0 (LsWorker, 1);

  self->max_jobs = max_jobs;
  g_mutex_init (&self->lock);
  g_cond_init (&self->job_done);
  self->pool = g_thread_pool_new (run_job, self, 1, FALSE, NULL);
  return self;
}

void
ls_worker_free (LsWorker *self)
{
  g_thread_pool_free (self->pool, FALSE, TRUE);
  g_cond_clear (&self->job_done);
  g_mutex_clear (&self->lock);
  g_free (self);
}

/* Waits until at most @n_jobs are left, then counts @n_new more. */
static void
wait_for (LsWorker *self, guint n_jobs, guint n_new)
{
  g_mutex_lock (&self->lock);
  while (self->n_jobs > n_jobs)
    g_cond_wait (&self->job_done, &self->lock);
  self->n_jobs += n_new;
  g_mutex_unlock (&self->lock);
}

void
ls_worker_push (LsWorker *self, LsJobFunc run, gpointer owner, gpointer data)
{
  wait_for (self, self->max_jobs - 1, 1);
  g_thread_pool_push (self->pool, g_memdup2 (&(Job){ run, owner, data }, sizeof (Job)), NULL);
}

void
ls_worker_wait (LsWorker *self)
{
  wait_for (self, 0, 0);
}
