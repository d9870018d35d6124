/* Aligning by selected events. */
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/compare/aligner-private.h"

#define MAX_NAME_CHARACTERS 20

static void
show_slices (LsAligner *self, const LsLocatedEvent *events)
{
  LsRange anchors[LS_N_SIDES];

  ls_aligner_begin (self, LS_BY_SLICE);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const LsEvent *event = &events[side].event;
      g_autofree char *name = ls_text_dup_line (
          ls_capture_get_name (events[side].row->capture, event->label), MAX_NAME_CHARACTERS);
      g_autofree char *length = ls_format_duration (event->end_ns - event->start_ns);

      anchors[side] = (LsRange){ event->start_ns, event->end_ns };
      if (ls_row_role_has_slices (events[side].row->role))
        self->anchor_texts[side] = g_strdup_printf ("%s: %s", name, length);
    }
  ls_aligner_apply (self, anchors, LS_SHOW_IN_PLACE);
}

void
ls_aligner_by_selected (LsAligner *self)
{
  const LsDetails *a = ls_selection_get_details (self->selections[LS_SIDE_A]);
  const LsDetails *b = ls_selection_get_details (self->selections[LS_SIDE_B]);

  if (a != NULL && b != NULL)
    show_slices (self, (LsLocatedEvent[]){ a->own, b->own });
  else
    ls_aligner_notify (self, _ ("Select an event on each side first"));
}

static gpointer
find_counterpart (gpointer input, GCancellable *cancellable, GError **error)
{
  LsAnchorSearch *search = input;
  LsRange own = search->ranges[search->leader];
  gboolean is_inside =
      search->slice.event.start_ns >= own.start_ns && search->slice.event.start_ns < own.end_ns;
  /* A range on one side alone, as after a double click, says nothing of where to count from. */
  gboolean uses_ranges = is_inside && search->ranges[!search->leader].end_ns != LS_RANGE_ALL.end_ns;

  search->counterpart = ls_find_counterpart (
      &search->slice, uses_ranges ? own : LS_RANGE_ALL, search->captures[!search->leader],
      uses_ranges ? search->ranges[!search->leader] : LS_RANGE_ALL, cancellable);
  return g_atomic_rc_box_acquire (search);
}

static void
take_counterpart (gpointer owner, gpointer result, const GError *error)
{
  LsAligner *self = owner;
  LsAnchorSearch *search = result;
  LsLocatedEvent events[LS_N_SIDES] = { search->slice, search->slice };

  events[!search->leader] = search->counterpart.event;
  if (search->counterpart.number == 0)
    ls_aligner_notify (self, _ ("The other side has no slice of that name"));
  else
    {
      show_slices (self, events);
      ls_selection_set_event (self->selections[!search->leader], &search->counterpart.event, FALSE);
      if (search->counterpart.number < search->counterpart.wanted_number)
        ls_aligner_notify (self, _ ("The other side has fewer of these, so its last one is used"));
    }
  ls_anchor_search_release (search);
}

void
ls_aligner_by_slice (LsAligner *self)
{
  static const LsJobClass job = { find_counterpart, take_counterpart, ls_anchor_search_release,
                                  ls_anchor_search_release };
  const LsDetails *selected = ls_selection_get_details (self->selections[self->leader]);
  LsAnchorSearch *search;

  if (selected == NULL || !ls_row_role_has_slices (selected->own.row->role))
    {
      ls_aligner_notify (self, _ ("Select a slice first"));
      return;
    }
  search = ls_aligner_new_search (self);
  search->slice = selected->own;
  ls_job_start (&self->job, &job, self, search);
}
