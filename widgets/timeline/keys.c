/* What the keyboard does on the canvas. */
#include <linux/input-event-codes.h>

#include "widgets/timeline/timeline-private.h"

/* X11 and Wayland number keys as the kernel does, plus this. */
#define KEYCODE_OFFSET 8
#define ZOOM_PER_KEY 1.3
#define PAN_SHARE 0.08

static double
get_pan_step (const LsTimeline *self)
{
  return self->scene.viewport.width_px * PAN_SHARE;
}

/* By position, so that they stay an inverted T on AZERTY, Dvorak and Cyrillic keyboards. */
static gboolean
handle_physical_key (LsTimeline *self, guint key)
{
  if (key == KEY_W || key == KEY_S)
    ls_timeline_zoom (self, key == KEY_W ? ZOOM_PER_KEY : 1 / ZOOM_PER_KEY);
  else if (key == KEY_A || key == KEY_D)
    ls_timeline_pan (self, key == KEY_A ? -get_pan_step (self) : get_pan_step (self));
  else
    return FALSE;
  return TRUE;
}

static gboolean
handle_command_key (LsTimeline *self, guint keyval, guint key)
{
  gboolean is_latin = keyval <= GDK_KEY_ydiaeresis;

  if (keyval == GDK_KEY_f || (!is_latin && key == KEY_F))
    ls_timeline_fit_selection (self);
  else if (keyval == GDK_KEY_Escape)
    {
      ls_selection_set_range (self->selection, (LsRange){ 0 });
      ls_selection_set_event (self->selection, NULL, FALSE);
    }
  else
    return FALSE;
  return TRUE;
}

/* Only while the canvas has the focus: the panes need these keys themselves. */
static gboolean
handle_navigation_key (LsTimeline *self, guint keyval)
{
  double page_px = gtk_adjustment_get_page_increment (self->adjustment);
  double all_px = gtk_adjustment_get_upper (self->adjustment);

  if (keyval == GDK_KEY_Left || keyval == GDK_KEY_Right)
    ls_timeline_pan (self, keyval == GDK_KEY_Left ? -get_pan_step (self) : get_pan_step (self));
  else if (keyval == GDK_KEY_Up || keyval == GDK_KEY_Down)
    ls_timeline_scroll (self, keyval == GDK_KEY_Up ? -2 * LS_ROW_HEIGHT_PX : 2 * LS_ROW_HEIGHT_PX);
  else if (keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down)
    ls_timeline_scroll (self, keyval == GDK_KEY_Page_Up ? -page_px : page_px);
  else if (keyval == GDK_KEY_Home || keyval == GDK_KEY_End)
    ls_timeline_scroll (self, keyval == GDK_KEY_Home ? -all_px : all_px);
  else
    return FALSE;
  return TRUE;
}

gboolean
ls_timeline_handle_key (LsTimeline *self, guint keyval, guint keycode, GdkModifierType state)
{
  guint key = keycode - KEYCODE_OFFSET;

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK))
    return GDK_EVENT_PROPAGATE;
  return handle_physical_key (self, key)
         || handle_command_key (self, gdk_keyval_to_lower (keyval), key)
         || (gtk_widget_is_focus (GTK_WIDGET (self)) && handle_navigation_key (self, keyval));
}
