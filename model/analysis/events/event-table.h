/* Every event in a scope, in time order: slices, API calls, GPU jobs, async spans, instants,
 * samples, frames and vsyncs. Without a filter, making the table reads only the blocks at the edges
 * of the range. It is a slow table, and these functions decompress too, so they are not for the
 * main thread. Once sorted it takes 4 bytes an event. */
#pragma once

#include "model/export/table.h"
#include "model/query/details.h"
#include "model/query/scope.h"

/* Whether the events of such a row are listed. */
gboolean ls_row_role_is_listed (LsRowRole role);

/* NULL if cancelled. */
LsTable *ls_event_table_new (const LsScope *scope, GCancellable *cancellable);

/* FALSE if the event's block is damaged. */
gboolean ls_event_table_locate (const LsTable *table, guint64 index, LsLocatedEvent *event);
/* FALSE if the event is not in the table. */
gboolean ls_event_table_find (const LsTable *table, const LsLocatedEvent *event, guint64 *index);
