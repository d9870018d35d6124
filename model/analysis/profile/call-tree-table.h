/* The children of a node of a call tree as a table, whose rows expand to theirs. */
#pragma once

#include "model/analysis/profile/call-tree.h"
#include "model/export/table.h"

LsTable *ls_call_tree_table_new (LsCallTree *tree, guint32 node);
LsCallPath *ls_call_tree_table_dup_path (const LsTable *table, guint64 index);
