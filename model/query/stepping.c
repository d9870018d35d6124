#include "model/query/stepping.h"

#include "model/query/nearest.h"

/* The first event from @index on, going by @step. */
static gboolean
scan (const LsRow *row, gint64 index, int step, const LsMatches *matches, GCancellable *cancellable,
      LsLocatedEvent *found)
{
  if (matches != NULL && !ls_matches_has_lane (matches, row->lane))
    return FALSE;
  for (; index >= 0 && index < row->n_events; index += step)
    {
      LsEventId id = ls_event_id (row, (guint32) index);

      if (index % LS_BLOCK_EVENTS == 0 && g_cancellable_is_cancelled (cancellable))
        return FALSE;
      if (matches != NULL && !ls_matches_has_event (matches, id))
        continue;
      /* A damaged block is passed as a whole, and an idle core has nothing to show. */
      if (!ls_capture_locate (row->capture, id, found))
        index += (step > 0 ? LS_BLOCK_EVENTS - 1 : 0) - index % LS_BLOCK_EVENTS;
      else if (row->role != LS_ROW_CORE || found->event.label != 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
ls_step_along (const LsLocatedEvent *from, gboolean goes_forward, const LsMatches *matches,
               GCancellable *cancellable, LsLocatedEvent *found)
{
  int step = goes_forward ? 1 : -1;

  return scan (from->row, (gint64) ls_event_id_get_index (from->id) + step, step, matches,
               cancellable, found);
}

static gboolean
touches (const LsEvent *event, LsRange range)
{
  return !ls_span_is_before (event->start_ns, event->end_ns, range.start_ns)
         && event->start_ns < range.end_ns;
}

gboolean
ls_step_into (const LsRow *row, gint64 time_ns, LsRange range, const LsMatches *matches,
              GCancellable *cancellable, LsLocatedEvent *found)
{
  LsRange extent = ls_row_get_root (row)->extent;
  LsNeighbour before;
  LsNeighbour after;
  LsLocatedEvent later;
  gboolean has_earlier;
  gboolean has_later;

  if (extent.end_ns < range.start_ns || extent.start_ns >= range.end_ns)
    return FALSE;
  ls_row_find_neighbours (row, time_ns + 1, &before, &after);
  has_earlier = before.exists
                && scan (row, ls_event_id_get_index (before.id), -1, matches, cancellable, found)
                && touches (&found->event, range);
  has_later = after.exists
              && scan (row, ls_event_id_get_index (after.id), 1, matches, cancellable, &later)
              && touches (&later.event, range);
  if (has_later && (!has_earlier || later.event.start_ns - time_ns < time_ns - found->event.end_ns))
    *found = later;
  return has_earlier || has_later;
}
