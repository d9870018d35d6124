/* Work off the main thread, of which only the latest request matters. The owner keeps a slot for
 * each kind of job and cancels it when it goes away; a job holds no reference to its owner, so a
 * widget is never finalized on another thread. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* On a worker thread. */
  gpointer (*work) (gpointer input, GCancellable *cancellable, GError **error);
  /* On the main thread, unless the job was cancelled. Takes over @result. */
  void (*done) (gpointer owner, gpointer result, const GError *error);
  GDestroyNotify free_input;
  GDestroyNotify free_result;
} LsJobClass;

/* Cancels the job in @slot. The slot is NULL again by the time "done" is called. */
void ls_job_start (GCancellable **slot, const LsJobClass *class, gpointer owner, gpointer input);
void ls_job_cancel (GCancellable **slot);

/* Cancelled jobs count too, until they have stopped and freed what they held. */
guint ls_job_count (void);
/* Runs the main loop until there are none, or for @limit_ms. */
void ls_job_wait_for_all (guint limit_ms);
