#include "model/query/visible.h"

#include "model/store/cache.h"
#include "model/store/summary.h"

typedef struct
{
  const LsRow *row;
  const LsNode *node;
  const LsChunk *chunk;
} Request;

typedef struct
{
  LsRange range;
  double ns_per_px;
  LsFetcher *fetcher;
  LsVisibleFunc visit;
  gpointer data;
} Walk;

void
ls_fetcher_init (LsFetcher *self, gint64 time_allowed_us)
{
  *self = (LsFetcher){ g_get_monotonic_time () + time_allowed_us,
                       g_array_new (FALSE, FALSE, sizeof (Request)) };
}

void
ls_fetcher_clear (LsFetcher *self)
{
  g_clear_pointer (&self->missing, g_array_unref);
}

GPtrArray *
ls_fetch_missing (const GArray *missing, GCancellable *cancellable)
{
  GPtrArray *blocks = g_ptr_array_new_with_free_func ((GDestroyNotify) ls_block_release);

  for (guint i = 0; i < missing->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const Request *request = &g_array_index (missing, Request, i);
      LsBlock *block = ls_row_acquire (request->row, request->node, request->chunk);

      if (block != NULL)
        g_ptr_array_add (blocks, block);
    }
  return blocks;
}

/* Sets *@is_late if the block was left for later. */
static LsBlock *
fetch (LsFetcher *fetcher, Request request, gboolean *is_late)
{
  /* A root is what everything else falls back on, and there is only one for each row in view. */
  gboolean may_wait = fetcher == NULL || request.node == ls_row_get_root (request.row)
                      || g_get_monotonic_time () < fetcher->deadline_us;
  LsBlock *block = may_wait ? ls_row_acquire (request.row, request.node, request.chunk)
                            : ls_cache_lookup (request.chunk);

  *is_late =
      block == NULL && !may_wait && !ls_capture_is_damaged (request.row->capture, *request.chunk);
  if (*is_late)
    g_array_append_val (fetcher->missing, request);
  return block;
}

static LsBlock *
find_stand_in (const LsRow *row, guint level, guint32 index)
{
  const LsNode *root = ls_row_get_root (row);

  for (; level + 1 < row->n_levels; level++, index /= LS_ROW_FANOUT)
    {
      LsBlock *summary = ls_cache_lookup (&ls_row_get_node (row, level, index)->summary);

      if (summary != NULL)
        return summary;
    }
  return ls_row_acquire (row, root, &root->summary);
}

static gboolean
visit_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  const Walk *walk = data;
  const LsNode *node = ls_row_get_node (row, level, index);
  gboolean summary_will_do =
      node->summary.size > 0
      && (double) ((guint64) 1 << ls_summary_get_shift (node->extent)) <= walk->ns_per_px;
  LsRange range = { MAX (walk->range.start_ns, node->extent.start_ns),
                    MIN (walk->range.end_ns, node->extent.end_ns + 1) };
  g_autoptr (LsBlock) block = NULL;
  gboolean is_late = FALSE;
  guint first;
  guint last;

  if (summary_will_do)
    block = fetch (walk->fetcher, (Request){ row, node, &node->summary }, &is_late);
  /* What lies under a damaged summary may be whole. */
  if (block == NULL && !is_late && level > 0)
    return TRUE;
  if (block == NULL && !is_late)
    block = fetch (walk->fetcher, (Request){ row, node, &node->events }, &is_late);
  if (is_late)
    block = find_stand_in (row, level, index);
  if (block != NULL)
    {
      ls_block_find_range (block, range, &first, &last);
      walk->visit (block, first, last, walk->data);
    }
  return FALSE;
}

void
ls_row_foreach_visible (const LsRow *row, const LsViewport *viewport, LsFetcher *fetcher,
                        LsVisibleFunc visit, gpointer data)
{
  Walk walk = { ls_viewport_get_range (viewport), ls_viewport_get_ns_per_px (viewport), fetcher,
                visit, data };

  ls_row_walk (row, walk.range, visit_node, &walk);
}
