/* An address space over time: its kinds stacked, under its ceiling. */
#pragma once

#include "model/analysis/memory/space-history.h"
#include "widgets/paint/pair-chart.h"

/* The legend gives the sizes in @marked, a map of @space, which gets a line. */
void ls_address_chart_paint (const LsSpaceHistory *space, const LsAddressMap *marked,
                             const LsChart *chart);

/* The fullest map in that column of a chart of @width_px; NULL for none. */
const LsAddressMap *ls_address_chart_find_map (const LsSpaceHistory *space, int width_px,
                                               double x_px);
