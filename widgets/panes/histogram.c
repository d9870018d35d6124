#include "widgets/panes/histogram.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"

#define PLOT_HEIGHT_PX 48
/* A single outlier is often what the user looks for. */
#define MIN_BAR_PX 2

typedef struct
{
  LsHistogram histogram;
  LsHistogramKind kind;
} Plot;

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width_px, int height_px, gpointer data)
{
  const LsHistogram *histogram = data;
  guint64 highest = 1;
  GdkRGBA color;

  for (guint bin = 0; bin < LS_HISTOGRAM_BINS; bin++)
    highest = MAX (highest, histogram->counts[bin]);
  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (area)), &color);
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.25);
  cairo_rectangle (cr, 0, height_px - 1, width_px, 1);
  cairo_fill (cr);
  for (int bin = 0; bin < LS_HISTOGRAM_BINS; bin++)
    {
      int left_px = bin * width_px / LS_HISTOGRAM_BINS;
      int right_px = (bin + 1) * width_px / LS_HISTOGRAM_BINS - 1;
      double bar_px = fmax (
          round ((double) histogram->counts[bin] / (double) highest * (height_px - 1)), MIN_BAR_PX);

      if (histogram->counts[bin] > 0)
        cairo_rectangle (cr, left_px, height_px - 1 - bar_px, right_px - left_px, bar_px);
    }
  cairo_set_source_rgba (cr, color.red, color.green, color.blue, 0.8);
  cairo_fill (cr);
}

static char *
dup_edge (const LsHistogram *histogram, guint bin)
{
  return ls_format_duration (ls_histogram_get_edge (histogram, bin) - (bin == LS_HISTOGRAM_BINS));
}

static gboolean
query_tooltip (GtkWidget *area, int x_px, int y_px, gboolean from_keyboard, GtkTooltip *tooltip,
               const Plot *plot)
{
  guint bin = (guint) CLAMP (x_px * LS_HISTOGRAM_BINS / MAX (gtk_widget_get_width (area), 1), 0,
                             LS_HISTOGRAM_BINS - 1);
  guint64 count = plot->histogram.counts[bin];
  g_autofree char *number = ls_format_count (count);
  g_autofree char *low = dup_edge (&plot->histogram, bin);
  g_autofree char *high = dup_edge (&plot->histogram, bin + 1);
  g_autofree char *text =
      g_strdup_printf (plot->kind == LS_HISTOGRAM_OVER_TIME
                           ? ngettext ("%s sample from %s to %s", "%s samples from %s to %s", count)
                           : ngettext ("%s takes %s to %s", "%s take %s to %s", count),
                       number, low, high);

  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static GtkWidget *
new_axis (const LsHistogram *histogram, const char *title)
{
  g_autofree char *low = dup_edge (histogram, 0);
  g_autofree char *high = dup_edge (histogram, LS_HISTOGRAM_BINS);
  GtkWidget *axis = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_box_append (GTK_BOX (axis), gtk_label_new (low));
  gtk_box_append (GTK_BOX (axis), g_object_new (GTK_TYPE_LABEL, "label", title, "hexpand", TRUE,
                                                "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (axis), gtk_label_new (high));
  gtk_widget_add_css_class (axis, "dim-label");
  gtk_widget_add_css_class (axis, "caption");
  return axis;
}

GtkWidget *
ls_histogram_widget_new (const LsHistogram *histogram, LsHistogramKind kind)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 1);
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", PLOT_HEIGHT_PX, "hexpand", TRUE,
                    "has-tooltip", TRUE, "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);
  Plot *plot = g_memdup2 (&(Plot){ *histogram, kind }, sizeof (Plot));
  const char *durations = histogram->is_logarithmic ? _ ("duration, logarithmic") : _ ("duration");

  gtk_widget_add_css_class (area, "accent");
  gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Histogram"), -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, plot, g_free);
  g_signal_connect (area, "query-tooltip", G_CALLBACK (query_tooltip), plot);
  gtk_box_append (GTK_BOX (box), area);
  gtk_box_append (
      GTK_BOX (box),
      new_axis (histogram, kind == LS_HISTOGRAM_OVER_TIME ? _ ("samples over time") : durations));
  return box;
}
