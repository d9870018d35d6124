/* The window outlives whatever happens to an open .lanes file, and says what is lost. */
#include <fcntl.h>
#include <unistd.h>

#include "model/store/native-file.h"
#include "tests/awkward-shapes.h"
#include "tests/window-driver.h"

/* So many that the first picture comes from summaries, and blocks are read only after zooming. */
#define N_SLICES 100000
#define BANNER "Showing what could be read"

static void
cut (const char *path)
{
  g_assert_cmpint (truncate (path, 100), ==, 0);
}

static void
remove_file (const char *path)
{
  g_assert_cmpint (unlink (path), ==, 0);
}

static const struct Case
{
  const char *path;
  void (*change) (const char *path);
  const char *notice;
} cases[] = {
  { "/window/file-cut-while-open", cut, "has changed since it was opened" },
  { "/window/file-removed-while-open", remove_file, NULL },
};

static void
test_change (gconstpointer data)
{
  const struct Case *how = data;
  g_autoptr (GBytes) trace =
      ls_awkward_shape_generate (ls_awkward_shape_find ("in-order"), N_SLICES, NULL);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (trace);
  g_autofree char *path = ls_test_path ("open.lanes");
  LsWindow *window = ls_driver_open_window ();
  LsCaptureView *view;

  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
  view = ls_driver_open_capture (window, path);
  how->change (path);
  ls_driver_send ("key --repeat 20 ctrl+plus");
  if (how->notice != NULL)
    LS_WAIT_UNTIL (ls_driver_find_text (view, how->notice) != NULL)
      ;
  else
    g_assert_null (ls_driver_find_text (view, BANNER));
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_change);
  return ls_driver_run_tests ();
}
