/* The chart of the address space that its table is of. The legend follows the pointer.
 *
 * Signal: "map-chosen", with the LsAddressMap that was clicked. */
#pragma once

#include "widgets/compare/chart-widget.h"

#define LS_TYPE_ADDRESS_CHART_VIEW (ls_address_chart_view_get_type ())
G_DECLARE_FINAL_TYPE (LsAddressChartView, ls_address_chart_view, LS, ADDRESS_CHART_VIEW,
                      LsChartWidget)

GtkWidget *ls_address_chart_view_new (void);
