/* Paints a call tree as a flame graph, with the outermost calls on top as in the timeline. The cost
 * depends on the size of the picture, not on that of the tree. */
#pragma once

#include "model/analysis/compare/tree-difference.h"
#include "model/analysis/profile/tree-search.h"
#include "widgets/paint/lettering.h"
#include "widgets/paint/theme.h"

#define LS_FLAME_ROW_PX 19

/* Owns none of what it points to. A node of 0 is none, as the root has no box. */
typedef struct
{
  const LsCallTree *tree;
  const LsTreeSearch *search; /* may be NULL */
  const LsTheme *theme;
  int width_px;
  int height_px;
  int scroll_px;
  double start; /* what is in view, in the unit of the nodes' offsets */
  double span;
  guint32 selected;
  guint32 hovered;
  const LsTreeDifference *difference; /* of which @tree is the tree, or NULL */
} LsFlame;

guint32 ls_flame_find_node (const LsFlame *self, double x_px, double y_px);
/* Cut to the picture's width. */
cairo_rectangle_t ls_flame_get_box (const LsFlame *self, guint32 index);
void ls_flame_paint (const LsFlame *self, cairo_t *cr, LsLettering *lettering);
typedef struct
{
  const char *title; /* neither is translated yet */
  const char *title_for_counts;
  LsCallChange example;
} LsTrendKey;

#define LS_N_TREND_KEYS 5
extern const LsTrendKey ls_trend_keys[LS_N_TREND_KEYS];

/* The ground of a box in a difference, also for its legend. */
void ls_flame_paint_change (cairo_t *cr, const LsTheme *theme, const LsCallChange *change,
                            cairo_rectangle_t box);
