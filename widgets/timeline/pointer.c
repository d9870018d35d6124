/* What the mouse does on the canvas: pointing and clicking. */
#include <math.h>

#include "widgets/timeline/timeline-private.h"

#define BUTTON_BACK 8
#define BUTTON_FORWARD 9

static gboolean
is_on_overview_title (const LsScene *scene, double x_px, double y_px)
{
  return x_px < scene->header_width_px && y_px < LS_OVERVIEW_HEIGHT_PX
         && ls_scene_has_frames (scene);
}

static void
update_hovered_frame (LsTimeline *self, gboolean is_pointing)
{
  gboolean was_hovering = self->has_hovered_frame;

  self->has_hovered_frame = is_pointing
                            && ls_scene_find_frame (&self->scene, self->pointer_x_px,
                                                    self->pointer_y_px, &self->hovered_frame);
  if (was_hovering || self->has_hovered_frame)
    ls_timeline_update_card (self, TRUE);
}

static const char *
choose_cursor (const LsTimeline *self, const LsLayoutItem *item)
{
  const LsDrag *drag = &self->drag;
  LsDragKind kind = drag->kind;

  if (kind == LS_DRAG_NONE && self->has_pointer)
    kind = ls_timeline_choose_drag (self, self->pointer_x_px, self->pointer_y_px);
  if (kind == LS_DRAG_SLIDE)
    return "ew-resize";
  if (kind == LS_DRAG_RESIZE)
    return "row-resize";
  if (kind == LS_DRAG_EDGE || (kind == LS_DRAG_SELECT && drag->has_moved))
    return "col-resize";
  if (drag->has_moved
      && (kind == LS_DRAG_PAN || kind == LS_DRAG_OVERVIEW_MOVE || kind == LS_DRAG_HEADER))
    return "grabbing";
  if (!drag->has_moved
      && (self->has_hovered_frame
          || (self->has_pointer
              && ls_scene_find_note (&self->scene, self->pointer_x_px, self->pointer_y_px) != NULL)
          || (self->has_pointer
              && is_on_overview_title (&self->scene, self->pointer_x_px, self->pointer_y_px))))
    return "pointer";
  if (item != NULL && item->can_fold && (item->lane == NULL || kind == LS_DRAG_HEADER))
    return "pointer";
  return NULL;
}

void
ls_timeline_update_hover (LsTimeline *self)
{
  LsScene *scene = &self->scene;
  gboolean is_pointing = self->has_pointer && self->pointer_is_latest && !self->drag.has_moved;
  gboolean was_hovering = scene->hovered != NULL;
  LsEventId previous = self->hovered.id;
  gboolean is_hovering =
      is_pointing
      && ls_scene_find_event (scene, self->pointer_x_px, self->pointer_y_px, &self->hovered);
  const char *cursor;
  gboolean has_changed =
      is_hovering != was_hovering || (is_hovering && self->hovered.id != previous);

  scene->hovered = is_hovering ? &self->hovered : NULL;
  if (has_changed)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  if (has_changed || is_hovering)
    ls_timeline_update_card (self, has_changed);
  update_hovered_frame (self, is_pointing);
  cursor =
      choose_cursor (self, is_pointing ? ls_scene_find_item (scene, self->pointer_y_px) : NULL);
  if (cursor != self->cursor_name)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), self->cursor_name = cursor);
}

