/* The controls of a flame graph, as a pane's tools: a button that resets the zoom, and the search.
 */
#pragma once

#include "widgets/flame/flame-graph.h"
#include "widgets/panes/pane.h"

#define LS_TYPE_FLAME_TOOLS (ls_flame_tools_get_type ())
G_DECLARE_FINAL_TYPE (LsFlameTools, ls_flame_tools, LS, FLAME_TOOLS, GtkBox)

/* More may be appended to it. */
GtkWidget *ls_flame_tools_new (LsFlameGraph *graph);
/* "flame.search" and its key, for a kind of pane that has these as its tools. */
void ls_flame_tools_install_actions (LsPaneClass *pane_class);
