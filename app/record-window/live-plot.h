/* Plots one figure of a recording's latest readings. That of frame time is coloured by verdict. */
#pragma once

#include <adwaita.h>

#include "app/record/live-reading.h"

#define LS_TYPE_LIVE_PLOT (ls_live_plot_get_type ())
G_DECLARE_FINAL_TYPE (LsLivePlot, ls_live_plot, LS, LIVE_PLOT, GtkWidget)

GtkWidget *ls_live_plot_new (LsLiveFigure figure);

/* @readings is an array of LsLiveReading in the order of time. Call it again when that changes. */
void ls_live_plot_set_readings (LsLivePlot *self, GArray *readings);
