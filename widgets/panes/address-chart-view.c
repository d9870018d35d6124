#include "widgets/panes/address-chart-view.h"

#include <glib/gi18n.h>

#include "model/analysis/memory/address-tables.h"
#include "widgets/paint/address-chart.h"

#define MIN_WIDTH_PX 140
#define NO_POINTER_PX (-1)

struct _LsAddressChartView
{
  LsChartWidget parent_instance;
  double pointer_x_px;
};

G_DEFINE_FINAL_TYPE (LsAddressChartView, ls_address_chart_view, LS_TYPE_CHART_WIDGET)

static guint map_chosen_signal;

static const LsAddressMap *
find_map (LsAddressChartView *self, double x_px)
{
  const LsTable *table = ls_chart_widget_get_table (LS_CHART_WIDGET (self));

  return table ? ls_address_chart_find_map (ls_table_get_space_history (table),
                                            gtk_widget_get_width (GTK_WIDGET (self)), x_px)
               : NULL;
}

static void
paint (LsChartWidget *widget, const LsChart *chart)
{
  LsAddressChartView *self = LS_ADDRESS_CHART_VIEW (widget);
  const LsSpaceHistory *space = ls_table_get_space_history (ls_chart_widget_get_table (widget));
  const LsAddressMap *pointed = find_map (self, self->pointer_x_px);

  ls_address_chart_paint (space, pointed ? pointed : space->fullest, chart);
}

static void
on_motion (LsAddressChartView *self, double x_px)
{
  if (find_map (self, x_px) != find_map (self, self->pointer_x_px))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->pointer_x_px = x_px;
}

static void
on_leave (LsAddressChartView *self)
{
  on_motion (self, NO_POINTER_PX);
}

static void
on_released (LsAddressChartView *self, int n_presses, double x_px)
{
  const LsAddressMap *map = find_map (self, x_px);

  if (map != NULL)
    g_signal_emit (self, map_chosen_signal, 0, map);
}

static void
ls_address_chart_view_class_init (LsAddressChartViewClass *klass)
{
  LS_CHART_WIDGET_CLASS (klass)->paint = paint;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
  map_chosen_signal = g_signal_new ("map-chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                                    NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
ls_address_chart_view_init (LsAddressChartView *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->pointer_x_px = NO_POINTER_PX;
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH_PX, -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Address space over time, by kind"), -1);
}

GtkWidget *
ls_address_chart_view_new (void)
{
  return g_object_new (LS_TYPE_ADDRESS_CHART_VIEW, NULL);
}
