#include "widgets/compare/frame-histogram-view.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/frame-differences.h"
#include "widgets/paint/frame-histogram.h"

struct _LsFrameHistogramView
{
  LsChartWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (LsFrameHistogramView, ls_frame_histogram_view, LS_TYPE_CHART_WIDGET)

static void
paint (LsChartWidget *widget, const LsChart *chart)
{
  ls_frame_histogram_paint (
      ls_frame_difference_table_get_overlay (ls_chart_widget_get_table (widget)), chart);
}

static gboolean
query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean by_keyboard, GtkTooltip *tooltip)
{
  const LsTable *table = ls_chart_widget_get_table (LS_CHART_WIDGET (widget));
  g_autofree char *words =
      table ? ls_frame_histogram_dup_words (ls_frame_difference_table_get_overlay (table),
                                            gtk_widget_get_width (widget), x_px)
            : NULL;

  gtk_tooltip_set_text (tooltip, words);
  return words != NULL;
}

static void
ls_frame_histogram_view_class_init (LsFrameHistogramViewClass *klass)
{
  LS_CHART_WIDGET_CLASS (klass)->paint = paint;
  GTK_WIDGET_CLASS (klass)->query_tooltip = query_tooltip;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
ls_frame_histogram_view_init (LsFrameHistogramView *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Histograms of the frame times of A and B"), -1);
}
