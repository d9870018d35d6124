/* Keys, clicks and the wheel. Keys that mean nothing here go on to the timeline. */
#include "widgets/table/table-private.h"

#define LINES_PER_NOTCH 3

static void
move_selection (LsTableView *self, gint64 lines)
{
  gint64 last = (gint64) ls_outline_count_lines (self->outline) - 1;
  gint64 line = (gint64) self->selected + lines;

  /* The first step only selects the top row in view. */
  if (self->selected == LS_NO_LINE)
    line =
        (gint64) ceil (gtk_adjustment_get_value (self->scrolling)) + (ABS (lines) > 1 ? lines : 0);
  ls_table_view_select_line (self, (guint64) CLAMP (line, 0, last));
}

static gboolean
move_by_key (LsTableView *self, guint key)
{
  gint64 page_lines = (gint64) gtk_adjustment_get_page_increment (self->scrolling);

  if (key == GDK_KEY_Up || key == GDK_KEY_KP_Up)
    move_selection (self, -1);
  else if (key == GDK_KEY_Down || key == GDK_KEY_KP_Down)
    move_selection (self, 1);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_KP_Page_Up)
    move_selection (self, -page_lines);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_KP_Page_Down)
    move_selection (self, page_lines);
  else if (key == GDK_KEY_Home || key == GDK_KEY_KP_Home)
    ls_table_view_select_line (self, 0);
  else if (key == GDK_KEY_End || key == GDK_KEY_KP_End)
    ls_table_view_select_line (self, ls_outline_count_lines (self->outline) - 1);
  else
    return FALSE;
  return TRUE;
}

static gboolean
fold_by_key (LsTableView *self, guint key)
{
  gboolean is_mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  gboolean is_left = key == GDK_KEY_Left || key == GDK_KEY_KP_Left;
  gboolean is_arrow = is_left || key == GDK_KEY_Right || key == GDK_KEY_KP_Right;
  gboolean opens = is_arrow ? is_left == is_mirrored : key == GDK_KEY_plus || key == GDK_KEY_KP_Add;
  LsLine line;

  if (key == GDK_KEY_asterisk || key == GDK_KEY_KP_Multiply)
    {
      ls_table_view_expand_first_path (self);
      return TRUE;
    }
  if (self->selected == LS_NO_LINE
      || !(is_arrow || opens || key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract))
    return FALSE;
  line = ls_outline_get_line (self->outline, self->selected);
  if (opens != line.is_expanded)
    ls_table_view_edit (self, opens ? LS_EDIT_EXPAND : LS_EDIT_COLLAPSE, self->selected);
  else if (is_arrow && opens && line.n_below > 0)
    move_selection (self, 1);
  else if (is_arrow && !opens && line.parent != LS_NO_LINE)
    ls_table_view_select_line (self, line.parent);
  return TRUE;
}

static void
open_menu_at_selection (LsTableView *self)
{
  double line = 0;

  if (self->selected != LS_NO_LINE)
    {
      ls_table_view_scroll_to (self, self->selected);
      line = (double) self->selected - gtk_adjustment_get_value (self->scrolling);
    }
  ls_table_view_open_menu (self, gtk_widget_get_width (self->body) / 4.0,
                           (line + 1) * self->row_px);
}

static gboolean
on_key_pressed (LsTableView *self, guint key, guint code, GdkModifierType state)
{
  gboolean is_enter = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_ISO_Enter;

  if (self->outline == NULL || ls_outline_count_lines (self->outline) == 0
      || (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)))
    return FALSE;
  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && (state & GDK_SHIFT_MASK)))
    open_menu_at_selection (self);
  else if (is_enter && self->selected != LS_NO_LINE)
    ls_table_view_activate_selected (self);
  else if (key == GDK_KEY_Escape && self->selected != LS_NO_LINE)
    ls_table_view_unselect (self);
  else
    return move_by_key (self, key) || (self->geometry.is_tree && fold_by_key (self, key));
  return TRUE;
}

static void
on_pressed (LsTableView *self, int n_presses, double x_px, double y_px, GtkGesture *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  guint64 line = ls_table_view_get_line_at (self, y_px);
  LsTableRow *row = ls_table_view_get_row (self, line);

  gtk_widget_grab_focus (self->body);
  if (gdk_event_triggers_context_menu (event))
    {
      ls_table_view_select_line (self, line);
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      ls_table_view_open_menu (self, x_px, y_px);
    }
  else if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture))
           != GDK_BUTTON_PRIMARY)
    return;
  else if (row != NULL && ls_table_row_has_expander_at (row, x_px))
    ls_table_view_edit (self,
                        ls_outline_get_line (self->outline, line).is_expanded ? LS_EDIT_COLLAPSE
                                                                              : LS_EDIT_EXPAND,
                        line);
  else if (line == self->selected && (gdk_event_get_modifier_state (event) & GDK_CONTROL_MASK))
    ls_table_view_unselect (self);
  else if (line == self->selected && n_presses == 2)
    ls_table_view_activate_selected (self);
  /* The pane may have selected it quietly, or the timeline may have moved on since. */
  else if (line == self->selected && line != LS_NO_LINE)
    g_signal_emit_by_name (self, "selection-changed");
  else
    ls_table_view_select_line (self, line);
}

static gboolean
on_scroll (LsTableView *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;

  gtk_adjustment_set_value (self->scrolling,
                            gtk_adjustment_get_value (self->scrolling)
                                + (is_wheel ? dy * LINES_PER_NOTCH : dy / self->row_px));
  return TRUE;
}

void
ls_table_view_add_controllers (LsTableView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkGesture *clicks = gtk_gesture_click_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (clicks), 0);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (clicks, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (self->body, keys);
  gtk_widget_add_controller (self->body, GTK_EVENT_CONTROLLER (clicks));
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);
}
