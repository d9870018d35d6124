#include "widgets/flame/legend.h"

#include <adwaita.h>
#include <glib/gi18n.h>

#include "widgets/paint/flame.h"

#define SWATCH_WIDTH_PX 18
#define SWATCH_HEIGHT_PX 13

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width_px, int height_px, gpointer example)
{
  ls_flame_paint_change (
      cr, ls_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ())), example,
      (cairo_rectangle_t){ 0, 0, width_px, height_px });
}

GtkWidget *
ls_flame_legend_new (gboolean is_time)
{
  GtkWidget *legend =
      g_object_new (GTK_TYPE_BOX, "spacing", 4, "margin-end", 6, "hexpand", TRUE, "halign",
                    GTK_ALIGN_END, "tooltip-text",
                    _ ("The colour shows how B differs from A in a box and what it calls; grey is "
                       "within 2 %. It does not tell change from noise. A box is as wide as its "
                       "larger side, or as the boxes below it need."),
                    NULL);

  for (gsize i = 0; i < LS_N_TREND_KEYS; i++)
    {
      GtkWidget *swatch =
          g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_WIDTH_PX, "content-height",
                        SWATCH_HEIGHT_PX, "valign", GTK_ALIGN_CENTER, "margin-start", 6,
                        "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      GtkWidget *label =
          g_object_new (GTK_TYPE_LABEL, "label",
                        _ (is_time ? ls_trend_keys[i].title : ls_trend_keys[i].title_for_counts),
                        "ellipsize", PANGO_ELLIPSIZE_END, NULL);

      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (swatch), draw_swatch,
                                      (gpointer) &ls_trend_keys[i].example, NULL);
      g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                               G_CALLBACK (gtk_widget_queue_draw), swatch, G_CONNECT_SWAPPED);
      gtk_widget_add_css_class (label, "caption");
      gtk_box_append (GTK_BOX (legend), swatch);
      gtk_box_append (GTK_BOX (legend), label);
    }
  return legend;
}
