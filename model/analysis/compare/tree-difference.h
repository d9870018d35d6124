/* The call trees of a pair, merged by the names along each path. Beyond growing both trees it costs
 * one hash lookup for each node, and one comparable name for each function. */
#pragma once

#include "model/analysis/compare/pair.h"
#include "model/analysis/profile/call-tree.h"

typedef enum
{
  LS_TREND_GONE,
  LS_TREND_LESS,
  LS_TREND_SAME, /* within 2 % */
  LS_TREND_MORE,
  LS_TREND_NEW,
} LsTrend;

/* One path of calls on both sides, in normalised values. */
typedef struct
{
  double totals[LS_N_SIDES];
  double selves[LS_N_SIDES];
  gboolean is_on[LS_N_SIDES];
} LsCallChange;

/* Immutable, so any thread may read it. */
typedef struct
{
  /* A node's total is only its width, in no unit: that of its larger side, or more if its children
   * need more. Where one side's tree was cut, both are cut at that depth. */
  LsCallTree *tree;
  GArray *changes; /* an LsCallChange for each id of a node */
  LsCompareSource source;
  LsNorm norm;
  gboolean is_time;

  /* The functions that each merged name stands for on a side, as linked lists of keys. */
  LsProfile *profiles[LS_N_SIDES];
  GArray *first_keys[LS_N_SIDES]; /* by the merged key; LS_NO_KEY ends a list */
  guint32 *next_keys[LS_N_SIDES]; /* by the side's key */
} LsTreeDifference;

/* Of a source other than waits, which both sides have. @max_nodes is for each side. NULL if
 * cancelled. */
LsTreeDifference *ls_tree_difference_new (const LsPair *pair, guint32 max_nodes,
                                          GCancellable *cancellable);
LsTreeDifference *ls_tree_difference_ref (LsTreeDifference *self);
void ls_tree_difference_unref (LsTreeDifference *self);

static inline const LsCallChange *
ls_tree_difference_get_change (const LsTreeDifference *self, guint32 node)
{
  return &g_array_index (self->changes, LsCallChange, self->tree->nodes[node].id);
}

/* Of the totals of @nodes, an array of guint32. */
LsCallChange ls_tree_difference_sum (const LsTreeDifference *self, const GArray *nodes);

/* A filter expression for the name of @node as @side spells it; NULL where there is none. Sets
 * *@function to the label of a sampled function, or 0. */
char *ls_tree_difference_dup_term (const LsTreeDifference *self, guint32 node, LsSide side,
                                   guint32 *function);

/* "+1.2 ms", or a plain number if the pair is not of time. */
char *ls_tree_difference_format_delta (const LsTreeDifference *self, const LsCallChange *change);

LsTrend ls_call_change_get_trend (const LsCallChange *self);
/* The part of the larger side that the other lacks, from 0 to 1. */
double ls_call_change_get_extent (const LsCallChange *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsTreeDifference, ls_tree_difference_unref)
