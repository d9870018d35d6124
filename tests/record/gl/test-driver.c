/* Records the painter on Mesa's software driver. */
#include "tests/record/gl/checks.h"
#include "tests/rule-checks.h"

#define PLUGIN "gl/libpainter-plugin.so"
#define N_TIMED_DEPTHS 32

typedef struct
{
  const char *path;
  const char *system;
  const char *binding;
} Way;

static const Way ways[] = {
  { "/gl/frames/egl-linked", "egl", "linked" }, { "/gl/frames/egl-plug-in", "egl", PLUGIN },
  { "/gl/frames/es-address", "es", "address" }, { "/gl/frames/glx-address", "glx", "address" },
  { "/gl/frames/glx-dlsym", "glx", "dlsym" },   { "/gl/frames/glx-linked", "glx", "linked" },
};

static LsCapture *
record (const char *collect, const char *system, const char *binding, const char *scene)
{
  g_autofree char *program =
      ls_test_dup_program (g_str_equal (binding, "linked") ? "gl/painter-linked" : "gl/painter");
  g_autofree char *how =
      g_str_equal (binding, PLUGIN) ? ls_test_dup_program (PLUGIN) : g_strdup (binding);
  LsCapture *capture = ls_test_record (
      (const char *[]){ "--collect", collect, "--", program, system, how, scene, NULL }, NULL);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (ls_test_get_property (capture, "Exit status"), ==, "0");
  g_assert_cmpstr (problems, ==, "");
  return capture;
}

static void
test_frames (gconstpointer data)
{
  const Way *way = data;
  const char *swap = g_str_equal (way->system, "glx") ? "glXSwapBuffers" : "eglSwapBuffers";
  g_autoptr (LsCapture) capture = NULL;

  if (!ls_test_has_driver (way->system))
    return;
  capture = record ("calls,gpu", way->system, way->binding, "frames");
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_API, "glDrawArrays"), ==, N_SWAPS);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_API, swap), ==, N_SWAPS);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_API, "glQueryCounter"), ==, 0);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_FRAMES, "Frame"), ==, N_SWAPS - 1);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_THREAD, "Scene"), ==, N_SWAPS);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_THREAD, "Halfway"), ==, N_SWAPS);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Scene"), ==, N_SWAPS);
  g_array_unref (ls_test_assert_jobs (capture, swap, N_SWAPS));
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Work in Scene"), ==, N_SWAPS);

  ls_test_assert_arguments (capture, "glDrawArrays", 0, "'mode':'GL_LINES','first':0,'count':2");
  ls_test_assert_arguments (capture, "glBlendFunc", 0,
                            "'GL_ONE','dfactor':'GL_ONE_MINUS_SRC_ALPHA'");
  ls_test_assert_arguments (capture, "glClear", 0, "'GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT'");
  ls_test_assert_arguments (capture, "glBindTexture", 1, "'GL_TEXTURE_2D','texture':'Bricks'");
  ls_test_assert_arguments (capture, "glBindTexture", N_SWAPS + 1, "'texture':7");
  g_assert_cmpuint (capture->gpus->len, ==, 1);
  g_assert_true (g_str_has_prefix (ls_test_get_property (capture, "GPU type"), "used software"));
  g_assert_true (g_str_has_prefix (ls_test_get_property (capture, "Driver"), "Mesa "));
}

static void
test_one_side (void)
{
  for (guint has_gpu = 0; has_gpu <= 1 && ls_test_has_driver ("egl"); has_gpu++)
    {
      g_autoptr (LsCapture) capture = record (has_gpu ? "gpu" : "calls", "egl", "dlsym", "frames");

      g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_FRAMES, "Frame"), ==, N_SWAPS - 1);
      g_assert_cmpuint (ls_test_count_lanes (capture, LS_LANE_GPU), ==, has_gpu);
      g_assert_cmpuint (ls_test_count_lanes (capture, LS_LANE_API), ==, !has_gpu);
    }
}

static void
test_threads (void)
{
  g_autoptr (LsCapture) capture = NULL;

  if (!ls_test_has_driver ("egl"))
    return;
  capture = record ("calls,gpu", "egl", "address", "threads");
  g_assert_cmpuint (ls_test_count_lanes (capture, LS_LANE_API), ==, 2);
  g_assert_cmpuint (ls_test_count_lanes (capture, LS_LANE_GPU), ==, 2);
  g_array_unref (ls_test_assert_jobs (capture, "eglSwapBuffers", 3 * N_SWAPS));
}

