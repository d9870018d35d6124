/* The nodes of a call tree whose names hold some text, in any letter case. */
#pragma once

#include "model/analysis/profile/call-tree.h"

typedef enum
{
  LS_TREE_UNMATCHED,
  LS_TREE_ABOVE_MATCH,
  LS_TREE_MATCHED,
} LsTreeMark;

typedef struct
{
  LsCallTree *tree;
  guint8 *marks;     /* an LsTreeMark for each node */
  GArray *outermost; /* the guint32 indexes of matches below no other, the largest first */
  LsAmount total;    /* of those */
} LsTreeSearch;

/* NULL if cancelled. */
LsTreeSearch *ls_tree_search_new (LsCallTree *tree, const char *text, GCancellable *cancellable);
void ls_tree_search_free (LsTreeSearch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsTreeSearch, ls_tree_search_free)
