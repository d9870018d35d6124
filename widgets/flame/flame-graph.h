/* A flame graph to zoom and step through. Signals: "selection-changed"; "activated";
 * "view-changed", after a zoom; and "tree-changed". */
#pragma once

#include <gtk/gtk.h>

#include "widgets/paint/flame.h"

#define LS_TYPE_FLAME_GRAPH (ls_flame_graph_get_type ())
G_DECLARE_FINAL_TYPE (LsFlameGraph, ls_flame_graph, LS, FLAME_GRAPH, GtkWidget)

/* @more, which may be NULL, comes below its own items in the context menu. */
LsFlameGraph *ls_flame_graph_new (GMenuModel *more);
/* A box of the graph and its scrollbar. */
GtkWidget *ls_flame_graph_new_scroller (LsFlameGraph *self);
const LsFlame *ls_flame_graph_get_flame (LsFlameGraph *self);

/* Keeps the selected box, and the one that was zoomed to, where @tree has them. Drops the search.
 */
void ls_flame_graph_set_tree (LsFlameGraph *self, LsCallTree *tree);
/* Likewise, for the tree of two captures. A graph shows trees of only one of the two kinds. */
void ls_flame_graph_set_difference (LsFlameGraph *self, LsTreeDifference *difference);
LsCallTree *ls_flame_graph_get_tree (LsFlameGraph *self);
/* Takes over @search, which is of its tree, or NULL. */
void ls_flame_graph_set_search (LsFlameGraph *self, LsTreeSearch *search);

/* Also brings @node into view. 0 selects nothing. */
void ls_flame_graph_select (LsFlameGraph *self, guint32 node);
/* 0 shows everything. */
void ls_flame_graph_zoom_to (LsFlameGraph *self, guint32 node);
gboolean ls_flame_graph_is_zoomed (LsFlameGraph *self);
