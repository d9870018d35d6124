/* From one event to another, as the arrow keys go. Under a filter the next match may be millions of
 * events away, so keep these off the main thread. @matches may be NULL for every event. Each
 * returns FALSE if there is no such event, or when cancelled. */
#pragma once

#include "model/query/details.h"
#include "model/query/matches.h"

/* The event after or before @from in its row. */
gboolean ls_step_along (const LsLocatedEvent *from, gboolean goes_forward, const LsMatches *matches,
                        GCancellable *cancellable, LsLocatedEvent *found);

/* Of the events of @row that touch @range, the nearest to @time_ns, which lies in that range. */
gboolean ls_step_into (const LsRow *row, gint64 time_ns, LsRange range, const LsMatches *matches,
                       GCancellable *cancellable, LsLocatedEvent *found);
