#include "model/builder/flow-binding.h"

#include "model/query/nearest.h"

/* How well a slice suits the point; lower is better, compared member by member. */
typedef struct
{
  gint64 miss_ns;
  gboolean is_no_work;
  gint64 size;
} Fit;

typedef struct
{
  const LsFlowPoint *point;
  gboolean is_found;
  Fit fit;
  LsEventId id;
} Search;

static gboolean
is_better (const Fit *a, const Fit *b)
{
  if (a->miss_ns != b->miss_ns)
    return a->miss_ns < b->miss_ns;
  /* A tie goes to the later row, which is the deeper one. */
  return a->is_no_work != b->is_no_work ? b->is_no_work : a->size <= b->size;
}

static void
consider (Search *search, const LsRow *row, const LsNeighbour *slice, gint64 miss_ns, gint64 size)
{
  Fit fit = { miss_ns, !ls_row_role_is_work (row->role), size };

  if (search->point->label != 0 && slice->label != search->point->label)
    return;
  if (!search->is_found || is_better (&fit, &search->fit))
    *search = (Search){ search->point, TRUE, fit, slice->id };
}

/* Returns whether the row has a slice around the point. */
static gboolean
search_row (Search *search, const LsRow *row)
{
  gint64 time_ns = search->point->time_ns;
  LsNeighbour before;
  LsNeighbour after;

  ls_row_find_neighbours (row, time_ns, &before, &after);
  if (search->point->joins_next)
    {
      /* The outermost of the slices that start first. */
      if (after.exists)
        consider (search, row, &after, after.span.start_ns - time_ns,
                  -ls_range_length (after.span));
      return TRUE;
    }
  if (after.exists && after.span.start_ns == time_ns)
    consider (search, row, &after, 0, ls_range_length (after.span));
  else if (before.exists && before.span.end_ns >= time_ns)
    /* Times are often rounded, so the very end of a slice will do if nothing else does. */
    consider (search, row, &before, before.span.end_ns == time_ns, ls_range_length (before.span));
  else
    return FALSE;
  return TRUE;
}

static void
search_lane (Search *search, const LsLane *lane)
{
  gboolean may_be_deeper = TRUE;

  for (guint i = 0; lane != NULL && i < lane->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (lane, i);

      if (!ls_row_role_has_slices (row->role) && row->role != LS_ROW_INSTANTS)
        continue;
      if (row->role != LS_ROW_NESTED)
        search_row (search, row);
      else if (may_be_deeper)
        may_be_deeper = search_row (search, row);
    }
}

static gboolean
search_track (Search *search, const LsTrack *track)
{
  if (track != NULL)
    {
      search_lane (search, track->lane);
      search_lane (search, track->api_lane);
    }
  return search->is_found;
}

gboolean
ls_track_bind_flow_point (const LsTrack *track, const LsFlowPoint *point, LsEventId *id)
{
  Search search = { .point = point };
  /* Work flows from threads to GPUs. */
  const LsTrack *likelier = point->role == LS_FLOW_START ? track : track->gpu_twin;
  const LsTrack *other = point->role == LS_FLOW_START ? track->gpu_twin : track;

  if (!search_track (&search, likelier) && !search_track (&search, other))
    return FALSE;
  *id = search.id;
  return TRUE;
}
