/* Random keys, clicks and drags on the real window, its menus and its dialogs. A critical warning
 * ends the test. MONKEY_SEED and MONKEY_STEPS choose another run. An even seed lets jobs finish
 * between steps, so that it repeats; an odd one does not wait, and has animations. */
#include <gdk/x11/gdkx.h>

#include "tests/window-stage.h"
#include "widgets/timeline/timeline.h"

#define DEFAULT_SEED 2
#define DEFAULT_STEPS 40
#define MAX_TABS 3
#define MAX_BURST 4
#define MAX_DRAG_PX 300
/* The chance, at each step, to leave a dialog or a menu, so that the window gets its share. */
#define LEAVING_CHANCE 0.08

#define PICK(self, choices) ((choices)[below (self, G_N_ELEMENTS (choices))])

typedef struct
{
  GRand *random;
  char *paths[LS_N_SIDES]; /* the second is NULL but for a comparison */
  gboolean is_patient;
  LsWindow *window;
  GtkWindow *front;
  GtkWidget *popover; /* the innermost that is open in it, or NULL */
} Monkey;

/* Not those of GTK's inspector, nor any that leave the X server's state changed. */
static const char *const keys[] = {
  "Up",
  "Down",
  "Left",
  "Right",
  "Home",
  "End",
  "Prior",
  "Next",
  "Tab",
  "Tab",
  "shift+Tab",
  "Return",
  "Return",
  "space",
  "Escape",
  "Delete",
  "BackSpace",
  "Menu",
  "F2",
  "F3",
  "shift+F3",
  "F6",
  "F10",
  "shift+F10",
  "shift+Left",
  "shift+Right",
  "shift+Up",
  "shift+Down",
  "ctrl+Left",
  "ctrl+Right",
  "ctrl+Up",
  "ctrl+Down",
  "alt+Left",
  "alt+Right",
  "alt+Up",
  "alt+Down",
  "w",
  "a",
  "s",
  "d",
  "f",
  "m",
  "shift+m",
  "r",
  "c",
  "j",
  "shift+j",
  "p",
  "o",
  "h",
  "shift+h",
  "e",
  "l",
  "x",
  "1",
  "2",
  "bracketleft",
  "bracketright",
  "slash",
  "plus",
  "minus",
  "asterisk",
  "alt+1",
  "alt+2",
  "alt+3",
  "alt+4",
  "alt+5",
  "alt+6",
  "alt+7",
  "alt+8",
  "alt+9",
  "ctrl+1",
  "ctrl+2",
  "ctrl+3",
  "ctrl+4",
  "ctrl+5",
  "ctrl+6",
  "ctrl+7",
  "ctrl+8",
  "ctrl+9",
  "ctrl+0",
  "ctrl+a",
  "ctrl+c",
  "ctrl+v",
  "ctrl+z",
  "ctrl+shift+z",
  "ctrl+f",
  "ctrl+g",
  "ctrl+j",
  "ctrl+l",
  "ctrl+p",
  "ctrl+e",
  "ctrl+s",
  "ctrl+o",
  "ctrl+d",
  "ctrl+w",
  "ctrl+Tab",
  "ctrl+shift+c",
  "ctrl+shift+e",
  "ctrl+shift+m",
};
static const char *const phrases[] = {
  "vk", "dur>20us", "/(a", "main", "1.5ms", "<b>&", "-cuda or "
};

static guint
below (Monkey *self, gsize limit)
{
  return (guint) g_rand_int_range (self->random, 0, (gint32) limit);
}

static void
send (const char *words)
{
  g_test_message ("%s", words);
  /* xdotool must find the windows as we know them. */
  gdk_display_sync (gdk_display_get_default ());
  ls_driver_send ("%s", words);
}

static void
press_keys (Monkey *self)
{
  g_autoptr (GString) words = g_string_new ("key --delay 1");

  for (guint i = below (self, MAX_BURST); i < MAX_BURST; i++)
    g_string_append_printf (words, " %s", PICK (self, keys));
  send (words->str);
}

static void
type_phrase (Monkey *self)
{
  g_autofree char *words = g_strdup_printf ("type --delay 1 -- '%s'", PICK (self, phrases));

  send (words);
}

/* Something that listens to the pointer, so that a small button is hit as often as a large table.
 */
static GtkWidget *
pick_widget (Monkey *self)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();
  GtkWidget *root = self->popover ? self->popover : GTK_WIDGET (self->front);

  if (root == GTK_WIDGET (self->window) && ls_stage_get_timeline (self->window) != NULL
      && below (self, 4) == 0)
    return ls_stage_get_timeline (self->window);
  ls_stage_list_widgets (root, FALSE, widgets);
  while (widgets->len > 0)
    {
      GtkWidget *widget = g_ptr_array_steal_index_fast (widgets, below (self, widgets->len));
      g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

      if (g_list_model_get_n_items (controllers) > 0 && !GTK_IS_LABEL (widget)
          && gtk_widget_get_ancestor (widget, GTK_TYPE_WINDOW_CONTROLS) == NULL)
        return widget;
    }
  return root;
}

