#include "model/base/crew.h"

#include <pthread.h>

#define TASKS_PER_SEAT 4

typedef struct
{
  const LsTaskClass *class;
  gpointer owner;
  gpointer data;
  gboolean is_worked;
} Task;

/* The lock is not GLib's, which ThreadSanitizer cannot see. */
struct _LsCrew
{
  pthread_mutex_t lock;
  pthread_cond_t changed;
  GThread *threads[LS_CREW_MAX_SEATS]; /* by seat; 0 is the caller's */
  guint n_seats;
  guint n_seated;
  Task tasks[LS_CREW_MAX_SEATS * TASKS_PER_SEAT];
  guint64 n_finished;
  guint64 n_started;
  guint64 n_pushed;
  gboolean is_finishing;
  gboolean is_dismissed;
};

static Task *
get_task (LsCrew *self, guint64 number)
{
  return &self->tasks[number % G_N_ELEMENTS (self->tasks)];
}

/* Does one part of a task, or else waits for a change. The lock is held before and after. */
static void
step (LsCrew *self, guint seat)
{
  Task *task = get_task (self, self->n_finished);

  if (!self->is_finishing && self->n_finished < self->n_started && task->is_worked)
    {
      self->is_finishing = TRUE;
      pthread_mutex_unlock (&self->lock);
      if (task->class->finish != NULL)
        task->class->finish (task->owner, task->data);
      pthread_mutex_lock (&self->lock);
      self->is_finishing = FALSE;
      self->n_finished++;
      pthread_cond_broadcast (&self->changed);
    }
  else if (self->n_started < self->n_pushed)
    {
      task = get_task (self, self->n_started++);
      pthread_mutex_unlock (&self->lock);
      if (task->class->work != NULL)
        task->class->work (task->owner, task->data, seat);
      pthread_mutex_lock (&self->lock);
      task->is_worked = TRUE;
      pthread_cond_broadcast (&self->changed);
    }
  else
    pthread_cond_wait (&self->changed, &self->lock);
}

static gpointer
serve (gpointer data)
{
  LsCrew *self = data;
  guint seat;

  pthread_mutex_lock (&self->lock);
  seat = ++self->n_seated;
  while (!self->is_dismissed)
    step (self, seat);
  pthread_mutex_unlock (&self->lock);
  return NULL;
}

LsCrew *
ls_crew_new (void)
{
  LsCrew *self = g_new0 (LsCrew, 1);

  pthread_mutex_init (&self->lock, NULL);
  pthread_cond_init (&self->changed, NULL);
  self->n_seats = MIN (g_get_num_processors (), LS_CREW_MAX_SEATS);
  return self;
}

void
ls_crew_free (LsCrew *self)
{
  ls_crew_wait (self);
  pthread_mutex_lock (&self->lock);
  self->is_dismissed = TRUE;
  pthread_cond_broadcast (&self->changed);
  pthread_mutex_unlock (&self->lock);
  for (guint seat = 1; seat < self->n_seats; seat++)
    g_clear_pointer (&self->threads[seat], g_thread_join);
  pthread_cond_destroy (&self->changed);
  pthread_mutex_destroy (&self->lock);
  g_free (self);
}

void
ls_crew_push (LsCrew *self, const LsTaskClass *class, gpointer owner, gpointer task)
{
  pthread_mutex_lock (&self->lock);
  while (self->n_pushed - self->n_finished >= (guint64) self->n_seats * TASKS_PER_SEAT)
    step (self, 0);
  /* A small job starts no thread, and one that cannot be started leaves its work to the others. */
  if (self->n_pushed > 0 && self->n_pushed < self->n_seats)
    self->threads[self->n_pushed] = g_thread_try_new ("crew", serve, self, NULL);
  *get_task (self, self->n_pushed++) = (Task){ class, owner, task };
  pthread_cond_signal (&self->changed);
  pthread_mutex_unlock (&self->lock);
}

void
ls_crew_wait (LsCrew *self)
{
  pthread_mutex_lock (&self->lock);
  while (self->n_finished < self->n_pushed)
    step (self, 0);
  pthread_mutex_unlock (&self->lock);
}
