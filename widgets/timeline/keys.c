/* What the keyboard does on the canvas. */
#include <linux/input-event-codes.h>

#include "widgets/timeline/timeline-private.h"

/* X11 and Wayland number keys as the kernel does, plus this. */
#define KEYCODE_OFFSET 8
#define ZOOM_PER_KEY 1.3
#define COMMAND_MODIFIERS (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)

typedef struct
{
  guint keyval;
  GdkModifierType modifiers;
  const char *action;
  guint position; /* stands in on a keyboard without Latin letters */
} Binding;

/* These work wherever the focus is, if nothing there takes the key. */
static const Binding general_bindings[] = {
  { GDK_KEY_f, 0, "timeline.fit-selection", KEY_F },
  { GDK_KEY_Escape, 0, "timeline.select-nothing" },
  { GDK_KEY_m, 0, "timeline.toggle-marker", KEY_M },
  { GDK_KEY_m, GDK_SHIFT_MASK, "timeline.note-moment", KEY_M },
  { GDK_KEY_r, 0, "timeline.note-range", KEY_R },
  { GDK_KEY_c, 0, "timeline.note-event", KEY_C },
  { GDK_KEY_F2, 0, "timeline.edit-note" },
  { GDK_KEY_z, GDK_CONTROL_MASK, "timeline.undo", KEY_Z },
  { GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK, "timeline.redo", KEY_Z },
  { GDK_KEY_j, GDK_CONTROL_MASK, "timeline.list-notes", KEY_J },
  { GDK_KEY_j, 0, "timeline.next-marker", KEY_J },
  { GDK_KEY_j, GDK_SHIFT_MASK, "timeline.previous-marker", KEY_J },
  { GDK_KEY_bracketleft, 0, "timeline.link-back", KEY_LEFTBRACE },
  { GDK_KEY_bracketright, 0, "timeline.link-on", KEY_RIGHTBRACE },
  { GDK_KEY_Left, GDK_CONTROL_MASK, "timeline.previous-frame" },
  { GDK_KEY_Right, GDK_CONTROL_MASK, "timeline.next-frame" },
};

/* These need the focus on the canvas: the panes have uses of their own for them. */
static const Binding canvas_bindings[] = {
  { GDK_KEY_Left, 0, "timeline.step-left" },
  { GDK_KEY_Right, 0, "timeline.step-right" },
  { GDK_KEY_Up, 0, "timeline.step-up" },
  { GDK_KEY_Down, 0, "timeline.step-down" },
  { GDK_KEY_Left, GDK_SHIFT_MASK, "timeline.stretch-left" },
  { GDK_KEY_Right, GDK_SHIFT_MASK, "timeline.stretch-right" },
  { GDK_KEY_Up, GDK_SHIFT_MASK, "timeline.stretch-up" },
  { GDK_KEY_Down, GDK_SHIFT_MASK, "timeline.stretch-down" },
  { GDK_KEY_Up, GDK_ALT_MASK, "timeline.move-up" },
  { GDK_KEY_Down, GDK_ALT_MASK, "timeline.move-down" },
  { GDK_KEY_Up, GDK_CONTROL_MASK, "timeline.shorter" },
  { GDK_KEY_Down, GDK_CONTROL_MASK, "timeline.taller" },
  { GDK_KEY_Return, 0, "timeline.enter" },
  { GDK_KEY_KP_Enter, 0, "timeline.enter" },
  { GDK_KEY_Delete, 0, "timeline.remove-note" },
  { GDK_KEY_KP_Delete, 0, "timeline.remove-note" },
  { GDK_KEY_space, 0, "timeline.toggle-fold" },
  { GDK_KEY_p, 0, "timeline.toggle-pin", KEY_P },
  { GDK_KEY_o, 0, "timeline.switch-overview", KEY_O },
  { GDK_KEY_h, 0, "timeline.hide-lane", KEY_H },
  { GDK_KEY_h, GDK_SHIFT_MASK, "timeline.show-all-lanes", KEY_H },
  { GDK_KEY_c, GDK_CONTROL_MASK, "timeline.copy-name", KEY_C },
  { GDK_KEY_Menu, 0, "timeline.show-menu" },
  { GDK_KEY_F10, GDK_SHIFT_MASK, "timeline.show-menu" },
};

