#include "model/builder/flow-binding.h"

#include "model/query/nearest.h"

/* Up to here, looking at every row is quicker than keeping a tournament. */
#define FEW_ROWS 32

/* A slice, and how well it suits a point: lower is better, compared member by member. */
typedef struct
{
  gint64 miss_ns;
  gboolean is_no_work;
  gint64 size;

  gboolean exists;
  guint32 label;
  LsEventId id;
} Fit;

/* The best that some rows have for any point in @valid. */
typedef struct
{
  LsRange valid;
  Fit around;
  Fit next;
} Offer;

typedef struct
{
  GHashTable *tournaments;
  const LsFlowPoint *point;
  Fit best;
} Search;

/* A tie goes to the @later row, which is the deeper one. */
static const Fit *
choose (const Fit *earlier, const Fit *later)
{
  if (!earlier->exists || !later->exists)
    return later->exists ? later : earlier;
  if (later->miss_ns != earlier->miss_ns)
    return later->miss_ns < earlier->miss_ns ? later : earlier;
  if (later->is_no_work != earlier->is_no_work)
    return earlier->is_no_work ? later : earlier;
  return later->size <= earlier->size ? later : earlier;
}

static Fit
make_fit (const LsRow *row, const LsNeighbour *slice, gint64 miss_ns, gint64 size)
{
  return (Fit){ miss_ns, !ls_row_role_is_work (row->role), size, TRUE, slice->label, slice->id };
}

static Offer
ask_row (const LsRow *row, gint64 time_ns)
{
  Offer offer = { .valid = { time_ns, G_MAXINT64 } };
  LsNeighbour before;
  LsNeighbour after;

  if (!ls_row_role_has_slices (row->role) && row->role != LS_ROW_INSTANTS)
    return offer;
  ls_row_find_neighbours (row, time_ns, &before, &after);
  if (after.exists)
    {
      /* The outermost of the slices that start first. */
      offer.next = make_fit (row, &after, after.span.start_ns, -ls_range_length (after.span));
      offer.valid.end_ns = after.span.start_ns;
    }
  if (after.exists && after.span.start_ns == time_ns)
    offer.around = make_fit (row, &after, 0, ls_range_length (after.span));
  else if (before.exists && before.span.end_ns >= time_ns)
    {
      /* Times are often rounded, so the very end of a slice will do if nothing else does. */
      offer.around =
          make_fit (row, &before, before.span.end_ns == time_ns, ls_range_length (before.span));
      offer.valid.end_ns = before.span.end_ns;
    }
  offer.valid.end_ns = MAX (offer.valid.end_ns, time_ns + 1);
  return offer;
}

/* Node n of a tournament has the offer of the rows from @first up to @last, and nodes 2n and 2n + 1
 * those of its halves. Points come in time order, so a row is asked again only when one of its
 * slices starts or ends. */
static const Offer *
ask_rows (Offer *tournament, gsize node, const LsLane *lane, guint first, guint last,
          gint64 time_ns)
{
  Offer *offer = &tournament[node];
  guint middle = first + (last - first) / 2;
  const Offer *upper;
  const Offer *lower;

  if (offer->valid.start_ns <= time_ns && time_ns < offer->valid.end_ns)
    return offer;
  if (middle == first)
    {
      *offer = ask_row (ls_lane_get_row (lane, first), time_ns);
      return offer;
    }
  upper = ask_rows (tournament, 2 * node, lane, first, middle, time_ns);
  lower = ask_rows (tournament, 2 * node + 1, lane, middle, last, time_ns);
  *offer = (Offer){ { time_ns, MIN (upper->valid.end_ns, lower->valid.end_ns) },
                    *choose (&upper->around, &lower->around),
                    *choose (&upper->next, &lower->next) };
  return offer;
}

/* FALSE if what is offered has another label than the point asks for. */
static gboolean
consider (Search *search, const Offer *offer)
{
  const Fit *fit = search->point->joins_next ? &offer->next : &offer->around;

  if (fit->exists && search->point->label != 0 && fit->label != search->point->label)
    return FALSE;
  search->best = *choose (&search->best, fit);
  return TRUE;
}

static const Offer *
ask_tall_lane (Search *search, const LsLane *lane)
{
  Offer *tournament = g_hash_table_lookup (search->tournaments, lane);

  if (tournament == NULL)
    {
      tournament = g_new0 (Offer, (gsize) 2 << g_bit_storage (lane->rows->len - 1));
      g_hash_table_insert (search->tournaments, (gpointer) lane, tournament);
    }
  return ask_rows (tournament, 1, lane, 0, lane->rows->len, search->point->time_ns);
}

static void
search_lane (Search *search, const LsLane *lane)
{
  gboolean may_be_deeper = TRUE;

  if (lane == NULL
      || (lane->rows->len > FEW_ROWS && consider (search, ask_tall_lane (search, lane))))
    return;
  for (guint i = 0; i < lane->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (lane, i);
      Offer offer;

      if (row->role == LS_ROW_NESTED && !may_be_deeper)
        continue;
      offer = ask_row (row, search->point->time_ns);
      consider (search, &offer);
      if (row->role == LS_ROW_NESTED)
        may_be_deeper = search->point->joins_next || offer.around.exists;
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
  return search->best.exists;
}

GHashTable *
ls_flow_tournaments_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

gboolean
ls_track_bind_flow_point (const LsTrack *track, const LsFlowPoint *point, GHashTable *tournaments,
                          LsEventId *id)
{
  Search search = { tournaments, point };
  /* Work flows from threads to GPUs. */
  const LsTrack *likelier = point->role == LS_FLOW_START ? track : track->gpu_twin;
  const LsTrack *other = point->role == LS_FLOW_START ? track->gpu_twin : track;

  if (!search_track (&search, likelier) && !search_track (&search, other))
    return FALSE;
  *id = search.best.id;
  return TRUE;
}
