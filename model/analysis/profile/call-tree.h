/* A profile top-down: a node for each distinct stack. Callers that do not count themselves stay in
 * it, with the time of what counts below them. */
#pragma once

#include "model/analysis/profile/calls.h"

#define LS_CALL_TREE_MAX_NODES (1 << 20)

typedef struct
{
  guint32 key;
  guint32 parent;
  guint32 first_child; /* a node's children are adjacent, the largest total first */
  guint32 n_children;
  guint32 depth;
  gboolean is_counted; /* if not, it has neither self time nor a count */
  guint64 count;       /* of slices */
  LsAmount self;
  LsAmount total;
  guint64 offset; /* where it starts in a flame graph, whose width is the root's total */
  LsLabelKind kind;
  guint32 id; /* counts the nodes in the order in which they were made */
} LsCallNode;

/* Immutable, so any thread may read it. */
typedef struct
{
  LsProfile *profile; /* NULL in a tree that was put together by hand */
  GPtrArray *names;   /* by key, in such a tree only */
  LsCallNode *nodes;  /* by depth; the first is the root, which stands for everything */
  guint32 n_nodes;
  /* Deeper calls were left out, to keep within the number of nodes; their time is in their callers'
   * totals. */
  gboolean is_cut;
} LsCallTree;

/* NULL if cancelled. The outermost calls are kept even if they are more than @max_nodes. */
LsCallTree *ls_call_tree_new (LsProfile *profile, guint32 max_nodes, GCancellable *cancellable);
LsCallTree *ls_call_tree_ref (LsCallTree *self);
void ls_call_tree_unref (LsCallTree *self);

/* Puts a tree together by hand. It starts with the root, whose id is 0. */
typedef struct _LsGrowingTree LsGrowingTree;

LsGrowingTree *ls_growing_tree_new (void);
void ls_growing_tree_free (LsGrowingTree *self);
/* Returns its id, which is above that of @parent. */
guint32 ls_growing_tree_ensure_child (LsGrowingTree *self, guint32 parent, guint32 key);
/* To fill in its amounts; valid until the next node is made. */
LsCallNode *ls_growing_tree_get_node (const LsGrowingTree *self, guint32 id);
/* Once. The tree takes a reference to @names. */
LsCallTree *ls_growing_tree_finish (LsGrowingTree *self, GPtrArray *names);

static inline const char *
ls_call_tree_get_name (const LsCallTree *self, guint32 key)
{
  return self->names ? self->names->pdata[key] : ls_profile_get_function_name (self->profile, key);
}

static inline guint32
ls_call_tree_count_keys (const LsCallTree *self)
{
  return self->names ? self->names->len : ls_profile_count_keys (self->profile);
}

static inline guint
ls_call_tree_get_depth (const LsCallTree *self)
{
  return self->nodes[self->n_nodes - 1].depth;
}

static inline double
ls_call_tree_get_share (const LsCallTree *self, LsAmount amount)
{
  return (double) ls_amount_to_figure (amount) / (double) MAX (self->nodes[0].total.value, 1);
}

/* The first node at @depth that ends after @offset, or else one past the last at that depth. */
guint32 ls_call_tree_find_at (const LsCallTree *self, guint depth, double offset);
LsCallPath *ls_call_tree_dup_path (const LsCallTree *self, guint32 node);
/* The node of an anchored @path, or else the deepest on the way to it. */
guint32 ls_call_tree_find (const LsCallTree *self, const LsCallPath *path);

/* The node that has the same names on its way as @node of @other, or else the deepest on the way.
 */
guint32 ls_call_tree_find_namesake (const LsCallTree *self, const LsCallTree *other, guint32 node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsCallTree, ls_call_tree_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsGrowingTree, ls_growing_tree_free)
