/* Puts a thread's rows back into their nesting. A slice's next child can only be the next event of
 * a row one deeper, among the slices or among the API calls, so each step costs O(1). What has no
 * parent, be it outermost or below a damaged block, comes from a heap of all rows. */
#include "model/analysis/profile/walk-private.h"
#include "model/base/heap.h"

typedef enum
{
  SLICES,
  API_CALLS,
  N_SIDES
} Side;

typedef struct Cursor Cursor;
struct Cursor
{
  LsRowScan scan; /* its first event is the row's next */
  Side side;
  gboolean is_counted;
  Cursor *next_of_depth; /* overlapping slices make several rows of one depth */
};

typedef struct
{
  LsRange span;
  guint32 label;
  LsRowRole role;
  guint32 child_depths[N_SIDES];
} Parent;

typedef struct
{
  LsWalk *walk;
  LsSliceHook hook;
  gpointer data;
  Cursor *cursors;
  guint n_cursors;
  Cursor **by_depth; /* N_SIDES for each */
  Parent *parents;
  guint n_parents;
} Thread;

/* Of slices that start together, the longer is the outer. One without length comes first if it is a
 * sibling, since it may stand before the other's children in its row. */
static inline gint64
rank_head (const Cursor *cursor, guint32 parent_label)
{
  const LsBlock *block = cursor->scan.block;
  guint index = cursor->scan.first;

  return block->start_ns[index] == block->end_ns[index]
                 && block->parent_label[index] == parent_label
             ? G_MININT64
             : -block->end_ns[index];
}

static LsHeapEntry
get_head (const Thread *self, const Cursor *cursor)
{
  const LsBlock *block = cursor->scan.block;
  guint index = cursor->scan.first;

  /* Of two slices with equal times, the one without a parent is the outer. */
  return (LsHeapEntry){ block->start_ns[index], rank_head (cursor, 0),
                        (guint64) (block->parent_label[index] != 0) << 32
                            | (guint64) (cursor - self->cursors) };
}

static void
enter_head (Thread *self, Cursor *cursor)
{
  LsRowScan *scan = &cursor->scan;
  guint index = scan->first;
  LsEventId id = ls_row_scan_get_id (scan, index);
  Parent *parent = &self->parents[self->n_parents];

  *parent = self->n_parents++ > 0 ? parent[-1] : (Parent){ .role = scan->row->role };
  parent->span = (LsRange){ scan->block->start_ns[index], scan->block->end_ns[index] };
  parent->label = scan->block->label[index];
  parent->child_depths[cursor->side] = scan->row->depth + 1;
  ls_walk_enter_slice (self->walk, scan->row, id, parent->label, parent->span,
                       cursor->is_counted && ls_row_scan_matches (scan, index));
  if (self->hook != NULL)
    self->hook (self->walk, id, self->data);
  if (++scan->first == scan->last)
    ls_row_scan_next (scan);
}

static inline gboolean
is_child (const Cursor *cursor, const Parent *parent)
{
  const LsBlock *block = cursor->scan.block;
  guint index = cursor->scan.first;

  return block != NULL && block->start_ns[index] < parent->span.end_ns
         && block->parent_label[index] == parent->label
         && block->start_ns[index] >= parent->span.start_ns
         && block->end_ns[index] <= parent->span.end_ns && cursor->scan.row->role == parent->role;
}

static inline gboolean
comes_first (const Cursor *one, const Cursor *other, guint32 parent_label)
{
  gint64 one_ns = one->scan.block->start_ns[one->scan.first];
  gint64 other_ns = other->scan.block->start_ns[other->scan.first];

  return one_ns != other_ns ? one_ns < other_ns
                            : rank_head (one, parent_label) < rank_head (other, parent_label);
}