/* The words that move the pointer to a place in a widget. */
static char *
dup_aim (Monkey *self)
{
  GtkWidget *widget = pick_widget (self);
  GtkNative *native = gtk_widget_get_native (widget);
  double x_px = g_rand_double (self->random) * gtk_widget_get_width (widget);
  double y_px = g_rand_double (self->random) * gtk_widget_get_height (widget);
  double margin_x_px;
  double margin_y_px;

  g_test_message ("On %s", G_OBJECT_TYPE_NAME (widget));
  gtk_native_get_surface_transform (native, &margin_x_px, &margin_y_px);
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x_px, y_px, &x_px, &y_px);
  return g_strdup_printf ("mousemove --window %lu %d %d",
                          gdk_x11_surface_get_xid (gtk_native_get_surface (native)),
                          (int) MAX (0, x_px + margin_x_px), (int) MAX (0, y_px + margin_y_px));
}

static void
click (Monkey *self)
{
  static const char *const clicks[] = {
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 1",
    "click --delay 0 3",
    "click --delay 0 3",
    "click --delay 0 2",
    "click --delay 5 --repeat 2 1",
    "click --delay 1 --repeat 3 4",
    "click --delay 1 --repeat 3 5",
    "keydown ctrl click --delay 1 --repeat 5 4 keyup ctrl",
    "keydown shift click --delay 0 1 keyup shift",
  };
  g_autofree char *aim = dup_aim (self);
  g_autofree char *words = g_strjoin (" ", aim, PICK (self, clicks), NULL);

  send (words);
}

/* Keys may come in the middle of it. */
static void
drag (Monkey *self)
{
  static const guint buttons[] = { 1, 1, 1, 2, 3 };
  guint button = PICK (self, buttons);
  int x_px = g_rand_int_range (self->random, -MAX_DRAG_PX, MAX_DRAG_PX);
  int y_px = g_rand_int_range (self->random, -MAX_DRAG_PX, MAX_DRAG_PX) / 2;
  g_autofree char *aim = dup_aim (self);
  g_autofree char *start = g_strdup_printf ("%s mousedown %u mousemove_relative -- %d %d", aim,
                                            button, x_px / 2, y_px / 2);
  g_autofree char *end =
      g_strdup_printf ("mousemove_relative -- %d %d mouseup %u", x_px / 2, y_px / 2, button);

  send (start);
  if (below (self, 4) == 0)
    press_keys (self);
  send (end);
}

/* Random clicks would seldom get through the main menu. */
static void
choose_from_menu (Monkey *self)
{
  static const char *const actions[] = {
    "win.share",
    "win.save-selection",
    "win.save-as",
    "win.add-capture",
    "win.compare",
    "win.copy-image",
    "win.copy-summary::markdown",
    "win.reset-view",
    "win.fold-all",
    "win.unfold-all",
    "win.list-notes",
    "win.note-moment",
    "win.focus-filter",
    "win.search",
    "win.remove-markers",
    "win.show-saved-view",
    "win.show-help-overlay",
    "app.preferences",
    "app.about",
    "app.style::dark",
    "app.style::light",
    "app.hide-unmatched-lanes",
  };
  const char *action = PICK (self, actions);

  if (self->front != GTK_WINDOW (self->window) || self->popover != NULL)
    return;
  g_test_message ("%s", action);
  ls_stage_activate (self->window, action);
}

static void
show_pane (Monkey *self)
{
  if (self->front == GTK_WINDOW (self->window) && self->popover == NULL
      && ls_stage_get_timeline (self->window) != NULL)
    ls_stage_show_pane (self->window, below (self, LS_STAGE_N_PANES));
}

/* Every answer lies in the test's own folder. One of them cannot be written or read. */
static void
answer_dialog (Monkey *self)
{
  static const char *const outputs[] = { "one", "two", "no/folder" };
  GtkFileChooserAction action = gtk_file_chooser_get_action (ls_stage_dialogs->data);
  g_autofree char *output =
      ls_test_path (action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER ? "" : PICK (self, outputs));
  const char *const answers[] = { NULL, output,
                                  action == GTK_FILE_CHOOSER_ACTION_OPEN ? self->paths[LS_SIDE_A]
                                                                         : output };
  const char *answer = PICK (self, answers);

  g_test_message ("Answer %s", answer ? answer : "nothing");
  ls_stage_answer (answer);
}

/* Does a window manager's work too: the newest window has the focus. */
static void
look_around (Monkey *self)
{
  GListModel *windows = gtk_window_get_toplevels ();
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  self->front = GTK_WINDOW (self->window);
  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (gtk_widget_get_visible (GTK_WIDGET (window)) && window != GTK_WINDOW (self->window))
        self->front = window;
    }
  self->popover = NULL;
  ls_stage_list_widgets (GTK_WIDGET (self->front), FALSE, widgets);
  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_POPOVER (widgets->pdata[i]) && gtk_popover_get_autohide (widgets->pdata[i]))
      self->popover = widgets->pdata[i];
}

