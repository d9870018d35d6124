/* Finds the least data that draws a row to the pixel: the summary of the highest node whose cells
 * are no wider than a pixel, or else the events. A row W pixels wide thus needs events from at most
 * 2 W / LS_SUMMARY_CELLS + 2 blocks, however large the capture. */
#pragma once

#include "model/query/viewport.h"
#include "model/store/capture.h"

/* Keeps a frame from waiting. Past the deadline, a block that is not in the cache is noted instead
 * of read, and a coarser summary is drawn in its place. */
typedef struct
{
  gint64 deadline_us; /* on the monotonic clock */
  GArray *missing;
} LsFetcher;

void ls_fetcher_init (LsFetcher *self, gint64 time_allowed_us);
void ls_fetcher_clear (LsFetcher *self);
/* Reads the blocks of a fetcher's @missing, on any thread. They stay in the cache while the result
 * lives, so a view that needs more than the cache's budget still comes to rest. */
GPtrArray *ls_fetch_missing (const GArray *missing, GCancellable *cancellable);

/* Gets the entries of @block from @first up to, not including, @last. */
typedef void (*LsVisibleFunc) (const LsBlock *block, guint first, guint last, gpointer data);

/* Without a @fetcher, it waits for every block. */
void ls_row_foreach_visible (const LsRow *row, const LsViewport *viewport, LsFetcher *fetcher,
                             LsVisibleFunc visit, gpointer data);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsFetcher, ls_fetcher_clear)
