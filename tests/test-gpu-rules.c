/* The rules about GPU jobs, and the look-alikes that must not fool them. */
#include "tests/gpu-scene.h"
#include "tests/rule-checks.h"
#include "tests/support.h"

#define N_FRAMES 20
#define MAX_PARTS 6

/* A slice, a submitting call or a job, with times in microseconds from its frame's start. */
typedef struct
{
  enum
  {
    END,
    SLICE,
    SUBMIT,
    JOB,
    RUNS,
    BLOCKS,
    DRAWS
  } kind;
  const char *name;
  gint64 start_us;
  gint64 end_us;
} Part;

typedef struct
{
  const char *path;
  const LsRule *rule;
  const char *words; /* NULL if it must stay silent */
  gint64 frame_us;
  Part parts[MAX_PARTS];
  gint64 stake_us; /* 0 leaves it unchecked */
} Case;

#define SUBMIT_AT(us)                                                                              \
  {                                                                                                \
    SUBMIT, "vkQueueSubmit", us, (us) + 100                                                        \
  }

static const Case cases[] = {
  { "/starved/by-a-slice",
    &ls_rule_gpu_starved,
    "idles for 135 ms of 193 ms, 133 ms of it while “Load” runs",
    10000,
    { { SLICE, "Step", 0, 10000 },
      { SLICE, "Load", 0, 7000 },
      SUBMIT_AT (7000),
      { JOB, "Pass", 7100, 10000 } },
    133000 },
  { "/starved/by-a-running-thread",
    &ls_rule_gpu_starved,
    "does not submit work fast enough",
    10000,
    { { RUNS }, SUBMIT_AT (7000), { JOB, "Pass", 7100, 10000 } } },
  { "/starved/vsync",
    &ls_rule_gpu_starved,
    NULL,
    16667,
    { { SLICE, "Update", 0, 4000 },
      SUBMIT_AT (4000),
      { JOB, "Pass", 4100, 8000 },
      { SLICE, "vkQueuePresentKHR", 4100, 16667 } } },
  { "/starved/vsync-behind-the-gpu",
    &ls_rule_gpu_starved,
    NULL,
    16667,
    { { SLICE, "Update", 0, 11000 },
      SUBMIT_AT (11000),
      { JOB, "Pass", 11100, 16667 },
      { SLICE, "vkQueuePresentKHR", 11100, 16667 } } },
  { "/starved/sleep",
    &ls_rule_gpu_starved,
    NULL,
    10000,
    { { SLICE, "Update", 0, 6000 },
      SUBMIT_AT (6000),
      { JOB, "Pass", 6100, 10000 },
      { SLICE, "FrameLimiter", 6100, 10000 } } },
  { "/starved/idle-thread",
    &ls_rule_gpu_starved,
    NULL,
    100000,
    { { RUNS },
      { SLICE, "NextRequest", 200, 100000 },
      SUBMIT_AT (0),
      { JOB, "Pass", 100, 1000 },
      { BLOCKS, NULL, 200 } } },
  { "/starved/only-a-wrapper",
    &ls_rule_gpu_starved,
    NULL,
    100000,
    { { SLICE, "Loop", 0, 100000 }, SUBMIT_AT (0), { JOB, "Pass", 100, 1000 } } },
  { "/starved/nothing-recorded",
    &ls_rule_gpu_starved,
    NULL,
    10000,
    { SUBMIT_AT (7000), { JOB, "Pass", 7100, 10000 } } },
  { "/starved/already-submitted",
    &ls_rule_gpu_starved,
    NULL,
    10000,
    { SUBMIT_AT (0), { SLICE, "Load", 100, 10000 }, { JOB, "Pass", 7100, 10100 } } },
  { "/starved/no-links",
    &ls_rule_gpu_starved,
    NULL,
    10000,
    { { SLICE, "Load", 0, 7000 }, { JOB, "Pass", 7100, 10000 } } },

  { "/saturated/names-the-submitter",
    &ls_rule_gpu_saturated,
    "jobs: “Shade” (160 ms), “Blur” (38.00 ms). The slices that submit the most work: “Render”",
    10000,
    { { SLICE, "Render", 0, 500 },
      SUBMIT_AT (0),
      { JOB, "Shade", 100, 8100 },
      { JOB, "Blur", 8100, 10000 } },
    198000 },
  { "/saturated/half-idle",
    &ls_rule_gpu_saturated,
    NULL,
    10000,
    { SUBMIT_AT (0), { JOB, "Shade", 100, 6000 } } },
  { "/saturated/jobs-side-by-side",
    &ls_rule_gpu_saturated,
    NULL,
    10000,
    { SUBMIT_AT (0), { JOB, "Shade", 100, 6000 }, { JOB, "Blur", 100, 6000 } } },
  { "/saturated/short-burst",
    &ls_rule_gpu_saturated,
    NULL,
    1000,
    { SUBMIT_AT (0), { JOB, "Shade", 100000, 101000 } } },

  { "/sync/map",
    &ls_rule_gpu_sync,
    "“glMapBuffer”, called by “Skin”",
    10000,
    { SUBMIT_AT (0),
      { JOB, "Pass", 100, 4000 },
      { SLICE, "Skin", 100, 10000 },
      { SLICE, "glMapBuffer", 200, 4010 } },
    72200 },
  { "/sync/async-copy-that-blocks",
    &ls_rule_gpu_sync,
    "“cudaMemcpyAsync”",
    10000,
    { SUBMIT_AT (0),
      { JOB, "Kernel", 100, 7000 },
      { SUBMIT, "cudaMemcpyAsync", 200, 7100 },
      { JOB, "Copy", 7000, 7150 } } },
  { "/sync/without-jobs",
    &ls_rule_gpu_sync,
    "probably waits",
    10000,
    { { SLICE, "Skin", 0, 10000 }, { SLICE, "glReadPixels", 200, 4000 } } },
  { "/sync/fence-on-saturated-gpu",
    &ls_rule_gpu_sync,
    NULL,
    10000,
    { SUBMIT_AT (500), { JOB, "Pass", 600, 9990 }, { SLICE, "vkWaitForFences", 600, 10000 } } },
  { "/sync/fence-of-an-earlier-frame",
    &ls_rule_gpu_sync,
    NULL,
    10000,
    { SUBMIT_AT (0), { JOB, "Pass", 100, 7000 }, { SLICE, "vkWaitForFences", 200, 3000 } } },
  { "/sync/map-of-an-idle-gpu",
    &ls_rule_gpu_sync,
    NULL,
    10000,
    { SUBMIT_AT (0), { JOB, "Pass", 100, 4000 }, { SLICE, "glMapBuffer", 5000, 9000 } } },
  { "/sync/under-vsync",
    &ls_rule_gpu_sync,
    NULL,
    16667,
    { SUBMIT_AT (0),
      { JOB, "Pass", 100, 4000 },
      { SLICE, "glFinish", 200, 4010 },
      { SLICE, "glXSwapBuffers", 4100, 16667 } } },

  { "/tiny/kernels",
    &ls_rule_tiny_work,
    "40 of 40 GPU jobs take less time",
    40,
    { { SUBMIT, "cudaLaunchKernel", 0, 8 },
      { JOB, "Add", 10, 12 },
      { SUBMIT, "cudaLaunchKernel", 20, 28 },
      { JOB, "Add", 30, 32 } } },
  { "/tiny/queued-ahead",
    &ls_rule_tiny_work,
    NULL,
    40,
    { { SUBMIT, "cudaLaunchKernel", 0, 8 },
      { JOB, "Add", 110, 112 },
      { SUBMIT, "cudaLaunchKernel", 20, 28 },
      { JOB, "Add", 130, 132 } } },
  { "/tiny/far-apart",
    &ls_rule_tiny_work,
    NULL,
    20000,
    { { SUBMIT, "cudaLaunchKernel", 0, 8 },
      { JOB, "Add", 10, 12 },
      { SUBMIT, "cudaLaunchKernel", 9020, 9028 },
      { JOB, "Add", 9030, 9032 } } },
  { "/tiny/graph",
    &ls_rule_tiny_work,
    NULL,
    40,
    { { SUBMIT, "cudaGraphLaunch", 0, 8 },
      { JOB, "Add", 10, 12 },
      { JOB, "Add", 13, 15 },
      { JOB, "Add", 16, 18 } } },
  { "/tiny/draws",
    &ls_rule_tiny_work,
    "draw calls take 80",
    10000,
    { { DRAWS, "glDrawElements", 0, 8000 }, SUBMIT_AT (8000), { JOB, "Pass", 8100, 10000 } } },
  { "/tiny/draws-on-a-busy-gpu",
    &ls_rule_tiny_work,
    NULL,
    10000,
    { { DRAWS, "glDrawElements", 0, 8000 }, SUBMIT_AT (8000), { JOB, "Pass", 8100, 18000 } } },
  { "/tiny/cheap-draws",
    &ls_rule_tiny_work,
    NULL,
    10000,
    { { DRAWS, "glDrawElements", 0, 1000 }, SUBMIT_AT (8000), { JOB, "Pass", 8100, 9000 } } },
};

