#pragma once

#include "widgets/flame/flame-graph.h"

struct _LsFlameGraph
{
  GtkWidget parent_instance;
  LsFlame flame;
  LsCallTree *tree;
  LsTreeDifference *difference; /* NULL for a single capture */
  LsTreeSearch *search;
  guint32 zoomed_node; /* that was last zoomed to */
  LsLettering *lettering;
  GtkAdjustment *adjustment;
  GtkWidget *menu;

  double pointer_x_px;  /* negative while it is elsewhere */
  double gesture_start; /* the view when a drag or pinch began */
  double gesture_span;
  double gesture_scroll_px;
};

/* Kept inside the tree. */
void ls_flame_graph_set_view (LsFlameGraph *self, double start, double span);
void ls_flame_graph_add_controllers (LsFlameGraph *self);
/* A node in words, in lines of plain text. */
char *ls_flame_graph_dup_description (LsFlameGraph *self, guint32 index);
