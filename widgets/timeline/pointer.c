/* What the mouse does on the canvas. */
#include <math.h>

#include "widgets/timeline/timeline-private.h"

#define CLICK_SLOP_PX 4
#define ZOOM_PER_NOTCH 1.4
#define PX_PER_NOTCH 60.0

static const char *
choose_cursor (const LsTimeline *self, const LsLayoutItem *item)
{
  if (self->drag.kind == LS_DRAG_PAN || self->drag.kind == LS_DRAG_OVERVIEW_MOVE)
    return "grabbing";
  if (self->drag.kind == LS_DRAG_SELECT && self->drag.has_moved)
    return "col-resize";
  if (item != NULL && item->can_fold
      && (item->lane == NULL || self->pointer_x_px < self->scene.header_width_px))
    return "pointer";
  return NULL;
}

void
ls_timeline_update_hover (LsTimeline *self)
{
  LsScene *scene = &self->scene;
  gboolean is_pointing = self->has_pointer && !self->drag.has_moved;
  gboolean was_hovering = scene->hovered != NULL;
  LsEventId previous = self->hovered.id;
  gboolean is_hovering =
      is_pointing
      && ls_scene_find_event (scene, self->pointer_x_px, self->pointer_y_px, &self->hovered);
  const char *cursor =
      choose_cursor (self, is_pointing ? ls_scene_find_item (scene, self->pointer_y_px) : NULL);
  gboolean has_changed =
      is_hovering != was_hovering || (is_hovering && self->hovered.id != previous);

  scene->hovered = is_hovering ? &self->hovered : NULL;
  if (has_changed)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  if (has_changed || is_hovering)
    ls_timeline_update_card (self, has_changed);
  if (cursor != self->cursor_name)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->cursor_name = cursor);
}

static void
on_motion (LsTimeline *self, double x_px, double y_px)
{
  self->has_pointer = TRUE;
  self->pointer_x_px = x_px;
  self->pointer_y_px = y_px;
  ls_timeline_update_hover (self);
}

static void
on_leave (LsTimeline *self)
{
  self->has_pointer = FALSE;
  ls_timeline_update_hover (self);
}

static gboolean
on_scroll (LsTimeline *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
  double px_per_unit =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL ? PX_PER_NOTCH : 1;

  if (state & GDK_CONTROL_MASK)
    ls_timeline_zoom (self, pow (ZOOM_PER_NOTCH, -dy * px_per_unit / PX_PER_NOTCH));
  else if (state & GDK_SHIFT_MASK)
    ls_timeline_pan (self, (dx + dy) * px_per_unit);
  else
    {
      ls_timeline_pan (self, dx * px_per_unit);
      ls_timeline_scroll (self, dy * px_per_unit);
    }
  return GDK_EVENT_STOP;
}

static gint64
to_time (const LsScene *scene, double x_px)
{
  return ls_viewport_to_time (&scene->viewport,
                              CLAMP (x_px - scene->header_width_px, 0, scene->viewport.width_px));
}

static gint64
to_overview_time (const LsScene *scene, double x_px)
{
  LsViewport overview = ls_scene_get_overview (scene);

  return ls_viewport_to_time (&overview, x_px - scene->header_width_px);
}

static gboolean
is_on_overview_window (const LsScene *scene, double x_px)
{
  LsRange in_view = ls_viewport_get_range (&scene->viewport);

  return scene->viewport.span_ns < (double) scene->capture->duration_ns
         && to_overview_time (scene, x_px + CLICK_SLOP_PX) >= in_view.start_ns
         && to_overview_time (scene, x_px - CLICK_SLOP_PX) < in_view.end_ns;
}

static LsDragKind
choose_drag (const LsScene *scene, GtkGestureDrag *gesture, double x_px, double y_px)
{
  if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) != GDK_BUTTON_PRIMARY
      || gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture))
             & GDK_SHIFT_MASK)
    return LS_DRAG_PAN;
  if (x_px < scene->header_width_px)
    return LS_DRAG_HEADER;
  if (y_px < LS_OVERVIEW_HEIGHT_PX)
    return is_on_overview_window (scene, x_px) ? LS_DRAG_OVERVIEW_MOVE : LS_DRAG_OVERVIEW_FRAME;
  return LS_DRAG_SELECT;
}