static void
add_part (LsGpuScene *scene, const Part *part, gint64 at_us)
{
  const gint64 n_draws = 1000, draw_us = (part->end_us - part->start_us) / n_draws;
  gint64 start_us = at_us + part->start_us, end_us = at_us + part->end_us;

  if (part->kind == SLICE)
    ls_gpu_scene_slice (scene, part->name, start_us, end_us);
  else if (part->kind == SUBMIT)
    ls_gpu_scene_submit (scene, part->name, start_us, end_us);
  else if (part->kind == JOB)
    ls_gpu_scene_job (scene, part->name, start_us, end_us);
  else if (part->kind == DRAWS)
    for (gint64 i = 0; i < n_draws; i++)
      ls_gpu_scene_slice (scene, part->name, start_us + i * draw_us, start_us + (i + 1) * draw_us);
  else
    ls_gpu_scene_state (scene, part->kind == RUNS ? LS_THREAD_RUNNING : LS_THREAD_BLOCKED,
                        start_us);
}

static void
add_frames (LsGpuScene *scene, const Case *self)
{
  for (gint64 frame = 0; frame < N_FRAMES; frame++)
    for (const Part *part = self->parts; part->kind != END; part++)
      add_part (scene, part, frame * self->frame_us);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  LsGpuScene scene = ls_gpu_scene_make ();
  g_autoptr (LsCapture) capture = NULL;
  gint64 stake_ns = 0;

  add_frames (&scene, self);
  capture = ls_gpu_scene_finish (&scene);
  if (self->words == NULL)
    ls_test_assert_silent (self->rule, capture);
  else
    stake_ns = ls_test_assert_fires (self->rule, capture, self->words);
  if (self->stake_us > 0)
    g_assert_cmpint (stake_ns, ==, self->stake_us * LS_US);
}

