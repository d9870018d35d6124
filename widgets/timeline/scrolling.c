/* The wheel, the touchpad and pinching. */
#include <math.h>

#include "widgets/timeline/timeline-private.h"

#define ZOOM_PER_NOTCH 1.4
#define PX_PER_NOTCH 60.0
#define COAST_MS 600
/* How long the first speed would take to cover the way; the cubic easing starts at three times its
 * mean. */
#define COAST_REACH_S (COAST_MS / 3000.0)

static GdkModifierType
get_state (GtkEventControllerScroll *controller)
{
  return gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
}

/* Fingers never go quite straight, and time must not drift while the lanes scroll. */
static void
choose_axis (GtkEventControllerScroll *controller, double *dx, double *dy)
{
  if (get_state (controller) & GDK_SHIFT_MASK)
    {
      *dx += *dy;
      *dy = 0;
    }
  else if (fabs (*dx) > fabs (*dy))
    *dy = 0;
  else
    *dx = 0;
}

static gboolean
on_scroll (LsTimeline *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  /* X11 gives a touchpad's moves as parts of a notch. */
  LsMove move = is_wheel && dx == round (dx) && dy == round (dy) ? LS_MOVE_SMOOTH : LS_MOVE_DIRECT;

  adw_animation_pause (self->coast);
  self->pointer_is_latest = TRUE;
  self->px_per_scroll_unit = is_wheel ? PX_PER_NOTCH : 1;
  if (get_state (controller) & GDK_CONTROL_MASK)
    {
      ls_timeline_zoom_at (self,
                           pow (ZOOM_PER_NOTCH, -dy * self->px_per_scroll_unit / PX_PER_NOTCH),
                           ls_timeline_find_zoom_center (self), move);
      return GDK_EVENT_STOP;
    }
  choose_axis (controller, &dx, &dy);
  ls_timeline_pan (self, dx * self->px_per_scroll_unit, move);
  ls_timeline_scroll (self, dy * self->px_per_scroll_unit);
  return GDK_EVENT_STOP;
}

static void
on_coast (double progress, gpointer data)
{
  LsTimeline *self = data;
  double share = progress - self->coast_progress;

  self->coast_progress = progress;
  ls_timeline_pan (self, self->coast_dx_px * share, LS_MOVE_DIRECT);
  ls_timeline_scroll (self, self->coast_dy_px * share);
}

/* The speeds are in units a second. Without animations, the whole way would be one jolt. */
static void
on_decelerate (LsTimeline *self, double speed_x, double speed_y,
               GtkEventControllerScroll *controller)
{
  if (get_state (controller) & GDK_CONTROL_MASK || !adw_get_enable_animations (GTK_WIDGET (self)))
    return;
  choose_axis (controller, &speed_x, &speed_y);
  self->coast_dx_px = speed_x * self->px_per_scroll_unit * COAST_REACH_S;
  self->coast_dy_px = speed_y * self->px_per_scroll_unit * COAST_REACH_S;
  self->coast_progress = 0;
  adw_animation_play (self->coast);
}

static void
on_pinch_begin (LsTimeline *self, GdkEventSequence *sequence, GtkGesture *gesture)
{
  adw_animation_pause (self->coast);
  self->pinch_scale = 1;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_pinch (LsTimeline *self, double scale, GtkGesture *gesture)
{
  double x_px = self->scene.header_width_px + ls_timeline_find_zoom_center (self);
  double y_px;

  if (!(scale > 0))
    return;
  if (gtk_gesture_is_active (gesture))
    gtk_gesture_get_bounding_box_center (gesture, &x_px, &y_px);
  ls_timeline_zoom_at (self, scale / self->pinch_scale, MAX (x_px - self->scene.header_width_px, 0),
                       LS_MOVE_DIRECT);
  self->pinch_scale = scale;
}

void
ls_timeline_add_scroll_controllers (LsTimeline *self)
{
  GtkEventController *scroll = gtk_event_controller_scroll_new (
      GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES | GTK_EVENT_CONTROLLER_SCROLL_KINETIC);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  self->pinch_scale = self->px_per_scroll_unit = 1;
  self->coast = adw_timed_animation_new (GTK_WIDGET (self), 0, 1, COAST_MS,
                                         adw_callback_animation_target_new (on_coast, self, NULL));
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (scroll, "decelerate", G_CALLBACK (on_decelerate), self);
  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (on_pinch_begin), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinch), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