static void
on_motion (LsTimeline *self, double x_px, double y_px)
{
  /* GTK repeats the last motion whenever widgets move. */
  self->pointer_is_latest |= x_px != self->pointer_x_px || y_px != self->pointer_y_px;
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

static void
press (LsTimeline *self, guint button, double x_px, double y_px, GtkEventController *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  gboolean pans = button != GDK_BUTTON_PRIMARY || state & GDK_SHIFT_MASK;
  gboolean slides = self->link != NULL && state & GDK_ALT_MASK;
  LsDragKind kind = slides ? LS_DRAG_SLIDE : ls_timeline_choose_drag (self, x_px, y_px);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  adw_animation_pause (self->coast);
  self->pointer_is_latest = TRUE;
  if (button == BUTTON_BACK || button == BUTTON_FORWARD)
    {
      ls_timeline_go_through_history (self, button == BUTTON_BACK ? -1 : 1);
      return;
    }
  ls_timeline_begin_drag (self, pans ? LS_DRAG_PAN : kind, x_px, y_px);
  self->drag.button = button;
  on_motion (self, x_px, y_px);
}

static void
on_drag_begin (LsTimeline *self, double x_px, double y_px, GtkEventController *controller)
{
  press (self, GDK_BUTTON_PRIMARY, x_px, y_px, controller);
}

static void
on_drag_update (LsTimeline *self, double dx_px, double dy_px, GtkEventController *controller)
{
  LsDrag *drag = &self->drag;

  if (drag->kind == LS_DRAG_NONE)
    return;
  drag->has_moved |= hypot (dx_px, dy_px) > LS_CLICK_SLOP_PX;
  if (!drag->has_moved)
    return;
  ls_timeline_update_drag (self, drag->start_x_px + dx_px, drag->start_y_px + dy_px,
                           gtk_event_controller_get_current_event_state (controller));
  ls_timeline_update_hover (self);
}

static void
click (LsTimeline *self, const LsDrag *drag)
{
  const LsLayoutItem *item = ls_layout_look_up (self->layout, drag->item);
  LsViewport target = ls_timeline_get_target (self);
  const LsNote *note = ls_scene_find_note (&self->scene, drag->start_x_px, drag->start_y_px);
  LsLocatedEvent event;
  guint frame;

  if (note != NULL)
    ls_timeline_set_current_note (self, note->number);
  else if (is_on_overview_title (&self->scene, drag->start_x_px, drag->start_y_px))
    ls_timeline_switch_overview (self, 0);
  else if (ls_scene_find_frame (&self->scene, drag->start_x_px, drag->start_y_px, &frame))
    ls_selection_go_to_frame (self->selection, frame);
  else if (drag->kind == LS_DRAG_OVERVIEW_MOVE || drag->kind == LS_DRAG_OVERVIEW_FRAME)
    {
      ls_viewport_center (&target, drag->anchor_ns);
      ls_timeline_move (self, &target, LS_MOVE_JUMP);
    }
  else if (item != NULL && (drag->kind == LS_DRAG_HEADER || item->lane == NULL))
    {
      ls_timeline_set_current (self, drag->item);
      ls_timeline_toggle_fold (self, 0);
    }
  else if (ls_scene_find_event (&self->scene, drag->start_x_px, drag->start_y_px, &event))
    ls_timeline_select (self, &event, FALSE);
  else if (drag->kind == LS_DRAG_SELECT)
    ls_timeline_select_nothing (self, 0);
}

static void
on_drag_end (LsTimeline *self, double dx_px, double dy_px, GtkEventController *controller)
{
  LsDrag drag;

  on_drag_update (self, dx_px, dy_px, controller);
  drag = self->drag;
  ls_timeline_end_drag (self);
  if (!drag.has_moved && drag.button == GDK_BUTTON_SECONDARY)
    ls_timeline_show_menu_at (self, drag.start_x_px, drag.start_y_px);
  else if (!drag.has_moved && drag.kind != LS_DRAG_PAN && drag.kind != LS_DRAG_NONE)
    click (self, &drag);
  ls_timeline_update_hover (self);
}

/* As when a second finger starts a pinch. The end that follows must not count as a click. */
static void
on_drag_cancelled (LsTimeline *self)
{
  self->scene.drop_sibling = (LsItemKey){ 0 };
  ls_timeline_end_drag (self);
}

/* FALSE for the events of a popover, which pass through its parent. */
static gboolean
locate_event (LsTimeline *self, GdkEvent *event, double *x_px, double *y_px)
{
  GtkNative *native = gtk_widget_get_native (GTK_WIDGET (self));
  double margin_x_px;
  double margin_y_px;

  gdk_event_get_position (event, x_px, y_px);
  gtk_native_get_surface_transform (native, &margin_x_px, &margin_y_px);
  return gdk_event_get_surface (event) == gtk_native_get_surface (native)
         && gtk_widget_translate_coordinates (GTK_WIDGET (native), GTK_WIDGET (self),
                                              *x_px - margin_x_px, *y_px - margin_y_px, x_px, y_px);
}

/* The buttons other than the first. On Wayland, GTK 4.8 takes a held right button for the middle
 * one and the reverse, so a gesture would be cancelled by the first motion. */
static gboolean
on_other_button (LsTimeline *self, GdkEvent *event, GtkEventController *controller)
{
  GdkEventType type = gdk_event_get_event_type (event);
  gboolean is_button = type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE;
  guint button = is_button ? gdk_button_event_get_button (event) : self->drag.button;
  gboolean is_held =
      (gdk_event_get_modifier_state (event) & (GDK_BUTTON2_MASK | GDK_BUTTON3_MASK)) != 0;
  double x_px;
  double y_px;

  if ((!is_button && type != GDK_MOTION_NOTIFY) || button <= GDK_BUTTON_PRIMARY
      || !locate_event (self, event, &x_px, &y_px))
    return GDK_EVENT_PROPAGATE;
  if (type == GDK_BUTTON_PRESS)
    press (self, button, x_px, y_px, controller);
  else if (type == GDK_BUTTON_RELEASE && button == self->drag.button)
    on_drag_end (self, x_px - self->drag.start_x_px, y_px - self->drag.start_y_px, controller);
  else if (type == GDK_MOTION_NOTIFY && is_held)
    on_drag_update (self, x_px - self->drag.start_x_px, y_px - self->drag.start_y_px, controller);
  else if (type == GDK_MOTION_NOTIFY)
    on_drag_cancelled (self);
  return GDK_EVENT_PROPAGATE;
}

/* A double click zooms to a slice and makes its time the range, or edits a note. */
static void
on_released (LsTimeline *self, int n_presses, double x_px, double y_px)
{
  const LsNote *note = n_presses == 2 ? ls_scene_find_note (&self->scene, x_px, y_px) : NULL;
  LsLocatedEvent located;

  if (note != NULL)
    ls_timeline_write_note (self, note);
  if (n_presses != 2 || !ls_scene_find_event (&self->scene, x_px, y_px, &located))
    return;
  /* The view moves, so this release must not count as a click on whatever comes under it. */
  on_drag_cancelled (self);
  ls_selection_set_range (self->selection, ls_event_get_span (&located.event));
  ls_timeline_fit (self, ls_event_get_span (&located.event));
}

void
ls_timeline_add_pointer_controllers (LsTimeline *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *buttons = gtk_event_controller_legacy_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *clicks = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (buttons, "event", G_CALLBACK (on_other_button), self);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (on_drag_cancelled), self);
  g_signal_connect_swapped (clicks, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), buttons);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (clicks));
}
