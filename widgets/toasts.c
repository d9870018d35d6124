#include "widgets/toasts.h"

/* Of an overlay, which owns it, and of each toast that is in it. */
#define LINE_KEY "toast-line"
/* A toast takes half a second to slide in. libadwaita 1.2 uses freed memory if it is gone sooner.
 */
#define MIN_SHOWN_US (600 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  AdwToastOverlay *overlay;
  AdwToast *shown;
  gint64 shown_us;
  guint leaving; /* a tick callback */
  GQueue waiting;
} Line;

static void
release_toast (gpointer toast)
{
  Line *self = g_object_steal_data (toast, LINE_KEY);

  g_signal_handlers_disconnect_by_data (toast, self);
  g_object_unref (toast);
}

static void
free_line (gpointer data)
{
  Line *self = data;

  g_clear_pointer (&self->shown, release_toast);
  g_queue_clear_full (&self->waiting, release_toast);
  g_free (self);
}

static void show_next (Line *self);

static void
on_dismissed (Line *self)
{
  if (self->leaving != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self->overlay), self->leaving);
  self->leaving = 0;
  g_clear_pointer (&self->shown, release_toast);
  /* An overlay also dismisses its toast as it goes away. */
  if (gtk_widget_get_realized (GTK_WIDGET (self->overlay)))
    show_next (self);
}

static void
show_next (Line *self)
{
  self->shown = g_queue_pop_head (&self->waiting);
  if (self->shown == NULL)
    return;
  g_signal_connect_data (self->shown, "dismissed", G_CALLBACK (on_dismissed), self, NULL,
                         G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  adw_toast_overlay_add_toast (self->overlay, g_object_ref (self->shown));
  self->shown_us = g_get_monotonic_time ();
}

/* By the frame clock and not by a timer, as only a frame can end the sliding. */
static gboolean
leave_when_in (GtkWidget *overlay, GdkFrameClock *clock, gpointer data)
{
  Line *self = data;
  g_autoptr (AdwToast) toast = g_object_ref (self->shown);

  if (gdk_frame_clock_get_frame_time (clock) < self->shown_us + MIN_SHOWN_US)
    return G_SOURCE_CONTINUE;
  self->leaving = 0;
  adw_toast_dismiss (toast);
  return G_SOURCE_REMOVE;
}

static void
dismiss_shown (Line *self)
{
  GtkWidget *overlay = GTK_WIDGET (self->overlay);

  if (!gtk_widget_get_mapped (overlay) || !adw_get_enable_animations (overlay))
    adw_toast_dismiss (self->shown);
  else if (self->leaving == 0)
    self->leaving = gtk_widget_add_tick_callback (overlay, leave_when_in, self, NULL);
}

static Line *
get_line (GtkWidget *overlay)
{
  if (g_object_get_data (G_OBJECT (overlay), LINE_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (overlay), LINE_KEY,
                            g_memdup2 (&(Line){ ADW_TOAST_OVERLAY (overlay) }, sizeof (Line)),
                            free_line);
  return g_object_get_data (G_OBJECT (overlay), LINE_KEY);
}

void
ls_toast_show (gpointer widget, AdwToast *toast)
{
  GtkWidget *overlay = gtk_widget_get_ancestor (widget, ADW_TYPE_TOAST_OVERLAY);
  gboolean is_urgent = adw_toast_get_priority (toast) == ADW_TOAST_PRIORITY_HIGH;
  Line *self = overlay ? get_line (overlay) : NULL;

  if (self == NULL)
    {
      g_object_unref (toast);
      return;
    }
  g_object_set_data (G_OBJECT (toast), LINE_KEY, self);
  (is_urgent ? g_queue_push_head : g_queue_push_tail) (&self->waiting, toast);
  if (self->shown == NULL)
    show_next (self);
  else if (is_urgent && adw_toast_get_timeout (self->shown) > 0)
    ls_toast_withdraw (self->shown);
}

void
ls_toast_withdraw (AdwToast *toast)
{
  g_autoptr (AdwToast) held = g_object_ref (toast);
  Line *self = g_object_get_data (G_OBJECT (held), LINE_KEY);

  if (self != NULL && self->shown == toast)
    dismiss_shown (self);
  else if (self != NULL && g_queue_remove (&self->waiting, toast))
    release_toast (toast);
}
