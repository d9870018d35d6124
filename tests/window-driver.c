#include "tests/window-driver.h"

#include <gdk/x11/gdkx.h>

#include "app/application.h"
#include "app/settings.h"
#include "widgets/table/table-row.h"

#define IDLE_PAUSE_US 2000

static GApplication *application;
static gint64 longest_step_us;

void
ls_driver_step (gint64 limit_us, const char *condition)
{
  gint64 start_us = g_get_monotonic_time ();

  if (start_us > limit_us)
    g_error ("Never came true: %s", condition);
  if (g_main_context_iteration (NULL, FALSE))
    longest_step_us = MAX (longest_step_us, g_get_monotonic_time () - start_us);
  else
    g_usleep (IDLE_PAUSE_US);
}

gint64
ls_driver_take_longest_step (void)
{
  gint64 step_us = longest_step_us;

  longest_step_us = 0;
  return step_us;
}

void
ls_driver_start (void)
{
  g_autoptr (GSettings) settings = ls_settings_new ();

  /* On a real desktop, this would type into whatever has the focus. */
  if (g_getenv ("LANESCOPE_VIRTUAL_DISPLAY") == NULL)
    g_error ("Start this through tests/with-display.");
  /* One test must not open a capture as another left it. */
  g_settings_set_boolean (settings, "restore-views", FALSE);
  application = G_APPLICATION (ls_application_new (G_APPLICATION_NON_UNIQUE));
  g_assert_true (g_application_register (application, NULL, NULL));
  /* GTK 4.8 leaks a date each time it drops old files from the recent list. */
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE,
                "gtk-recent-files-max-age", -1, NULL);
  /* GTK warns if a blink falls between a window's loss of the focus and its entry's. */
  g_object_set (gtk_settings_get_default (), "gtk-cursor-blink", FALSE, NULL);
}

void
ls_driver_stop (void)
{
  g_clear_object (&application);
}

int
ls_driver_run_tests (void)
{
  int status;

  ls_driver_start ();
  status = g_test_run ();
  ls_driver_stop ();
  return status;
}

/* Lets every window take its events and paint twice. */
static void
settle (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  gdk_display_sync (gdk_display_get_default ());
  g_list_foreach (windows, (GFunc) (GCallback) g_object_ref, NULL);
  for (const GList *link = windows; link != NULL; link = link->next)
    {
      g_autoptr (GtkWidget) window = link->data;

      for (int frame = 0; frame < 2 && gtk_widget_get_mapped (window); frame++)
        {
          gint64 counter = gdk_frame_clock_get_frame_counter (gtk_widget_get_frame_clock (window));

          gdk_frame_clock_request_phase (gtk_widget_get_frame_clock (window),
                                         GDK_FRAME_CLOCK_PHASE_UPDATE);
          LS_WAIT_UNTIL (!gtk_widget_get_mapped (window)
                         || gdk_frame_clock_get_frame_counter (gtk_widget_get_frame_clock (window))
                                > counter)
            ;
        }
    }
}

void
ls_driver_send (const char *format, ...)
{
  g_autofree char *words = NULL;
  g_autofree char *command = NULL;
  g_auto (GStrv) arguments = NULL;
  va_list values;

  va_start (values, format);
  words = g_strdup_vprintf (format, values);
  va_end (values);
  command = g_strconcat ("xdotool ", words, NULL);
  g_assert_true (g_shell_parse_argv (command, NULL, &arguments, NULL));
  g_assert_cmpint (ls_test_run ((const char *const *) arguments, NULL, NULL), ==, 0);
  settle ();
}

