/* Where the events that match a filter are, over a whole capture. Finding that out takes a scan;
 * afterwards it is immutable and quick enough to draw from at any zoom. */
#pragma once

#include "model/query/matcher.h"

typedef struct _LsMatches LsMatches;

/* NULL if cancelled. */
LsMatches *ls_matches_find (LsCapture *capture, LsMatcher *matcher, GCancellable *cancellable);
LsMatches *ls_matches_ref (LsMatches *self);
void ls_matches_unref (LsMatches *self);

guint64 ls_matches_count (const LsMatches *self);
gboolean ls_matches_has_lane (const LsMatches *self, const LsLane *lane);
gboolean ls_matches_has_event (const LsMatches *self, LsEventId id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsMatches, ls_matches_unref)
