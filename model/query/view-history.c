#include "model/query/view-history.h"

#include <string.h>

void
ls_view_history_leave (LsViewHistory *self, const LsView *view, gboolean is_jump, gint64 now_us)
{
  gboolean goes_on = !is_jump && now_us < self->burst_end_us;

  self->burst_end_us = is_jump ? 0 : now_us + LS_VIEW_HISTORY_PAUSE_US;
  if (goes_on)
    return;
  self->views[self->position++] = *view;
  if (self->position == LS_VIEW_HISTORY_LENGTH)
    memmove (self->views, self->views + 1, --self->position * sizeof *view);
  self->count = self->position + 1;
}

gboolean
ls_view_history_step (LsViewHistory *self, gboolean goes_forward, LsView *view)
{
  if (goes_forward ? self->position + 1 >= self->count : self->position == 0)
    return FALSE;
  self->views[self->position] = *view;
  self->position = goes_forward ? self->position + 1 : self->position - 1;
  self->burst_end_us = 0;
  *view = self->views[self->position];
  return TRUE;
}
