/* Runs the real window in this process and works it from outside, through xdotool. */
#pragma once

#include "app/window.h"
#include "tests/support.h"

/* Runs the main loop until @condition holds. The limit only turns a hang into a failure. */
#define LS_WAIT_UNTIL(condition)                                                                   \
  for (gint64 limit_ = g_get_monotonic_time () + 60 * G_TIME_SPAN_SECOND; !(condition);            \
       ls_driver_step (limit_, #condition))

void ls_driver_step (gint64 limit_us, const char *condition);

/* Registers the application once, before any test. */
void ls_driver_start (void);
void ls_driver_stop (void);
/* g_test_run() between those two. */
int ls_driver_run_tests (void);
/* The longest that the main loop was busy at a stretch since the last call, in microseconds. */
gint64 ls_driver_take_longest_step (void);

/* A new window with the focus, and the way to close it. */
LsWindow *ls_driver_open_window (void);
void ls_driver_close_window (LsWindow *window);
/* Opens @path in a tab and waits for its first picture. */
LsCaptureView *ls_driver_open_capture (LsWindow *window, const char *path);
LsCaptureView *ls_driver_wait_for_view (LsWindow *window);
void ls_driver_focus (GtkWindow *window);

/* Words for xdotool. Returns when the window has seen them. */
void ls_driver_send (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Coordinates are those of @widget. */
void ls_driver_point (gpointer widget, double x_px, double y_px);
void ls_driver_click (gpointer widget, double x_px, double y_px);
void ls_driver_drag (gpointer widget, int button, double from_x_px, double to_x_px, double y_px);
/* Clicks the middle of what shows @text, once it is there. */
void ls_driver_click_text (gpointer root, const char *text);

/* The first widget under @root that is on screen and shows text containing @text, or NULL. */
GtkWidget *ls_driver_find_text (gpointer root, const char *text);
GtkWidget *ls_driver_find_type (gpointer root, GType type);
/* A window on screen other than @window, or NULL. */
GtkWindow *ls_driver_find_dialog (gpointer window);
/* The first cell of the row at @position in the table on screen, if that is not scrolled; or NULL.
 */
const char *ls_driver_get_row_name (gpointer root, guint position);