static void
on_drag_begin (LsTimeline *self, double x_px, double y_px, GtkGestureDrag *gesture)
{
  LsDragKind kind = choose_drag (&self->scene, gesture, x_px, y_px);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag = (LsDrag){
    .kind = kind,
    .start_x_px = x_px,
    .start_y_px = y_px,
    .last_x_px = x_px,
    .last_y_px = y_px,
    .anchor_ns = kind == LS_DRAG_SELECT ? to_time (&self->scene, x_px)
                                        : to_overview_time (&self->scene, x_px),
  };
  on_motion (self, x_px, y_px);
}

static LsRange
range_between (gint64 one_ns, gint64 other_ns)
{
  return (LsRange){ MIN (one_ns, other_ns), MAX (one_ns, other_ns) };
}

static void
on_drag_update (LsTimeline *self, double dx_px, double dy_px)
{
  LsDrag *drag = &self->drag;
  LsScene *scene = &self->scene;
  double x_px = drag->start_x_px + dx_px;
  double y_px = drag->start_y_px + dy_px;

  drag->has_moved |= hypot (dx_px, dy_px) > CLICK_SLOP_PX;
  if (!drag->has_moved)
    return;
  if (drag->kind == LS_DRAG_SELECT)
    ls_selection_set_range (self->selection,
                            range_between (drag->anchor_ns, to_time (scene, x_px)));
  else if (drag->kind == LS_DRAG_PAN)
    {
      ls_timeline_pan (self, drag->last_x_px - x_px);
      ls_timeline_scroll (self, drag->last_y_px - y_px);
    }
  else if (drag->kind == LS_DRAG_OVERVIEW_MOVE)
    ls_timeline_pan (self, (x_px - drag->last_x_px) * (double) scene->capture->duration_ns
                               / scene->viewport.span_ns);
  else if (drag->kind == LS_DRAG_OVERVIEW_FRAME)
    {
      ls_viewport_fit (&scene->viewport,
                       range_between (drag->anchor_ns, to_overview_time (scene, x_px)), 0);
      ls_timeline_view_changed (self);
    }
  drag->last_x_px = x_px;
  drag->last_y_px = y_px;
  ls_timeline_update_hover (self);
}

static void
click (LsTimeline *self, const LsDrag *drag)
{
  const LsLayoutItem *item = ls_scene_find_item (&self->scene, drag->start_y_px);
  LsLocatedEvent event;

  if (drag->kind == LS_DRAG_OVERVIEW_MOVE || drag->kind == LS_DRAG_OVERVIEW_FRAME)
    {
      ls_viewport_center (&self->scene.viewport, drag->anchor_ns);
      ls_timeline_view_changed (self);
    }
  else if (item != NULL && item->can_fold && (drag->kind == LS_DRAG_HEADER || item->lane == NULL))
    {
      ls_layout_toggle (self->layout, item);
      ls_timeline_layout_changed (self);
    }
  else if (ls_scene_find_event (&self->scene, drag->start_x_px, drag->start_y_px, &event))
    ls_selection_set_event (self->selection, &event, FALSE);
  else if (drag->kind == LS_DRAG_SELECT)
    {
      ls_selection_set_range (self->selection, (LsRange){ 0 });
      ls_selection_set_event (self->selection, NULL, FALSE);
    }
}

static void
on_drag_end (LsTimeline *self, double dx_px, double dy_px)
{
  LsDrag drag;

  on_drag_update (self, dx_px, dy_px);
  drag = self->drag;
  self->drag = (LsDrag){ LS_DRAG_NONE };
  if (!drag.has_moved && drag.kind != LS_DRAG_PAN)
    click (self, &drag);
  ls_timeline_update_hover (self);
}

/* A double click zooms to a slice and makes its time the range. */
static void
on_released (LsTimeline *self, int n_presses, double x_px, double y_px)
{
  LsLocatedEvent located;
  LsRange span;

  if (n_presses != 2 || !ls_scene_find_event (&self->scene, x_px, y_px, &located))
    return;
  /* The view moves, so this release must not count as a click on whatever comes under it. */
  self->drag = (LsDrag){ .kind = LS_DRAG_NONE, .has_moved = self->drag.kind != LS_DRAG_NONE };
  span = (LsRange){ located.event.start_ns, located.event.end_ns };
  ls_selection_set_range (self->selection, span);
  ls_timeline_fit (self, span);
}

void
ls_timeline_add_pointer_controllers (LsTimeline *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *clicks = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (clicks, "released", G_CALLBACK (on_released), self);

  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (clicks));
}
