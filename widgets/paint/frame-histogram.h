/* Paints both sides' frame times as histograms on the same bins, each as shares of its own frames.
 */
#pragma once

#include "model/analysis/compare/frame-overlay.h"
#include "widgets/paint/pair-chart.h"

void ls_frame_histogram_paint (const LsFrameOverlay *overlay, const LsChart *chart);

/* Translated lines on the bin at @x_px of a chart of @width_px; NULL if there is none. */
char *ls_frame_histogram_dup_words (const LsFrameOverlay *overlay, int width_px, double x_px);
