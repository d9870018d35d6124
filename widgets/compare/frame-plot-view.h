/* The frame times of a table from ls_frame_difference_table_new(). It names the frame under the
 * pointer, or the one that the arrow keys went to; a click or Enter zooms that side's timeline to
 * it. */
#pragma once

#include "widgets/compare/chart-widget.h"
#include "widgets/compare/comparing.h"

#define LS_TYPE_FRAME_PLOT_VIEW (ls_frame_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (LsFramePlotView, ls_frame_plot_view, LS, FRAME_PLOT_VIEW, LsChartWidget)

LsFramePlotView *ls_frame_plot_view_new (LsComparing *comparing);
void ls_frame_plot_view_set_table (LsFramePlotView *self, LsTable *table);

/* The words on the marked frame; NULL without one. */
char *ls_frame_plot_view_dup_label (LsFramePlotView *self);