static void
test_second_gpu_on_the_side (void)
{
  static const Case rare = {
    .frame_us = 10000,
    .parts = { { SLICE, "Load", 0, 9000 }, SUBMIT_AT (9000), { JOB, "Copy", 9100, 9200 } }
  };
  LsGpuScene scene = ls_gpu_scene_make ();
  g_autoptr (LsCapture) capture = NULL;

  ls_gpu_scene_job (&scene, "Shade", 0, 200000);
  ls_gpu_scene_add_gpu (&scene, "1");
  add_frames (&scene, &rare);
  capture = ls_gpu_scene_finish (&scene);
  ls_test_assert_silent (&ls_rule_gpu_starved, capture);
  ls_test_assert_fires (&ls_rule_gpu_saturated, capture, "GPU 0 is saturated");
}

static void
test_unfinished_job (void)
{
  LsGpuScene scene = ls_gpu_scene_make ();
  g_autoptr (LsCapture) capture = NULL;

  ls_gpu_scene_slice (&scene, "main", 0, 100000);
  ls_builder_add_job (
      scene.builder, scene.queue,
      &(LsOccurrence){ 0, ls_builder_intern_label (scene.builder, "Lost", "", LS_LABEL_GPU_JOB) },
      LS_NO_TIME, LS_NO_TIME);
  capture = ls_gpu_scene_finish (&scene);
  ls_test_assert_silent (&ls_rule_gpu_saturated, capture);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/starved/second-gpu-on-the-side", test_second_gpu_on_the_side);
  g_test_add_func ("/saturated/unfinished-job", test_unfinished_job);
  return g_test_run ();
}