static gulong
get_x11_id (gpointer widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

void
ls_driver_focus (GtkWindow *window)
{
  LS_WAIT_UNTIL (gtk_widget_get_width (GTK_WIDGET (window)) > 0)
    ;
  settle ();
  ls_driver_send ("windowfocus %lu", get_x11_id (window));
  LS_WAIT_UNTIL (gtk_window_is_active (window))
    ;
}

LsWindow *
ls_driver_open_window (void)
{
  GtkWindow *window;

  g_application_activate (application);
  window = gtk_application_get_active_window (GTK_APPLICATION (application));
  ls_driver_focus (window);
  return LS_WINDOW (window);
}

void
ls_driver_close_window (LsWindow *window)
{
  gtk_window_close (GTK_WINDOW (window));
  LS_WAIT_UNTIL (gtk_application_get_windows (GTK_APPLICATION (application)) == NULL)
    ;
}

LsCaptureView *
ls_driver_wait_for_view (LsWindow *window)
{
  LsCaptureView *view;

  LS_WAIT_UNTIL (ls_window_get_page (window) != NULL
                 && ls_capture_page_get_view (ls_window_get_page (window)) != NULL)
    ;
  view = ls_capture_page_get_view (ls_window_get_page (window));
  LS_WAIT_UNTIL (ls_timeline_get_scene (ls_capture_view_get_timeline (view))->theme != NULL)
    ;
  settle ();
  return view;
}

LsCaptureView *
ls_driver_open_capture (LsWindow *window, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  g_application_open (application, &file, 1, "");
  return ls_driver_wait_for_view (window);
}

void
ls_driver_point (gpointer widget, double x_px, double y_px)
{
  GtkNative *native = gtk_widget_get_native (widget);
  int scale = gtk_widget_get_scale_factor (widget);
  double margin_x_px;
  double margin_y_px;

  gtk_native_get_surface_transform (native, &margin_x_px, &margin_y_px);
  gtk_widget_translate_coordinates (widget, GTK_WIDGET (native), x_px, y_px, &x_px, &y_px);
  ls_driver_send ("mousemove --window %lu %d %d", get_x11_id (widget),
                  (int) (x_px + margin_x_px) * scale, (int) (y_px + margin_y_px) * scale);
}

void
ls_driver_click (gpointer widget, double x_px, double y_px)
{
  /* After a popover has closed, GTK loses the click of a pointer that arrives in a single jump. */
  ls_driver_point (widget, x_px + 1, y_px);
  ls_driver_point (widget, x_px, y_px);
  ls_driver_send ("click 1");
}

void
ls_driver_drag (gpointer widget, int button, double from_x_px, double to_x_px, double y_px)
{
  ls_driver_point (widget, from_x_px, y_px);
  ls_driver_send ("mousedown %d", button);
  ls_driver_point (widget, (from_x_px + to_x_px) / 2, y_px);
  ls_driver_point (widget, to_x_px, y_px);
  ls_driver_send ("mouseup %d", button);
}

static GtkWidget *
find (GtkWidget *widget, gboolean (*matches) (GtkWidget *, gconstpointer), gconstpointer wanted)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (matches (widget, wanted))
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, matches, wanted);
  return found;
}

static gboolean
shows_text (GtkWidget *widget, gconstpointer wanted)
{
  const char *text = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget)) : NULL;

  if (GTK_IS_INSCRIPTION (widget))
    text = gtk_inscription_get_text (GTK_INSCRIPTION (widget));
  return text != NULL && strstr (text, wanted) != NULL;
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

GtkWidget *
ls_driver_find_text (gpointer root, const char *text)
{
  return find (root, shows_text, text);
}

GtkWidget *
ls_driver_find_type (gpointer root, GType type)
{
  return find (root, has_type, &type);
}

void
ls_driver_click_text (gpointer root, const char *text)
{
  GtkWidget *widget;

  LS_WAIT_UNTIL (ls_driver_find_text (root, text) != NULL)
    ;
  settle ();
  widget = ls_driver_find_text (root, text);
  ls_driver_click (widget, gtk_widget_get_width (widget) / 2.0,
                   gtk_widget_get_height (widget) / 2.0);
}

GtkWindow *
ls_driver_find_dialog (gpointer window)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (link->data != window && gtk_widget_get_mapped (link->data))
      return link->data;
  return NULL;
}

static gboolean
is_row_at (GtkWidget *widget, gconstpointer position)
{
  GtkAllocation place;

  gtk_widget_get_allocation (widget, &place);
  return LS_IS_TABLE_ROW (widget) && place.height > 0
         && place.y == place.height * (int) *(const guint *) position;
}

const char *
ls_driver_get_row_name (gpointer root, guint position)
{
  GtkWidget *row = find (root, is_row_at, &position);
  GtkWidget *cell = row ? ls_driver_find_type (row, GTK_TYPE_INSCRIPTION) : NULL;

  return cell ? gtk_inscription_get_text (GTK_INSCRIPTION (cell)) : NULL;
}
