/* Measures how busy each GPU queue and core is in the selected range, for the notes beside them. */
#include "model/analysis/lane-load.h"
#include "widgets/job.h"
#include "widgets/timeline/timeline-private.h"

static gpointer
measure (gpointer scope, GCancellable *cancellable, GError **error)
{
  return ls_scope_dup_busy_shares (scope, cancellable);
}

static void
take_shares (gpointer owner, gpointer shares, const GError *error)
{
  LsTimeline *self = owner;

  g_free (self->busy_shares);
  self->scene.busy_shares = self->busy_shares = shares;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
free_scope (gpointer scope)
{
  ls_scope_clear (scope);
  g_free (scope);
}

void
ls_timeline_measure_busy (LsTimeline *self)
{
  static const LsJobClass job = { measure, take_shares, free_scope, g_free };
  LsScope scope = { ls_selection_get_capture (self->selection), self->scene.selection };

  ls_job_cancel (&self->busy_job);
  if (ls_range_length (scope.range) == 0)
    {
      take_shares (self, NULL, NULL);
      return;
    }
  scope = ls_scope_copy (&scope);
  ls_job_start (&self->busy_job, &job, self, g_memdup2 (&scope, sizeof scope));
}
