#include "app/cli/progress-line.h"

#include <stdio.h>
#include <unistd.h>

#define INTERVAL_US (300 * G_TIME_SPAN_MILLISECOND)
#define ERASE_LINE "\r\033[K"

struct _LsProgressLine
{
  const char *action;
  LsProgress progress;
  GAsyncQueue *stop; /* anything in it ends the thread */
  GThread *thread;
};

static gpointer
show_progress (gpointer data)
{
  LsProgressLine *self = data;
  gboolean is_shown = FALSE;

  for (; g_async_queue_timeout_pop (self->stop, INTERVAL_US) == NULL; is_shown = TRUE)
    {
      double fraction = ls_progress_get (&self->progress);

      fprintf (stderr, ERASE_LINE "%s…", self->action);
      if (fraction >= 0)
        fprintf (stderr, " %.0f %%", fraction * 100);
    }
  if (is_shown)
    fputs (ERASE_LINE, stderr);
  return NULL;
}

LsProgressLine *
ls_progress_line_new (const char *action)
{
  LsProgressLine *self = g_new0 (LsProgressLine, 1);

  self->action = action;
  self->stop = g_async_queue_new ();
  if (isatty (STDERR_FILENO))
    self->thread = g_thread_new ("progress", show_progress, self);
  return self;
}

LsProgress *
ls_progress_line_get (LsProgressLine *self)
{
  return &self->progress;
}

void
ls_progress_line_free (LsProgressLine *self)
{
  g_async_queue_push (self->stop, self);
  if (self->thread != NULL)
    g_thread_join (self->thread);
  g_async_queue_unref (self->stop);
  g_free (self);
}
