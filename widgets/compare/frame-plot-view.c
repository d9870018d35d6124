#include "widgets/compare/frame-plot-view.h"

#include <glib/gi18n.h>

#include "model/analysis/compare/frame-differences.h"
#include "widgets/paint/frame-plot.h"

struct _LsFramePlotView
{
  LsChartWidget parent_instance;
  LsComparing *comparing;
  GtkWidget *axis_buttons;
  LsFrameAxis axis;
  LsFramePlot *plot; /* made when it is needed */
  LsFrameSpot spot;
  gboolean has_spot;
};

G_DEFINE_FINAL_TYPE (LsFramePlotView, ls_frame_plot_view, LS_TYPE_CHART_WIDGET)

static void
mark (LsFramePlotView *self, const LsFrameSpot *spot)
{
  g_autofree char *label = spot ? ls_frame_plot_dup_label (self->plot, *spot) : NULL;

  self->has_spot = spot != NULL;
  if (spot != NULL)
    self->spot = *spot;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  label ? label : _ ("Frame times of A and B"), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* NULL without a table. */
static const LsFramePlot *
get_plot (LsFramePlotView *self)
{
  const LsTable *table = ls_chart_widget_get_table (LS_CHART_WIDGET (self));
  int width_px = gtk_widget_get_width (GTK_WIDGET (self));

  if (self->plot != NULL && (int) self->plot->n_columns != ls_chart_find_inner_width (width_px))
    {
      g_clear_pointer (&self->plot, ls_frame_plot_free);
      self->has_spot = FALSE;
    }
  if (self->plot == NULL && table != NULL)
    self->plot =
        ls_frame_plot_new (ls_frame_difference_table_get_overlay (table), self->axis, width_px);
  return self->plot;
}

static void
forget_plot (LsFramePlotView *self)
{
  mark (self, NULL);
  g_clear_pointer (&self->plot, ls_frame_plot_free);
}

static void
paint (LsChartWidget *widget, const LsChart *chart)
{
  LsFramePlotView *self = LS_FRAME_PLOT_VIEW (widget);
  const LsFramePlot *plot = get_plot (self);

  ls_frame_plot_paint (plot, chart, self->has_spot ? &self->spot : NULL,
                       gtk_widget_get_allocated_width (self->axis_buttons));
}

static void
on_motion (LsFramePlotView *self, double x_px, double y_px)
{
  const LsFramePlot *plot = get_plot (self);
  LsFrameSpot spot;
  gboolean is_found =
      plot != NULL && y_px >= gtk_widget_get_allocated_height (self->axis_buttons)
      && ls_frame_plot_pick (plot, gtk_widget_get_height (GTK_WIDGET (self)), x_px, y_px, &spot);

  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_found ? "pointer" : NULL);
  mark (self, is_found ? &spot : NULL);
}

static void
on_leave (LsFramePlotView *self)
{
  if (!gtk_widget_has_focus (GTK_WIDGET (self)))
    mark (self, NULL);
}

static void
zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsFramePlotView *self = LS_FRAME_PLOT_VIEW (widget);

  if (self->has_spot)
    ls_selection_zoom_to (ls_comparing_get_selection (self->comparing, self->spot.side),
                          ls_frame_get_span (ls_frame_plot_get_frame (self->plot, self->spot)));
}

static void
on_pressed (LsFramePlotView *self, int n_presses, double x_px, double y_px)
{
  on_motion (self, x_px, y_px);
  if (!self->has_spot)
    return;
  gtk_widget_grab_focus (GTK_WIDGET (self));
  zoom (GTK_WIDGET (self), NULL, NULL);
}

/* "step" goes to the next frame that is shown, and "end" to the last, in the direction given. */
static void
move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsFramePlotView *self = LS_FRAME_PLOT_VIEW (widget);
  const LsFramePlot *plot = get_plot (self);
  int direction = g_variant_get_int32 (parameter) < 0 ? -1 : 1;
  gboolean is_step = g_str_equal (action, "plot.step");
  LsFrameSpot spot = self->spot;
  guint skipped = LS_NO_FRAME;

  if (plot == NULL)
    return;
  if (is_step && self->has_spot)
    skipped = ls_frame_plot_get_index (plot, spot);
  else
    {
      direction = is_step ? direction : -direction;
      spot.column = direction > 0 ? 0 : plot->n_columns - 1;
    }
  if (ls_frame_plot_seek (plot, &spot, direction, skipped))
    mark (self, &spot);
}

