#include "widgets/pane-keys.h"

/* In the capture phase, since GtkPaned has a use of its own for F6. */
void
ls_add_pane_keys (GtkWidget *view)
{
  GtkShortcutController *keys = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());

  gtk_shortcut_controller_set_scope (keys, GTK_SHORTCUT_SCOPE_GLOBAL);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (keys), GTK_PHASE_CAPTURE);
  gtk_shortcut_controller_add_shortcut (
      keys, gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_F6, 0),
                              gtk_named_action_new ("view.switch-focus")));
  for (guint key = GDK_KEY_1; key <= GDK_KEY_9; key++)
    gtk_shortcut_controller_add_shortcut (
        keys, gtk_shortcut_new_with_arguments (gtk_keyval_trigger_new (key, GDK_CONTROL_MASK),
                                               gtk_named_action_new ("view.show-pane"), "u",
                                               key - GDK_KEY_1));
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (keys));
}
