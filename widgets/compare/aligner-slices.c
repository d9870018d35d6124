/* Aligning by events. */
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/compare/aligner-private.h"

#define MAX_NAME_CHARACTERS 20

static void
show_slices (LsAligner *self, const LsLocatedEvent *events, LsAnchorShowing showing)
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
  ls_aligner_apply (self, anchors, showing);
}

void
ls_aligner_by_selected (LsAligner *self)
{
  const LsDetails *a = ls_selection_get_details (self->selections[LS_SIDE_A]);
  const LsDetails *b = ls_selection_get_details (self->selections[LS_SIDE_B]);

  if (a != NULL && b != NULL)
    show_slices (self, (LsLocatedEvent[]){ a->own, b->own }, LS_SHOW_IN_PLACE);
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
      show_slices (self, events, LS_SHOW_IN_PLACE);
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

typedef struct
{
  char *name;
  LsScope scopes[LS_N_SIDES]; /* without a capture where there is nothing to look for */
  LsLocatedEvent events[LS_N_SIDES];
  gboolean is_found[LS_N_SIDES];
} LongestSearch;

static void
clear_longest (gpointer data)
{
  LongestSearch *search = data;

  g_free (search->name);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (search->scopes[side].capture != NULL)
      ls_scope_clear (&search->scopes[side]);
}

static void
release_longest (gpointer search)
{
  g_atomic_rc_box_release_full (search, clear_longest);
}

static gpointer
find_longest (gpointer input, GCancellable *cancellable, GError **error)
{
  LongestSearch *search = input;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    search->is_found[side] = search->scopes[side].capture != NULL
                             && ls_find_longest (&search->scopes[side], search->name,
                                                 &search->events[side], cancellable);
  return g_atomic_rc_box_acquire (search);
}

static void
take_longest (gpointer owner, gpointer result, const GError *error)
{
  LsAligner *self = owner;
  LongestSearch *search = result;
  LsSide shown = search->is_found[self->leader] ? self->leader : !self->leader;
  const LsEvent *event = &search->events[shown].event;
  /* A sample has no length to zoom to. */
  gboolean has_length = event->end_ns > event->start_ns;

  if (!search->is_found[shown])
    ls_aligner_notify (self, _ ("Neither timeline has an event of that name"));
  else if (search->is_found[!shown])
    show_slices (self, search->events, has_length ? LS_SHOW_FITTED : LS_SHOW_IN_PLACE);
  else
    {
      ls_aligner_set_leader (self, shown);
      if (has_length)
        ls_selection_zoom_to (self->selections[shown], (LsRange){ event->start_ns, event->end_ns });
      ls_aligner_notify (self, shown == LS_SIDE_A ? _ ("Only A has this") : _ ("Only B has this"));
    }
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (search->is_found[side])
      ls_selection_set_event (self->selections[side], &search->events[side], side == shown);
  release_longest (search);
}

void
ls_aligner_by_longest (LsAligner *self, const char *name, const char *const *terms)
{
  static const LsJobClass job = { find_longest, take_longest, release_longest, release_longest };
  LongestSearch *search = g_atomic_rc_box_new0 (LongestSearch);

  search->name = g_strdup (name);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_autoptr (LsFilter) filter = ls_filter_parse (terms[side], NULL, NULL);
      g_auto (LsScope) scope = ls_selection_dup_scope (self->selections[side]);

      if (filter != NULL)
        search->scopes[side] =
            (LsScope){ ls_capture_ref (scope.capture), scope.range,
                       scope.lanes ? g_bytes_ref (scope.lanes) : NULL,
                       ls_matcher_new_within (scope.capture, filter, scope.matcher) };
    }
  ls_job_start (&self->job, &job, self, search);
}
