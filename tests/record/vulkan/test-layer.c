/* Records Vulkan programs on the software drivers. */
#include "tests/record/vulkan/checks.h"

#define N_FRAMES 5
#define N_PILED 200
#define MAX_JOBS 128
#define UNNAMED_PASS "Render pass 128×128"

/* A reading of the clocks may be interrupted; a wrong offset, period or turn is off by far more. */
#define CLOCK_ERROR_NS 50000000

static LsCapture *
record (const char *mode, int count, char **messages)
{
  g_autofree char *program = ls_test_dup_program ("vulkan/workload");
  g_autofree char *number = g_strdup_printf ("%d", count);

  return ls_test_record (
      (const char *[]){ "--collect", "calls,gpu", "--", program, mode, number, NULL }, messages);
}

/* The slices in lanes of @kind, as LsLocatedEvent. Either name may be NULL for any. */
static GArray *
list_slices (const LsCapture *capture, LsLaneKind kind, const char *lane, const char *name)
{
  GArray *slices = g_array_new (FALSE, FALSE, sizeof (LsLocatedEvent));

  for (guint i = 0; i < capture->rows->len; i++)
    {
      const LsRow *row = ls_capture_get_row (capture, i);
      LsLocatedEvent slice;

      if (row->lane->kind != kind
          || !(ls_row_role_has_slices (row->role) || row->role == LS_ROW_FRAMES)
          || (lane != NULL && g_strcmp0 (row->lane->name, lane) != 0))
        continue;
      for (guint32 j = 0; j < row->n_events; j++)
        if (ls_capture_locate (capture, ls_event_id (row, j), &slice)
            && (name == NULL
                || g_str_equal (ls_capture_get_name (capture, slice.event.label), name)))
          g_array_append_val (slices, slice);
    }
  return slices;
}

static guint
count (const LsCapture *capture, LsLaneKind kind, const char *lane, const char *name)
{
  g_autoptr (GArray) slices = list_slices (capture, kind, lane, name);

  return slices->len;
}

/* There are @expected slices named @inner on the GPU, each in one named @outer. */
static void
assert_nested (const LsCapture *capture, const char *inner, const char *outer, guint expected)
{
  g_autoptr (GArray) inners = list_slices (capture, LS_LANE_GPU, NULL, inner);
  g_autoptr (GArray) outers = list_slices (capture, LS_LANE_GPU, NULL, outer);

  g_assert_cmpuint (inners->len, ==, expected);
  for (guint i = 0; i < inners->len; i++)
    {
      const LsLocatedEvent *a = &g_array_index (inners, LsLocatedEvent, i);
      gboolean is_inside = FALSE;

      for (guint j = 0; j < outers->len; j++)
        {
          const LsLocatedEvent *b = &g_array_index (outers, LsLocatedEvent, j);

          is_inside |= a->row->lane == b->row->lane && a->event.start_ns >= b->event.start_ns
                       && a->event.end_ns <= b->event.end_ns;
        }
      g_assert_true (is_inside);
    }
}

/* Each job has its call, and lies between that and the end of the last call. */
static void
assert_jobs_follow_calls (const LsCapture *capture)
{
  g_autoptr (GArray) slices = list_slices (capture, LS_LANE_GPU, NULL, NULL);
  g_autoptr (GArray) calls = list_slices (capture, LS_LANE_API, NULL, NULL);
  gint64 end_ns = 0;

  for (guint i = 0; i < calls->len; i++)
    end_ns = MAX (end_ns, g_array_index (calls, LsLocatedEvent, i).event.end_ns);
  for (guint i = 0; i < slices->len; i++)
    {
      const LsLocatedEvent *job = &g_array_index (slices, LsLocatedEvent, i);
      g_autoptr (LsDetails) details =
          job->row->role == LS_ROW_JOBS ? ls_details_new (capture, job) : NULL;
      const LsEvent *call;

      if (details == NULL)
        continue;
      g_assert_cmpuint (details->links->len, ==, 1);
      call = &g_array_index (details->links, LsLinkDetail, 0).other.event;
      g_assert_true (
          g_str_has_prefix (ls_capture_get_name (capture, call->label), "vkQueueSubmit"));
      g_assert_cmpint (job->event.start_ns, >=, call->start_ns - CLOCK_ERROR_NS);
      g_assert_cmpint (job->event.end_ns, <=, end_ns + CLOCK_ERROR_NS);
    }
}

