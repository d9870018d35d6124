#include "widgets/panes/pointing.h"

void
ls_selection_point_at (LsSelection *selection, const LsPointer *pointer)
{
  LsLocatedEvent event;

  ls_selection_set_highlight (selection, pointer->highlight, 0);
  if (ls_range_length (pointer->range) > 0)
    ls_selection_zoom_to (selection, pointer->range);
  if (pointer->has_event
      && ls_capture_locate (ls_selection_get_capture (selection), pointer->event, &event))
    ls_selection_set_event (selection, &event, TRUE);
}
