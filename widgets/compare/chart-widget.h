/* A widget that is one chart of a table, and follows the dark style. */
#pragma once

#include <gtk/gtk.h>

#include "model/export/table.h"
#include "widgets/paint/pair-chart.h"

#define LS_TYPE_CHART_WIDGET (ls_chart_widget_get_type ())
G_DECLARE_DERIVABLE_TYPE (LsChartWidget, ls_chart_widget, LS, CHART_WIDGET, GtkWidget)

struct _LsChartWidgetClass
{
  GtkWidgetClass parent_class;

  /* Only once there is a table. Children are drawn on top. */
  void (*paint) (LsChartWidget *self, const LsChart *chart);
};

void ls_chart_widget_set_table (LsChartWidget *self, LsTable *table);

/* NULL until one is set. */
LsTable *ls_chart_widget_get_table (LsChartWidget *self);
