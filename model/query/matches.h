/* Where the events that match a filter are, over a whole capture. Finding that out takes a scan;
 * afterwards it is immutable and quick enough to draw from at any zoom. */
#pragma once

#include "model/query/details.h"
#include "model/query/matcher.h"
#include "model/query/viewport.h"

/* In place of a label, for matches that have several or none. */
#define LS_MATCHES_MIXED G_MAXUINT32

typedef struct _LsMatches LsMatches;

/* NULL if cancelled. */
LsMatches *ls_matches_find (LsCapture *capture, LsMatcher *matcher, GCancellable *cancellable);
LsMatches *ls_matches_ref (LsMatches *self);
void ls_matches_unref (LsMatches *self);

guint64 ls_matches_count (const LsMatches *self);
gboolean ls_matches_has_lane (const LsMatches *self, const LsLane *lane);
gboolean ls_matches_has_event (const LsMatches *self, LsEventId id);

/* Sets each of the viewport's @columns to the label of the matches that touch it, or to 0. Unless
 * it @may_read, a block that is not in the cache is drawn coarsely; only one whose events the row
 * itself is drawn from is ever needed. FALSE if the row has no match at all. */
gboolean ls_matches_light_columns (const LsMatches *self, const LsRow *row,
                                   const LsViewport *viewport, gboolean may_read, guint32 *columns);
/* Whether a match starts in one of @n_parts equal parts of the capture, or very near it. */
gboolean ls_matches_starts_in_part (const LsMatches *self, guint part, guint n_parts);

/* Matches are in the order of their starts, and then of their ids. */
typedef struct
{
  gint64 start_ns;
  LsEventId id;
} LsMatchPlace;

/* Finds the first match from @place on, or the last before it, going round at the ends. Returns its
 * number, from 1, or 0 for none. Reads up to two blocks a row. */
guint64 ls_matches_step (const LsMatches *self, LsMatchPlace place, gboolean is_forward,
                         GCancellable *cancellable, LsLocatedEvent *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsMatches, ls_matches_unref)
