/* Draws a histogram with its axis. Each bar has a tooltip. */
#pragma once

#include <gtk/gtk.h>

#include "model/analysis/profile/inspection.h"

typedef enum
{
  LS_HISTOGRAM_OF_DURATIONS,
  LS_HISTOGRAM_OVER_TIME,
} LsHistogramKind;

/* Copies @histogram. */
GtkWidget *ls_histogram_widget_new (const LsHistogram *histogram, LsHistogramKind kind);
