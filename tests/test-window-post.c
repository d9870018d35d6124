/* Copy Summary gives the bytes that the command line prints. */
#include <string.h>

#include "app/settings.h"
#include "tests/awkward-names.h"
#include "tests/window-driver.h"
#include "widgets/panes/summary-pane.h"

#define PRIVATE_NAME "/home/jdoe42/<b>&.py"

static void
take_text (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_assert_nonnull (*(char **) text);
}

static void
clear_clipboard (LsWindow *window)
{
  gdk_clipboard_set_content (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL);
}

/* @words follow the command's name; in them, $0 and $1 are @a and @b. */
static void
assert_copied (LsWindow *window, const char *words, const char *a, const char *b)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (window));
  g_autofree char *script = g_strconcat ("IFS=; $CLI ", words, NULL);
  g_autofree char **copied = g_new0 (char *, 1);
  g_autofree char *printed = NULL;
  g_autofree char *removed = NULL;

  LS_WAIT_UNTIL (gdk_clipboard_get_content (clipboard) != NULL)
    ;
  gdk_clipboard_read_text_async (clipboard, NULL, take_text, copied);
  LS_WAIT_UNTIL (*copied != NULL)
    ;
  g_assert_cmpint (
      ls_test_run ((const char *[]){ "sh", "-c", script, a, b, NULL }, &printed, &removed), ==, 0);
  g_assert_cmpstr (*copied, ==, printed);
  g_assert_true ((strstr (*copied, "jdoe42") != NULL)
                 == (strstr (words, "--no-anonymize") != NULL));
  g_free (*copied);
  clear_clipboard (window);
}

static void
copy (LsWindow *window, const char *markup)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), "copy-summary",
                                  g_variant_new_string (markup));
}

static void
test_capture (void)
{
  g_autofree char *path = ls_awkward_write_trace ("game.json", PRIVATE_NAME, 1);
  g_autofree char *choice = ls_frame_choice_dup_for_slices (NULL, "cudaLaunchKernel");
  g_autoptr (GSettings) settings = ls_settings_new ();
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view;

  g_assert_false (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "copy-summary"));
  view = ls_driver_open_capture (window, path);
  ls_driver_click_text (ls_driver_find_type (view, LS_TYPE_SUMMARY_PANE), "Copy Summary");
  LS_WAIT_UNTIL (ls_driver_find_text (view, "As Markdown") != NULL)
    ;
  ls_driver_send ("key m");
  assert_copied (window, "summary $0 --markdown", path, NULL);
  LS_WAIT_UNTIL (ls_driver_find_text (window, "as Markdown. Removed") != NULL)
    ;

  ls_selection_set_range (ls_capture_view_get_selection (view), (LsRange){ 5000000, 200000000 });
  ls_selection_set_filter (ls_capture_view_get_selection (view), "cuda or .py", NULL, NULL);
  ls_selection_set_frame_choice (ls_capture_view_get_selection (view), choice);
  /* The later wish wins. */
  copy (window, "text");
  copy (window, "bbcode");
  assert_copied (
      window,
      "summary $0 --bbcode --range 5ms:200ms --filter 'cuda or .py' --slice cudaLaunchKernel", path,
      NULL);

  g_settings_set_boolean (settings, "anonymize", FALSE);
  copy (window, "text");
  assert_copied (
      window,
      "summary $0 --no-anonymize --range 5ms:200ms --filter 'cuda or .py' --slice cudaLaunchKernel",
      path, NULL);
  g_settings_reset (settings, "anonymize");

  /* A job that outlives its window must not touch it. */
  copy (window, "text");
  ls_driver_close_window (window);
}

static void
test_comparison (void)
{
  g_autofree char *a = ls_awkward_write_trace ("before.json", PRIVATE_NAME, 1);
  g_autofree char *b = ls_awkward_write_trace ("after.json", PRIVATE_NAME, 2);
  g_autoptr (GFile) a_file = g_file_new_for_path (a);
  g_autoptr (GFile) b_file = g_file_new_for_path (b);
  LsWindow *window = ls_driver_open_window ();
  LsCompareView *view;

  clear_clipboard (window);
  ls_window_compare (window, a_file, b_file);
  LS_WAIT_UNTIL (ls_driver_find_text (window, "slower per frame") != NULL)
    ;
  view = ls_capture_page_get_compare_view (ls_window_get_page (window));
  copy (window, "markdown");
  assert_copied (window, "compare $0 $1 --markdown", a, b);

  ls_compare_view_swap (view);
  ls_comparing_choose (ls_compare_view_get_comparing (view), LS_COMPARE_GPU, LS_PER_SECOND);
  copy (window, "bbcode");
  assert_copied (window, "compare $1 $0 --bbcode --source gpu --per second", a, b);
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/post-capture", test_capture);
  g_test_add_func ("/window/post-comparison", test_comparison);
  return ls_driver_run_tests ();
}