static const char *
find_action (const Binding *bindings, gsize count, guint keyval, guint key, GdkModifierType state)
{
  gboolean is_latin = keyval <= GDK_KEY_ydiaeresis;
  /* Some keyboards need Shift to write a sign. */
  gboolean is_sign = is_latin && g_ascii_ispunct ((char) keyval);
  GdkModifierType modifiers = state & (COMMAND_MODIFIERS | (is_sign ? 0 : GDK_SHIFT_MASK));

  for (gsize i = 0; i < count; i++)
    if (bindings[i].modifiers == modifiers
        && (bindings[i].keyval == keyval || (!is_latin && key != 0 && bindings[i].position == key)))
      return bindings[i].action;
  return NULL;
}

/* By position, so that they stay an inverted T on AZERTY, Dvorak and Cyrillic keyboards. */
static gboolean
handle_physical_key (LsTimeline *self, guint key)
{
  double step_px = self->scene.viewport.width_px * LS_PAN_SHARE;

  if (key == KEY_W || key == KEY_S)
    ls_timeline_zoom (self, key == KEY_W ? ZOOM_PER_KEY : 1 / ZOOM_PER_KEY);
  else if (key == KEY_A || key == KEY_D)
    ls_timeline_pan (self, key == KEY_A ? -step_px : step_px, LS_MOVE_SMOOTH);
  else
    return key >= KEY_1 && key <= KEY_9 && ls_timeline_go_to_note (self, key - KEY_1 + 1);
  return TRUE;
}

static gboolean
handle_scrolling_key (LsTimeline *self, guint keyval)
{
  double page_px = gtk_adjustment_get_page_increment (self->adjustment);
  double all_px = gtk_adjustment_get_upper (self->adjustment);

  if (keyval == GDK_KEY_Page_Up || keyval == GDK_KEY_Page_Down)
    ls_timeline_scroll (self, keyval == GDK_KEY_Page_Up ? -page_px : page_px);
  else if (keyval == GDK_KEY_Home || keyval == GDK_KEY_End)
    ls_timeline_scroll (self, keyval == GDK_KEY_Home ? -all_px : all_px);
  else
    return FALSE;
  /* Up and Down then go on from what is in view. */
  if (self->scene.selected == NULL)
    ls_timeline_set_current (self, (LsItemKey){ 0 });
  return TRUE;
}

/* An entry or a popover keeps the keys even when it has no use for one. */
static gboolean
may_take_keys (LsTimeline *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *focus =
      gtk_widget_get_mapped (widget) ? gtk_root_get_focus (gtk_widget_get_root (widget)) : NULL;

  if (focus == NULL)
    return gtk_widget_get_mapped (widget);
  return !GTK_IS_EDITABLE (focus)
         && gtk_widget_get_native (focus) == gtk_widget_get_native (widget);
}

gboolean
ls_timeline_handle_key (LsTimeline *self, guint keyval, guint keycode, GdkModifierType state)
{
  guint key = keycode - KEYCODE_OFFSET;
  guint lower = gdk_keyval_to_lower (keyval);
  gboolean has_focus = gtk_widget_is_focus (GTK_WIDGET (self));
  const char *action =
      find_action (general_bindings, G_N_ELEMENTS (general_bindings), lower, key, state);

  if (!may_take_keys (self))
    return GDK_EVENT_PROPAGATE;
  if (action == NULL && has_focus)
    action = find_action (canvas_bindings, G_N_ELEMENTS (canvas_bindings), lower, key, state);
  /* Several keyboards write brackets with a digit's key. */
  if (!(state & COMMAND_MODIFIERS) && !(action != NULL && key <= KEY_9)
      && (handle_physical_key (self, key) || (has_focus && handle_scrolling_key (self, keyval))))
    return GDK_EVENT_STOP;
  if (action == NULL)
    return GDK_EVENT_PROPAGATE;
  /* Letters and the keys for a note act where the pointer is, until other keys have taken over from
   * it. */
  if (!g_str_has_suffix (action, "-note")
      && (lower > GDK_KEY_ydiaeresis ? lower >= GDK_KEY_BackSpace
                                     : !g_ascii_isalpha ((char) lower)))
    {
      self->pointer_is_latest = FALSE;
      self->is_at_note = FALSE;
      ls_timeline_update_hover (self);
    }
  return gtk_widget_activate_action (GTK_WIDGET (self), action, NULL);
}