static void
test_state (gconstpointer renderer)
{
  g_autofree char *program = ls_test_dup_program ("gl/painter");
  g_autofree char *path = ls_test_path ("state.lanes");
  const char *command[] = { g_getenv ("CLI"), "record",    "-o",  path,
                            "--collect",      "calls,gpu", "--",  "env",
                            renderer,         program,     "egl", "dlsym",
                            "state",          NULL };
  g_autofree char *plain = NULL, *recorded = NULL, *messages = NULL;
  g_autoptr (LsCapture) capture = NULL;

  if (!ls_test_has_driver ("egl"))
    return;
  g_assert_cmpint (ls_test_run (command + 7, &plain, NULL), ==, 0);
  g_assert_cmpint (ls_test_run (command, &recorded, &messages), ==, 0);
  g_assert_true (
      g_str_has_prefix (plain, "pending: error 500, query 0\nquery: error 0, samples 131072"));
  g_assert_cmpstr (recorded, ==, plain);
  capture = ls_load_path (path, NULL, NULL);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Counted"), ==, 1);
  g_array_unref (ls_test_assert_jobs (capture, "glReadPixels", 1));
}

static void
test_readback (void)
{
  g_autoptr (LsCapture) capture = NULL;

  if (!ls_test_has_driver ("egl"))
    return;
  capture = record ("calls,gpu", "egl", "dlsym", "readback");
  ls_test_assert_fires (&ls_rule_gpu_sync, capture, "The CPU waits for the GPU in “glReadPixels”");
}

/* The driver draws nothing before a flush, so the time until then is not the GPU's. */
static void
test_thinking (void)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) draws = NULL;
  g_autoptr (GArray) jobs = NULL;

  if (!ls_test_has_driver ("egl"))
    return;
  capture = record ("calls,gpu", "egl", "dlsym", "thinking");
  draws = ls_test_list_named (capture, LS_LANE_API, "glRectf");
  jobs = ls_test_assert_jobs (capture, "eglSwapBuffers", draws->len);
  for (guint i = 0; i < N_SWAPS; i++)
    g_assert_cmpint (g_array_index (jobs, LsLocatedEvent, i).event.start_ns, >=,
                     g_array_index (draws, LsLocatedEvent, i).event.end_ns + THINKING_NS / 2);
}

static void
test_too_many_groups (void)
{
  g_autofree char *program = ls_test_dup_program ("gl/painter");
  const char *arguments[] = { "--collect", "calls,gpu", "--env", AS_A_GPU, "--",
                              program,     "egl",       "dlsym", "groups", NULL };
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;
  g_autofree char *expected = NULL;

  if (!ls_test_has_driver ("egl"))
    return;
  capture = ls_test_record (arguments, NULL);
  if (strstr (ls_test_get_property (capture, "GPU type"), "software") != NULL)
    {
      g_test_skip ("This Mesa cannot be given another name");
      return;
    }
  problems = ls_test_dump_problems (capture);
  expected = g_strdup_printf (":%u", N_GROUPS_IN_A_ROW
                                         - ls_test_count_named (capture, LS_LANE_GPU, "In a row"));
  g_assert_true (g_str_has_suffix (problems, expected));
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_THREAD, "Nested"), ==, N_NESTED_GROUPS);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Nested"), ==, N_TIMED_DEPTHS);
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Last"), ==, 1);
}

void
ls_test_add_driver_tests (void)
{
  g_setenv ("LIBGL_ALWAYS_SOFTWARE", "1", TRUE);
  LS_TEST_ADD_CASES (ways, test_frames);
  g_test_add_func ("/gl/one-side", test_one_side);
  g_test_add_func ("/gl/threads", test_threads);
  g_test_add_data_func ("/gl/state/software", "force_gl_renderer=llvmpipe", test_state);
  g_test_add_data_func ("/gl/state/hardware", AS_A_GPU, test_state);
  g_test_add_func ("/gl/thinking", test_thinking);
  g_test_add_func ("/gl/too-many-groups", test_too_many_groups);
  g_test_add_func ("/gl/readback", test_readback);
}