static void
give_focus (GtkWindow *window)
{
  g_autofree char *words = g_strdup_printf (
      "windowfocus %lu", gdk_x11_surface_get_xid (gtk_native_get_surface (GTK_NATIVE (window))));

  send (words);
}

static void
prepare_step (Monkey *self)
{
  AdwTabView *tabs;

  while (self->window != NULL && ls_stage_dialogs != NULL)
    answer_dialog (self);
  if (self->window == NULL)
    {
      self->window = ls_driver_open_window ();
      /* What is typed at random must not be started as a program. */
      g_action_map_remove_action (G_ACTION_MAP (self->window), "record");
      g_signal_connect_swapped (self->window, "unrealize", G_CALLBACK (g_nullify_pointer),
                                (gpointer) &self->window);
    }
  tabs = ls_window_get_tabs (self->window);
  if (adw_tab_view_get_n_pages (tabs) == 0)
    ls_stage_start_opening (self->window, self->paths[LS_SIDE_A], self->paths[LS_SIDE_B]);
  look_around (self);
  if (self->front == GTK_WINDOW (self->window) && self->popover == NULL
      && adw_tab_view_get_n_pages (tabs) > MAX_TABS)
    ls_window_close_tab (self->window);
}

static void
step (Monkey *self)
{
  static void (*const moves[]) (
      Monkey *) = { press_keys, press_keys, press_keys, press_keys,  click,
                    click,      click,      click,      click,       click,
                    click,      drag,       drag,       type_phrase, choose_from_menu,
                    show_pane };

  prepare_step (self);
  if (self->is_patient)
    {
      ls_stage_wait_for_jobs ();
      look_around (self);
    }
  /* Our own menus, and not while two pages of one slide past each other. */
  if (self->is_patient && GTK_IS_POPOVER_MENU (self->popover)
      && g_str_has_prefix (G_OBJECT_TYPE_NAME (gtk_widget_get_parent (self->popover)), "Ls"))
    ls_stage_assert_mnemonics (self->popover);
  if (self->popover == NULL && !gtk_window_is_active (self->front)
      && gtk_widget_get_mapped (GTK_WIDGET (self->front)))
    give_focus (self->front);
  if (self->window == NULL)
    return;
  look_around (self);
  if (self->popover != NULL && g_rand_double (self->random) < LEAVING_CHANCE)
    gtk_popover_popdown (GTK_POPOVER (self->popover));
  else if (self->front != GTK_WINDOW (self->window)
           && g_rand_double (self->random) < LEAVING_CHANCE)
    gtk_window_close (self->front);
  else
    PICK (self, moves) (self);
}

static guint
read_setting (const char *name, guint usual)
{
  return g_getenv (name) ? (guint) g_ascii_strtoull (g_getenv (name), NULL, 10) : usual;
}

static void
run (const char *path, const char *other)
{
  guint seed = read_setting ("MONKEY_SEED", DEFAULT_SEED);
  g_autoptr (GRand) random = g_rand_new ();
  Monkey self = { random, { (char *) path, (char *) other }, seed % 2 == 0 };

  ls_stage_set_animated (!self.is_patient);
  for (guint i = 0; i < read_setting ("MONKEY_STEPS", DEFAULT_STEPS); i++)
    {
      /* Anew for each step, so that one that goes differently does not change all the others. */
      const guint32 seeds[] = { seed, g_str_hash (g_test_get_path ()), i };

      g_rand_set_seed_array (random, seeds, G_N_ELEMENTS (seeds));
      step (&self);
    }
  while (self.window != NULL && ls_stage_dialogs != NULL)
    ls_stage_answer (NULL);
  /* Not closed, which would ask about unsaved notes. */
  if (self.window != NULL)
    gtk_window_destroy (GTK_WINDOW (self.window));
  ls_stage_wait_for_jobs ();
  LS_WAIT_UNTIL (ls_driver_find_dialog (NULL) == NULL)
    ;
}

static void
test_game (void)
{
  g_autofree char *path = ls_stage_write_demo ();

  run (path, NULL);
}

static void
test_samples (void)
{
  g_autofree char *path = ls_awkward_write_samples ("samples.txt", "paint");

  run (path, NULL);
}

static void
test_comparison (void)
{
  g_autofree char *a = ls_stage_write_demo ();
  g_autofree char *b = ls_awkward_write_trace ("b.json", ls_awkward_get_blend (), 2);

  run (a, b);
}

int
main (int argc, char **argv)
{
  /* The preferences can turn on fetching symbols. */
  g_unsetenv ("DEBUGINFOD_URLS");
  ls_test_init (&argc, &argv);
  ls_stage_end_leak_checks (); /* Mere warnings are only printed: GTK 4.8 gives some of its own when
     a menu takes the pointer. */
  g_log_set_always_fatal (G_LOG_FATAL_MASK | G_LOG_LEVEL_CRITICAL);
  g_test_add_func ("/window/monkey-game", test_game);
  g_test_add_func ("/window/monkey-samples", test_samples);
  g_test_add_func ("/window/monkey-comparison", test_comparison);
  return ls_driver_run_tests ();
}
