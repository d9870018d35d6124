/* Records a game on a made-up GPU, in both word sizes and however it is started. */
#include <glib/gstdio.h>

#include "tests/record/gl/checks.h"

/* Runs @script with the game's command as its arguments. NULL if the game cannot run here. */
static LsCapture *
record_game (const char *suffix, const char *script, char **messages)
{
  g_autofree char *game_name = g_strconcat ("gl/fake-game", suffix, NULL);
  g_autofree char *plugin_name = g_strconcat ("gl/libfake-plugin", suffix, ".so", NULL);
  g_autofree char *game = ls_test_dup_program (game_name);
  g_autofree char *plugin = ls_test_dup_program (plugin_name);
  const char *arguments[] = { "--collect", "calls,gpu", "--", "sh",   "-c",
                              script,      "sh",        game, plugin, NULL };
  g_autofree char *errors = NULL;
  LsCapture *capture;

  if (*suffix != '\0'
      && ls_test_run ((const char *[]){ "env", game, plugin, NULL }, NULL, &errors) > 1)
    {
      g_test_skip ("32-bit programs cannot be built or run");
      return NULL;
    }
  capture = ls_test_record (arguments, messages);
  if (g_strcmp0 (ls_test_get_property (capture, "Exit status"), "0") != 0
      || strstr (*messages, "ld.so") != NULL)
    g_error ("The game was disturbed: %s", *messages);
  return capture;
}

static void
test_gpu (gconstpointer suffix)
{
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture =
      record_game (suffix, "LD_LIBRARY_PATH=/nowhere \"$@\"", &messages);
  g_autoptr (GArray) jobs = NULL;

  if (capture == NULL)
    return;
  jobs = ls_test_assert_jobs (capture, "eglSwapBuffers", N_SWAPS);
  for (guint i = 0; i < jobs->len; i++)
    {
      const LsEvent *job = &g_array_index (jobs, LsLocatedEvent, i).event;

      g_assert_cmpint (job->end_ns - job->start_ns, >=, FAKE_JOB_NS);
    }
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Scene"), ==, N_SWAPS);
  ls_test_assert_arguments (capture, "glDrawArrays", 0, "'mode':'GL_TRIANGLES'");
  ls_test_assert_arguments (capture, "glGetPathLengthNV", 0, "'path':3,'startSegment':-1");
  g_assert_cmpstr (ls_test_get_property (capture, "GPU type"), ==,
                   "used discrete 0000:0000 " FAKE_RENDERER);
  g_assert_cmpstr (ls_test_get_property (capture, "Driver"), ==, "Fake 1.0 (OpenGL)");
}

static void
test_no_timer (void)
{
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = record_game ("", FAKE_NO_TIMER_VARIABLE "=1 \"$@\"", &messages);

  g_assert_nonnull (strstr (messages, "GL_ARB_timer_query"));
  g_assert_cmpuint (ls_test_count_lanes (capture, LS_LANE_GPU), ==, 0);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_FRAMES, "Frame"), ==, N_SWAPS + 1);
}

static void
test_no_recorder (void)
{
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture =
      record_game ("", "LANESCOPE_RING=/nowhere \"$@\" && \"$@\"", &messages);

  g_assert_cmpuint (ls_test_count_lanes (capture, LS_LANE_API), ==, 1);
}

static void
test_own_preload (void)
{
  g_autofree char *game = ls_test_dup_program ("gl/fake-game");
  g_autofree char *plugin = ls_test_dup_program ("gl/libfake-plugin.so");
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = ls_test_record (
      (const char *[]){ "--collect", "calls", "--env", "LD_PRELOAD=libm.so.6", "--", "sh", "-c",
                        "echo \"$LD_PRELOAD\" >&2; \"$0\" \"$1\"", game, plugin, NULL },
      &messages);

  g_assert_true (
      g_regex_match_simple ("^libm.so.6:/.*/liblanescope-gl", messages, G_REGEX_MULTILINE, 0));
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_API, "glDrawArrays"), ==, N_SWAPS);
}

/* The command looks for the libraries beside itself. */
static void
test_folder_with_space (void)
{
  const char *script = "mkdir -p \"$1/app/record/gl\" && cp \"$0/lanescope-cli\" \"$1\" && "
                       "cp -P \"$0\"/app/record/gl/*.so \"$1/app/record/gl\"";
  g_autofree char *cli = g_strdup (g_getenv ("CLI"));
  g_autofree char *build = g_path_get_dirname (cli);
  g_autofree char *folder = ls_test_path ("my tools");
  g_autofree char *copy = g_build_filename (folder, "lanescope-cli", NULL);
  g_autofree char *runtime = ls_test_path ("runtime");
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = NULL;

  g_assert_cmpint (
      ls_test_run ((const char *[]){ "sh", "-c", script, build, folder, NULL }, NULL, NULL), ==, 0);
  g_setenv ("CLI", copy, TRUE);
  g_setenv ("XDG_RUNTIME_DIR", runtime, TRUE);
  capture = record_game ("", "\"$@\"", &messages);
  g_setenv ("CLI", cli, TRUE);
  g_unsetenv ("XDG_RUNTIME_DIR");
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_API, "glDrawArrays"), ==, N_SWAPS);
}

void
ls_test_add_preload_tests (void)
{
  g_test_add_data_func ("/preload/gpu/native", "", test_gpu);
  g_test_add_data_func ("/preload/gpu/32-bit", "-32", test_gpu);
  g_test_add_func ("/preload/no-timer", test_no_timer);
  g_test_add_func ("/preload/no-recorder", test_no_recorder);
  g_test_add_func ("/preload/own-preload", test_own_preload);
  g_test_add_func ("/preload/folder-with-space", test_folder_with_space);
}
