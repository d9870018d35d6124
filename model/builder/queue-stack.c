#include "model/builder/queue-stack.h"

#include <string.h>

struct _LsQueueStack
{
  LsRowContext *context;
  LsEvent levels[LS_QUEUE_MAX_LEVELS]; /* each starts when it reached its level */
  guint n_levels;
  GQueue deeper; /* LsEvent */
  LsRowWriter *writers[LS_QUEUE_MAX_LEVELS];
};

LsQueueStack *
ls_queue_stack_new (LsRowContext *context)
{
  LsQueueStack *self = g_new0 (LsQueueStack, 1);

  self->context = context;
  return self;
}

static void
end_step (LsQueueStack *self, guint level, gint64 time_ns)
{
  LsEvent step = self->levels[level];

  self->levels[level].start_ns = step.end_ns = time_ns;
  if (step.start_ns == time_ns)
    return;
  if (self->writers[level] == NULL)
    self->writers[level] = ls_row_writer_new (self->context, LS_ROW_QUEUED, level);
  ls_row_writer_add (self->writers[level], &step);
}

static void
fill_from_deeper (LsQueueStack *self, gint64 time_ns)
{
  while (self->n_levels < LS_QUEUE_MAX_LEVELS && self->deeper.length > 0)
    {
      g_autofree LsEvent *packet = g_queue_pop_head (&self->deeper);

      packet->start_ns = time_ns;
      if (packet->end_ns > time_ns)
        self->levels[self->n_levels++] = *packet;
    }
}

static guint
find_first_to_leave (const LsQueueStack *self)
{
  guint first = 0;

  for (guint level = 1; level < self->n_levels; level++)
    if (self->levels[level].end_ns < self->levels[first].end_ns)
      first = level;
  return first;
}

static void
drain_until (LsQueueStack *self, gint64 time_ns)
{
  while (self->n_levels > 0)
    {
      guint leaving = find_first_to_leave (self);
      gint64 leaves_ns = self->levels[leaving].end_ns;

      if (leaves_ns > time_ns)
        return;
      for (guint level = leaving; level < self->n_levels; level++)
        end_step (self, level, leaves_ns);
      self->n_levels--;
      memmove (self->levels + leaving, self->levels + leaving + 1,
               (self->n_levels - leaving) * sizeof (LsEvent));
      fill_from_deeper (self, leaves_ns);
    }
}

void
ls_queue_stack_add (LsQueueStack *self, const LsEvent *packet)
{
  drain_until (self, packet->start_ns);
  if (self->n_levels < LS_QUEUE_MAX_LEVELS)
    self->levels[self->n_levels++] = *packet;
  else
    g_queue_push_tail (&self->deeper, g_memdup2 (packet, sizeof *packet));
}

void
ls_queue_stack_finish (LsQueueStack *self, LsLane *lane)
{
  drain_until (self, G_MAXINT64);
  for (guint level = LS_QUEUE_MAX_LEVELS; level-- > 0;)
    if (self->writers[level] != NULL)
      ls_row_writer_finish (self->writers[level], lane);
  g_free (self);
}
