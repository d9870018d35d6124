/* What the charts of a comparison share: axes, the legend, and a way to tell the sides apart
 * without colour, which is that A is solid and B an outline. */
#pragma once

#include "model/analysis/profile/profile.h"

#include "model/analysis/compare/pair.h"
#include "widgets/paint/lettering.h"
#include "widgets/paint/theme.h"

/* The margins around the data. The top one holds a line of text. */
#define LS_CHART_LEFT_PX 54
#define LS_CHART_RIGHT_PX 10
#define LS_CHART_TOP_PX 30
#define LS_CHART_BOTTOM_PX 20
#define LS_CHART_HEADING_Y_PX 13

typedef struct
{
  cairo_t *cr;
  LsLettering *lettering;
  const LsTheme *theme;
  int width_px; /* with the margins */
  int height_px;
} LsChart;

/* Of the data in a chart of that size; at least 1. */
static inline int
ls_chart_find_inner_width (int width_px)
{
  return MAX (width_px - LS_CHART_LEFT_PX - LS_CHART_RIGHT_PX, 1);
}

static inline int
ls_chart_find_inner_height (int height_px)
{
  return MAX (height_px - LS_CHART_TOP_PX - LS_CHART_BOTTOM_PX, 1);
}

/* Where a @level lies, from 0 at the base to 1 at the top, beyond which it is cut off. */
double ls_chart_find_y (int height_px, double level);

void ls_chart_set_color (const LsChart *self, LsColor color, double opacity);
LsColor ls_chart_get_side_color (const LsChart *self, LsSide side);

/* Fills the background, and writes @title and the legend. Returns where they end. */
double ls_chart_paint_heading (const LsChart *self, const char *title);

/* A line across the chart, with @label at its left. */
void ls_chart_paint_level (const LsChart *self, double level, const char *label);

/* A mark under the data, @x_px from their left. Its label is left out if it would start before
 * *@free_px, which it moves on. */
void ls_chart_paint_tick (const LsChart *self, double x_px, const char *label, double *free_px);

/* Steps of equal width over the whole chart, in the style of @side. A negative level is a gap. */
void ls_chart_paint_steps (const LsChart *self, LsSide side, const double *levels, guint count);