static void
assert_argument (const LsCapture *capture, const char *call, const char *key, const char *value)
{
  LsLocatedEvent event = ls_test_find_event (capture, call);
  g_autoptr (LsDetails) details = ls_details_new (capture, &event);
  const char *found = NULL;

  for (guint i = 0; i < details->arguments->len; i++)
    if (g_str_equal (g_array_index (details->arguments, LsProperty, i).key, key))
      found = g_array_index (details->arguments, LsProperty, i).value;
  g_assert_cmpstr (found, ==, value);
}

/* Commands that start inside a pass cannot reset their own queries. */
static void
assert_frames_are_timed (const LsCapture *capture, guint n_frames, gboolean has_host_reset)
{
  g_assert_cmpuint (count (capture, LS_LANE_GPU, NULL, "Reused"), ==, n_frames);
  assert_nested (capture, "Scene", "Reused", n_frames);
  assert_nested (capture, "Shadows", "Scene", 2 * n_frames);
  assert_nested (capture, "Secondary", "Shadows", has_host_reset ? n_frames : 0);
  assert_nested (capture, "Inline", "Shadows", n_frames);
  assert_nested (capture, UNNAMED_PASS, "Split", n_frames);
  assert_nested (capture, "Dynamic", UNNAMED_PASS, has_host_reset ? 2 * n_frames : n_frames);
  assert_jobs_follow_calls (capture);
}

static const struct Driver
{
  const char *path;
  const char *manifest;
  const char *name;
} device_cases[] = {
  { "/layer/devices/lavapipe", LAVAPIPE, "llvmpipe" },
  { "/layer/devices/swiftshader", SWIFTSHADER, "SwiftShader" },
}, pile_cases[] = {
  { "/layer/pile/lavapipe", LAVAPIPE, "llvmpipe" },
  { "/layer/pile/swiftshader", SWIFTSHADER, "SwiftShader" },
}, cube_cases[] = {
  { "/layer/vkcube/lavapipe", LAVAPIPE, "llvmpipe" },
  { "/layer/vkcube/swiftshader", SWIFTSHADER, "SwiftShader" },
};

static void
test_devices (gconstpointer data)
{
  const struct Driver *driver = data;
  g_autofree char *program = ls_test_dup_program ("vulkan/workload");
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *messages = NULL;
  g_autofree char *alone = NULL;

  if (!choose_driver (driver->manifest, VALIDATION))
    return;
  capture = record ("devices", N_FRAMES, &messages);
  assert_went_well (capture, messages);
  g_assert_cmpuint (capture->problems->len, ==, 0);
  assert_frames_are_timed (capture, 2 * N_FRAMES, TRUE);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, "Second", "Reused"), ==, N_FRAMES);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, "Graphics queue 0.0", "Reused"), ==, N_FRAMES);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, NULL, "Clear"), ==, 2);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, NULL, "Submission"), ==, 2);

  /* The layer's own calls are not the program's. */
  g_assert_cmpuint (count (capture, LS_LANE_API, NULL, "vkQueueSubmit"), ==, 2 * N_FRAMES + 4);
  g_assert_cmpuint (count (capture, LS_LANE_API, NULL, "vkCmdWriteTimestamp"), ==, 0);
  g_assert_cmpuint (count (capture, LS_LANE_THREAD, NULL, "Dynamic"), ==, (guint64) 4 * N_FRAMES);
  assert_argument (capture, "vkCmdBeginRenderPass", "renderPass", "Shadows");
  assert_argument (capture, "vkCreateImage", "width", "128");
  assert_argument (capture, "vkQueueSubmit2", "queue", "Second");
  g_assert_cmpuint (capture->gpus->len, ==, 1);
  g_assert_nonnull (strstr (g_array_index (capture->gpus, LsGpu, 0).name, driver->name));
  g_assert_nonnull (strstr (ls_test_get_property (capture, "Driver"), driver->name));

  g_unsetenv ("VK_INSTANCE_LAYERS");
  g_assert_cmpint (
      ls_test_run ((const char *[]){ program, "devices", G_STRINGIFY (N_FRAMES), NULL }, NULL,
                   &alone),
      ==, 0);
  g_assert_nonnull (strstr (alone, "image "));
  g_assert_nonnull (strstr (messages, strstr (alone, "image ")));
}