static void
change_side (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsFramePlotView *self = LS_FRAME_PLOT_VIEW (widget);
  const LsFramePlot *plot = get_plot (self);
  LsFrameSpot spot = { self->spot.side == LS_SIDE_A ? LS_SIDE_B : LS_SIDE_A,
                       self->has_spot ? self->spot.column : 0 };

  if (plot != NULL
      && (ls_frame_plot_seek (plot, &spot, 1, LS_NO_FRAME)
          || ls_frame_plot_seek (plot, &spot, -1, LS_NO_FRAME)))
    mark (self, &spot);
}

static void
change_axis (GSimpleAction *action, GVariant *state, gpointer data)
{
  LsFramePlotView *self = data;

  self->axis =
      g_str_equal (g_variant_get_string (state, NULL), "time") ? LS_AXIS_TIME : LS_AXIS_NUMBER;
  g_simple_action_set_state (action, state);
  forget_plot (self);
}

static void
ls_frame_plot_view_dispose (GObject *object)
{
  LsFramePlotView *self = LS_FRAME_PLOT_VIEW (object);

  self->has_spot = FALSE;
  g_clear_pointer (&self->axis_buttons, gtk_widget_unparent);
  g_clear_pointer (&self->plot, ls_frame_plot_free);
  g_clear_object (&self->comparing);
  G_OBJECT_CLASS (ls_frame_plot_view_parent_class)->dispose (object);
}

static void
ls_frame_plot_view_class_init (LsFramePlotViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_frame_plot_view_dispose;
  LS_CHART_WIDGET_CLASS (klass)->paint = paint;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, "plot.step", "i", move);
  gtk_widget_class_install_action (widget_class, "plot.end", "i", move);
  gtk_widget_class_install_action (widget_class, "plot.other-side", NULL, change_side);
  gtk_widget_class_install_action (widget_class, "plot.zoom", NULL, zoom);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "plot.step", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "plot.step", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Home, 0, "plot.end", "i", -1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_End, 0, "plot.end", "i", 1);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, 0, "plot.other-side", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, 0, "plot.other-side", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Return, 0, "plot.zoom", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_KP_Enter, 0, "plot.zoom", NULL);
}

static void
add_axis_button (LsFramePlotView *self, const char *action, const char *label, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", label, "tooltip-text", tooltip,
                                    "focus-on-click", FALSE, NULL);

  gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), action);
  gtk_widget_add_css_class (button, "flat");
  gtk_box_append (GTK_BOX (self->axis_buttons), button);
}

static void
ls_frame_plot_view_init (LsFramePlotView *self)
{
  static const GActionEntry entries[] = { { "axis", NULL, "s", "'number'", change_axis } };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, G_N_ELEMENTS (entries), self);
  gtk_widget_insert_action_group (widget, "frames", G_ACTION_GROUP (actions));
  self->axis_buttons =
      g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_END, "valign", GTK_ALIGN_START, NULL);
  add_axis_button (self, "frames.axis::number", _ ("Number"),
                   _ ("Count frames from the start of each side’s range"));
  add_axis_button (self, "frames.axis::time", _ ("Time"),
                   _ ("Count time from the start of each side’s range"));
  gtk_widget_set_parent (self->axis_buttons, widget);

  /* Time runs to the right in every language, and the heading starts at the left. */
  gtk_widget_set_direction (self->axis_buttons, GTK_TEXT_DIR_LTR);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("Left and Right go from frame to frame, Up and Down change "
                                     "sides, and Enter zooms the timeline."),
                                  -1);
  mark (self, NULL);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (widget, motion);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}

LsFramePlotView *
ls_frame_plot_view_new (LsComparing *comparing)
{
  LsFramePlotView *self = g_object_new (LS_TYPE_FRAME_PLOT_VIEW, NULL);

  self->comparing = g_object_ref (comparing);
  return self;
}

void
ls_frame_plot_view_set_table (LsFramePlotView *self, LsTable *table)
{
  forget_plot (self);
  ls_chart_widget_set_table (LS_CHART_WIDGET (self), table);
}

char *
ls_frame_plot_view_dup_label (LsFramePlotView *self)
{
  return self->has_spot ? ls_frame_plot_dup_label (self->plot, self->spot) : NULL;
}
