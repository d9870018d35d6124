/* The demo must tell the story of docs/tour.md, also when it is recorded anew. */
#include "model/analysis/advice.h"
#include "model/analysis/hotspots.h"
#include "tests/support.h"

static char *
dup_demo_path (void)
{
  return g_test_build_filename (G_TEST_DIST, "..", "resources", "demo.lanes", NULL);
}

static void
assert_prints (const char *command, const char *pattern)
{
  g_autofree char *path = dup_demo_path ();
  g_autofree char *out = NULL;
  g_autofree char *errors = NULL;

  g_assert_cmpint (
      ls_test_run ((const char *[]){ g_getenv ("CLI"), command, path, NULL }, &out, &errors), ==,
      0);
  g_assert_cmpstr (errors, ==, "");
  if (!g_pattern_match_simple (pattern, out))
    g_assert_cmpstr (out, ==, pattern);
}

static void
test_sources (void)
{
  g_autofree char *path = dup_demo_path ();
  g_autoptr (LsCapture) capture = ls_load_path (path, NULL, NULL);

  g_assert_true (ls_capture_is_recording (capture));
  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    g_assert_true (ls_capture_has_source (capture, source));
  g_assert_cmpint (ls_capture_choose_source (capture), ==, LS_SOURCE_SAMPLES);
}

static void
test_story (void)
{
  assert_prints ("summary",
                 "Capped*1. 3 frames stutter; the cause of the worst is more time in “Load tile”*");
  assert_prints ("hotspots", "*fractal_noise*");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/demo/sources", test_sources);
  g_test_add_func ("/demo/story", test_story);
  return g_test_run ();
}