static void
test_pile (gconstpointer data)
{
  const struct Driver *driver = data;
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *messages = NULL;
  g_autofree char *problems = NULL;

  if (!choose_driver (driver->manifest, ""))
    return;
  capture = record ("pile", N_PILED, &messages);
  problems = ls_test_dump_problems (capture);
  assert_went_well (capture, messages);
  g_assert_cmpuint (count (capture, LS_LANE_API, NULL, "vkQueueSubmit"), ==, N_PILED + 1);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, NULL, "Simultaneous"), ==, MAX_JOBS);
  /* Where the host reads them, each run's passes are overwritten by the next. */
  assert_nested (capture, UNNAMED_PASS, "Simultaneous",
                 g_str_equal (driver->manifest, LAVAPIPE) ? MAX_JOBS : 0);
  assert_jobs_follow_calls (capture);
  g_assert_true (g_str_has_prefix (problems, "lost-events:"));
}

static void
test_card (gconstpointer is_old)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *messages = NULL;

  if (!choose_driver (LAVAPIPE, MOCK))
    return;
  if (is_old)
    g_setenv ("MOCK_IS_OLD", "1", TRUE);
  capture = record ("queues", N_FRAMES, &messages);
  assert_went_well (capture, messages);
  g_assert_nonnull (strstr (messages, "The mock says hello."));
  g_assert_nonnull (strstr (messages, "no timestamps"));
  g_assert_cmpstr (ls_test_get_property (capture, "GPU type"), ==,
                   "used discrete 1234:5678 Mock card");
  g_assert_cmpuint (count (capture, LS_LANE_GPU, "Graphics queue 0.0", "Fill"), ==, N_FRAMES);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, "Graphics queue 0.1", "Fill"), ==, N_FRAMES);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, "Transfer queue 1.0", "Fill"), ==,
                    is_old ? 0 : N_FRAMES);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, NULL, "Fill"), ==,
                    is_old ? 2 * N_FRAMES : 3 * N_FRAMES);
  assert_frames_are_timed (capture, N_FRAMES, !is_old);
}

static void
test_killed (void)
{
  g_autoptr (LsCapture) capture = NULL;

  if (!choose_driver (LAVAPIPE, ""))
    return;
  capture = record ("die", N_FRAMES, NULL);
  assert_frames_are_timed (capture, N_FRAMES, TRUE);
  g_assert_cmpuint (count (capture, LS_LANE_GPU, NULL, "Submission"), ==, 1);
}

static LsCapture *
record_cube (const char *collect)
{
  g_autofree char *program = g_find_program_in_path ("vkcube");
  g_autofree char *messages = NULL;
  LsCapture *capture;

  if (program == NULL)
    {
      g_test_skip ("vkcube is not installed.");
      return NULL;
    }
  /* The validation layer writes to standard output. */
  capture = ls_test_record (
      (const char *[]){ "--collect", collect, "--", "sh", "-c", "vkcube --c 10 >&2", NULL },
      &messages);
  assert_went_well (capture, messages);
  if (strstr (messages, "Validation Error") != NULL)
    g_error ("%s", messages);
  g_assert_cmpuint (count (capture, LS_LANE_FRAMES, NULL, NULL), ==, 9);
  assert_nested (capture, "Render pass 500×500", "Submission", 10);
  return capture;
}

static void
test_cube (gconstpointer data)
{
  const struct Driver *driver = data;
  g_autoptr (LsCapture) capture =
      choose_driver (driver->manifest, VALIDATION) ? record_cube ("calls,gpu") : NULL;

  if (capture == NULL)
    return;
  g_assert_cmpuint (count (capture, LS_LANE_API, NULL, "vkQueuePresentKHR"), ==, 10);
  assert_argument (capture, "vkCmdDraw", "vertexCount", "36");
  assert_jobs_follow_calls (capture);
}

static void
test_gpu_alone (void)
{
  g_autoptr (LsCapture) capture = choose_driver (LAVAPIPE, "") ? record_cube ("gpu") : NULL;

  if (capture != NULL)
    g_assert_cmpuint (count (capture, LS_LANE_API, NULL, NULL), ==, 0);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (device_cases, test_devices);
  LS_TEST_ADD_CASES (pile_cases, test_pile);
  LS_TEST_ADD_CASES (cube_cases, test_cube);
  g_test_add_data_func ("/layer/card/new", GINT_TO_POINTER (FALSE), test_card);
  g_test_add_data_func ("/layer/card/old", GINT_TO_POINTER (TRUE), test_card);
  g_test_add_func ("/layer/killed", test_killed);
  g_test_add_func ("/layer/gpu-alone", test_gpu_alone);
  add_steering_tests ();
  return g_test_run ();
}
