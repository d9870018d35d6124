#include "widgets/compare/chart-widget.h"

#include <adwaita.h>

typedef struct
{
  LsTable *table;
  LsLettering *lettering;
} LsChartWidgetPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (LsChartWidget, ls_chart_widget, GTK_TYPE_WIDGET)

static void
ls_chart_widget_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsChartWidget *self = LS_CHART_WIDGET (widget);
  LsChartWidgetPrivate *priv = ls_chart_widget_get_instance_private (self);
  LsChart chart = { .theme = ls_theme_get (
                        adw_style_manager_get_dark (adw_style_manager_get_default ())),
                    .width_px = gtk_widget_get_width (widget),
                    .height_px = gtk_widget_get_height (widget) };

  if (priv->table == NULL)
    return;
  if (priv->lettering == NULL)
    priv->lettering = ls_lettering_new (pango_font_description_get_family (
        pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  chart.lettering = priv->lettering;
  chart.cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) chart.width_px, (float) chart.height_px));
  LS_CHART_WIDGET_GET_CLASS (self)->paint (self, &chart);
  cairo_destroy (chart.cr);
  GTK_WIDGET_CLASS (ls_chart_widget_parent_class)->snapshot (widget, snapshot);
}

static void
ls_chart_widget_finalize (GObject *object)
{
  LsChartWidgetPrivate *priv = ls_chart_widget_get_instance_private (LS_CHART_WIDGET (object));

  g_clear_pointer (&priv->table, ls_table_unref);
  g_clear_pointer (&priv->lettering, ls_lettering_free);
  G_OBJECT_CLASS (ls_chart_widget_parent_class)->finalize (object);
}

static void
ls_chart_widget_class_init (LsChartWidgetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_chart_widget_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = ls_chart_widget_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "pairchart");
}

static void
ls_chart_widget_init (LsChartWidget *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}

void
ls_chart_widget_set_table (LsChartWidget *self, LsTable *table)
{
  LsChartWidgetPrivate *priv = ls_chart_widget_get_instance_private (self);

  ls_table_ref (table);
  g_clear_pointer (&priv->table, ls_table_unref);
  priv->table = table;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

LsTable *
ls_chart_widget_get_table (LsChartWidget *self)
{
  return ((LsChartWidgetPrivate *) ls_chart_widget_get_instance_private (self))->table;
}
