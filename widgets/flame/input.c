/* What the mouse and the keyboard do in a flame graph. */
#include <math.h>

#include "widgets/flame/flame-graph-private.h"

#define CLICK_SLOP_PX 4
#define ZOOM_PER_NOTCH 1.4
#define PX_PER_NOTCH (3.0 * LS_FLAME_ROW_PX)

static double
get_unit_per_px (const LsFlameGraph *self)
{
  return self->flame.span / MAX (self->flame.width_px, 1);
}

static void
zoom (LsFlameGraph *self, double factor)
{
  double share = self->pointer_x_px >= 0 ? self->pointer_x_px / MAX (self->flame.width_px, 1) : 0.5;
  double span = self->flame.span / factor;

  ls_flame_graph_set_view (self, self->flame.start + (self->flame.span - span) * share, span);
}

static void
on_motion (LsFlameGraph *self, double x_px, double y_px)
{
  guint32 node =
      self->tree != NULL && x_px >= 0 ? ls_flame_find_node (&self->flame, x_px, y_px) : 0;

  self->pointer_x_px = x_px;
  if (node != self->flame.hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->flame.hovered = node;
}

static void
on_leave (LsFlameGraph *self)
{
  on_motion (self, -1, 0);
}

static gboolean
on_scroll (LsFlameGraph *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double px_per_unit =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? PX_PER_NOTCH : 1;
  double sideways_px = (dx + (state & GDK_SHIFT_MASK ? dy : 0)) * px_per_unit;

  if (self->tree == NULL)
    return GDK_EVENT_PROPAGATE;
  if (state & GDK_CONTROL_MASK)
    zoom (self, pow (ZOOM_PER_NOTCH, -dy * px_per_unit / PX_PER_NOTCH));
  else
    ls_flame_graph_set_view (self, self->flame.start + sideways_px * get_unit_per_px (self),
                             self->flame.span);
  if (!(state & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)))
    gtk_adjustment_set_value (self->adjustment,
                              gtk_adjustment_get_value (self->adjustment) + dy * px_per_unit);
  return GDK_EVENT_STOP;
}

static void
on_gesture_begin (LsFlameGraph *self)
{
  self->gesture_start = self->flame.start;
  self->gesture_span = self->flame.span;
  self->gesture_scroll_px = self->flame.scroll_px;
}

static void
on_drag_update (LsFlameGraph *self, double dx_px, double dy_px, GtkGesture *gesture)
{
  if (self->tree == NULL || hypot (dx_px, dy_px) <= CLICK_SLOP_PX)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  ls_flame_graph_set_view (self, self->gesture_start - dx_px * get_unit_per_px (self),
                           self->flame.span);
  gtk_adjustment_set_value (self->adjustment, self->gesture_scroll_px - dy_px);
}

static void
on_pinch (LsFlameGraph *self, double scale)
{
  if (self->tree != NULL)
    zoom (self, scale * self->flame.span / self->gesture_span);
}

static void
show_menu (LsFlameGraph *self, double x_px, double y_px)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "flame.show-everything",
                                 ls_flame_graph_is_zoomed (self));
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu),
                               &(GdkRectangle){ (int) x_px, (int) y_px, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
on_released (LsFlameGraph *self, int n_presses, double x_px, double y_px, GtkGestureSingle *gesture)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  on_motion (self, x_px, y_px);
  if (n_presses == 1)
    ls_flame_graph_select (self, self->flame.hovered);
  if (gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_SECONDARY)
    show_menu (self, x_px, y_px);
  else if (n_presses == 2)
    ls_flame_graph_zoom_to (self, self->flame.hovered);
}

/* Left and Right stay on one level, also among the callees of other callers. */
static guint32
find_step (const LsFlameGraph *self, guint keyval)
{
  const LsCallNode *nodes = self->tree->nodes;
  guint32 index = self->flame.selected;
  guint32 beside = keyval == GDK_KEY_Left ? index - 1 : index + 1;

  if (index == 0 || keyval == GDK_KEY_Down)
    return nodes[index].n_children > 0 ? nodes[index].first_child : index;
  if (keyval == GDK_KEY_Up)
    return nodes[index].parent != 0 ? nodes[index].parent : index;
  return beside < self->tree->n_nodes && nodes[beside].depth == nodes[index].depth ? beside : index;
}

static gboolean
on_key_pressed (LsFlameGraph *self, guint keyval, guint keycode, GdkModifierType state)
{
  guint32 selected = self->flame.selected;

  if (self->tree == NULL || !gtk_widget_is_focus (GTK_WIDGET (self))
      || state & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  if (keyval >= GDK_KEY_Left && keyval <= GDK_KEY_Down)
    ls_flame_graph_select (self, find_step (self, keyval));
  else if (keyval == GDK_KEY_space)
    ls_flame_graph_zoom_to (self, selected);
  else if (keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter)
    g_signal_emit_by_name (self, "activated");
  else if (keyval == GDK_KEY_plus || keyval == GDK_KEY_KP_Add)
    zoom (self, ZOOM_PER_NOTCH);
  else if (keyval == GDK_KEY_minus || keyval == GDK_KEY_KP_Subtract)
    zoom (self, 1 / ZOOM_PER_NOTCH);
  else if (keyval == GDK_KEY_Escape && ls_flame_graph_is_zoomed (self))
    ls_flame_graph_zoom_to (self, 0);
  else if (keyval == GDK_KEY_Escape && selected != 0)
    ls_flame_graph_select (self, 0);
  else if (keyval == GDK_KEY_Menu || (keyval == GDK_KEY_F10 && state & GDK_SHIFT_MASK))
    {
      cairo_rectangle_t box = ls_flame_get_box (&self->flame, selected);

      show_menu (self, MIN (box.x, self->flame.width_px - 1),
                 CLAMP (box.y + box.height, 0, self->flame.height_px - 1));
    }
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static gpointer
add (LsFlameGraph *self, gpointer controller, const char *signal, GCallback handler)
{
  g_signal_connect_swapped (controller, signal, handler, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
ls_flame_graph_add_controllers (LsFlameGraph *self)
{
  gpointer motion =
      add (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  gpointer drag = add (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_drag_update));
  gpointer pinch = add (self, gtk_gesture_zoom_new (), "scale-changed", G_CALLBACK (on_pinch));
  gpointer clicks = add (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));

  add (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES), "scroll",
       G_CALLBACK (on_scroll));
  add (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key_pressed));
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (drag, "begin", G_CALLBACK (on_gesture_begin), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_gesture_begin), self);
  gtk_gesture_single_set_button (clicks, 0);
}
