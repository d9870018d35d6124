/* The histograms of a table from ls_frame_difference_table_new(). */
#pragma once

#include "widgets/compare/chart-widget.h"

#define LS_TYPE_FRAME_HISTOGRAM_VIEW (ls_frame_histogram_view_get_type ())
G_DECLARE_FINAL_TYPE (LsFrameHistogramView, ls_frame_histogram_view, LS, FRAME_HISTOGRAM_VIEW,
                      LsChartWidget)