static inline Cursor *
find_child (const Thread *self, const Parent *parent)
{
  Cursor *child = NULL;

  for (guint side = 0; side < N_SIDES; side++)
    if (parent->child_depths[side] < self->n_cursors)
      for (Cursor *cursor = self->by_depth[parent->child_depths[side] * N_SIDES + side];
           cursor != NULL; cursor = cursor->next_of_depth)
        if (is_child (cursor, parent)
            && (child == NULL || comes_first (cursor, child, parent->label)))
          child = cursor;
  return child;
}

static void
walk_tree (Thread *self, Cursor *root)
{
  enter_head (self, root);
  while (self->n_parents > 0)
    {
      Cursor *child =
          self->walk->is_ended ? NULL : find_child (self, &self->parents[self->n_parents - 1]);

      if (child != NULL)
        enter_head (self, child);
      else
        {
          ls_walk_leave (self->walk);
          self->n_parents--;
        }
    }
}

static void
walk_roots (Thread *self)
{
  g_auto (LsHeap) heads = { 0 };

  for (Cursor *cursor = self->cursors; cursor < self->cursors + self->n_cursors; cursor++)
    if (ls_row_scan_next (&cursor->scan))
      ls_heap_push (&heads, get_head (self, cursor));
  while (heads.length > 0 && !self->walk->is_ended)
    {
      LsHeapEntry top = heads.entries[0];
      Cursor *cursor = &self->cursors[(guint32) top.item];
      LsHeapEntry head = cursor->scan.block ? get_head (self, cursor) : top;

      /* An entry is out of date where the row's events were since taken as children. */
      if (cursor->scan.block == NULL)
        ls_heap_pop (&heads);
      else if (head.key != top.key || head.subkey != top.subkey || head.item != top.item)
        ls_heap_replace_top (&heads, head);
      else
        walk_tree (self, cursor);
    }
}

/* Returns whether any of the lane's slices may count. */
static gboolean
add_cursors (Thread *self, const LsScope *scope, const LsLane *lane, Side side)
{
  LsHotspotSource source = self->walk->profile->options.source;
  gboolean is_counted = source == LS_SOURCE_CPU || (source == LS_SOURCE_API && side == API_CALLS);
  gboolean may_count = FALSE;

  for (guint i = 0; lane != NULL && i < lane->rows->len; i++)
    {
      const LsRow *row = ls_lane_get_row (lane, i);
      Cursor *cursor = &self->cursors[self->n_cursors];

      if (!ls_row_role_is_work (row->role))
        continue;
      *cursor = (Cursor){ ls_row_scan_start (scope, row), side, is_counted };
      if (!is_counted)
        cursor->scan.extent = LS_MATCH_NONE;
      may_count |= cursor->scan.extent != LS_MATCH_NONE;
      if (row->depth <= self->n_cursors++)
        {
          cursor->next_of_depth = self->by_depth[row->depth * N_SIDES + side];
          self->by_depth[row->depth * N_SIDES + side] = cursor;
        }
    }
  return may_count;
}

void
ls_walk_thread (LsWalk *walk, const LsScope *scope, const LsLane *thread, LsSliceHook hook,
                gpointer data)
{
  const LsLane *api_lane = ls_capture_get_api_lane (scope->capture, thread);
  gsize n_rows = (gsize) thread->rows->len + (api_lane ? api_lane->rows->len : 0) + 1;
  g_autofree Cursor *cursors = g_new (Cursor, n_rows);
  g_autofree Cursor **by_depth = g_new0 (Cursor *, n_rows * N_SIDES);
  g_autofree Parent *parents = g_new (Parent, n_rows);
  Thread self = { walk, hook, data, cursors, .by_depth = by_depth, .parents = parents };
  gboolean may_count = add_cursors (&self, scope, thread, SLICES);

  may_count |= add_cursors (&self, scope, api_lane, API_CALLS);
  if (may_count || hook != NULL)
    walk_roots (&self);
  for (guint i = 0; i < self.n_cursors; i++)
    ls_row_scan_clear (&cursors[i].scan);
}
