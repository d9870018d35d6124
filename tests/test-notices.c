/* What the Summary makes of the recorder's notes, and whom it tells to use the recorder. */
#include "model/analysis/advice.h"
#include "model/analysis/summary/notices.h"
#include "model/store/native-file.h"
#include "tests/support.h"

#define TRACE "[{'ph':'X','name':'work','pid':1,'tid':1,'ts':0,'dur':10}]"

static const struct StatusCase
{
  const char *path;
  const char *status;
  const char *failure;
} cases[] = {
  { "/notices/success", "0" },
  { "/notices/stopped", "signal 15" },
  { "/notices/stopped-script", "143" },
  { "/notices/nonsense", "signal 99999999999999999999" },
  { "/notices/failure", "3", "failed with exit status 3." },
  { "/notices/crash", "signal 11", "crashed with signal 11" },
  { "/notices/killed", "signal 9", "lack of memory" },
};

static void
add_property (LsCapture *capture, const char *key, const char *value)
{
  g_array_append_vals (capture->properties, &(LsProperty){ g_strdup (key), g_strdup (value) }, 1);
}

static void
test_status (gconstpointer data)
{
  const struct StatusCase *c = data;
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autofree char *failure = NULL;

  add_property (capture, LS_EXIT_STATUS_PROPERTY, c->status);
  failure = ls_capture_dup_program_failure (capture);
  if (c->failure == NULL)
    g_assert_null (failure);
  else
    g_assert_nonnull (strstr (failure, c->failure));
}

static void
test_command_line (void)
{
  static const char *const formats[] = { NULL, "--markdown", "--json", "--csv" };
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autofree char *path = ls_test_path ("noted.lanes");

  add_property (capture, LS_EXIT_STATUS_PROPERTY, "3");
  add_property (capture, LS_NOTICE_PROPERTY, "No samples \x1b[2J");
  add_property (capture, LS_NOTICE_PROPERTY, "No GPU times");
  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autofree char *out = NULL;

      g_assert_cmpint (
          ls_test_run ((const char *[]){ g_getenv ("CLI"), "summary", path, formats[i], NULL },
                       &out, NULL),
          ==, 0);
      g_assert_nonnull (strstr (out, "exit status 3"));
      g_assert_nonnull (strstr (out, "No samples"));
      g_assert_nonnull (strstr (out, "No GPU times"));
      g_assert_null (strchr (out, '\x1b'));
    }
}

static void
test_advice (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);

  for (LsLack lack = 0; lack <= LS_LACKS_FRAMES; lack++)
    g_assert_true (g_pattern_match_simple ("*“lanescope-cli record”*Use perf.",
                                           ls_advise (capture, lack, "Use perf.")));
  g_free (capture->format);
  capture->format = g_strdup ("chrome+recording");
  for (LsLack lack = 0; lack <= LS_LACKS_FRAMES; lack++)
    {
      g_assert_null (strstr (ls_advise (capture, lack, "Use perf."), "Use perf."));
      g_assert_null (strstr (ls_advise (capture, lack, "Use perf."), "lanescope-cli"));
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_status);
  g_test_add_func ("/notices/command-line", test_command_line);
  g_test_add_func ("/notices/advice", test_advice);
  return g_test_run ();
}
