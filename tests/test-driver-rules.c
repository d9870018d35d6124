/* The rules about drivers, symbols and hot functions, and what must not fool them. */
#include "tests/rule-checks.h"
#include "tests/sampled-capture.h"

#define DRAW "game!main;game!draw_grass;d3d9.dll!IDirect3DDevice9::DrawPrimitive;nvd3dum.dll!0x10"

typedef struct
{
  gint64 start_ms;
  guint count;
  const char *frames;
  const char *thread;
} Run;

/* Without @words, the rule must stay silent. */
static const struct SampleCase
{
  const char *path;
  const LsRule *rule;
  const char *words;
  Run runs[3];
  gint64 gpu_ms;
  const char *event;
} sample_cases[] = {
  { "/driver-heavy/module",
    &ls_rule_driver_heavy,
    "Direct3D 9 user-mode",
    { { 0, 60, DRAW }, { 60, 40, "game!main" } } },
  { "/driver-heavy/caller",
    &ls_rule_driver_heavy,
    "“draw_grass” (100 %)",
    { { 0, 100, DRAW } },
    30 },
  { "/driver-heavy/cycles",
    &ls_rule_driver_heavy,
    "DrawPrimitive",
    { { 0, 100, DRAW } },
    0,
    "cycles" },
  { "/driver-heavy/worker",
    &ls_rule_driver_heavy,
    "driver’s thread",
    { { 0, 100, "game!main" }, { 0, 90, "radeonsi_dri.so!0x1", "game:gdrv0" } } },
  { "/driver-heavy/software",
    &ls_rule_driver_heavy,
    "software renderer",
    { { 0, 100, "game!main" }, { 0, 90, "[JIT]!0x1", "llvmpipe-0" } } },
  { "/driver-heavy/spins",
    &ls_rule_driver_heavy,
    "can wait for the GPU",
    { { 0, 100, "game!main;libcuda.so!cuCtxSynchronize;libcuda.so!0x1" } } },
  { "/driver-heavy/light",
    &ls_rule_driver_heavy,
    NULL,
    { { 0, 40, DRAW }, { 40, 160, "game!main" } } },
  { "/driver-heavy/idle-thread",
    &ls_rule_driver_heavy,
    NULL,
    { { 0, 50, DRAW }, { 900, 1, "game!main" } } },
  { "/driver-heavy/few-samples", &ls_rule_driver_heavy, NULL, { { 0, 20, DRAW } } },
  { "/driver-heavy/busy-gpu", &ls_rule_driver_heavy, NULL, { { 0, 100, DRAW } }, 95 },
  { "/driver-heavy/other-library",
    &ls_rule_driver_heavy,
    NULL,
    { { 0, 100, "game!main;libz.so.1!inflate" } } },
  { "/missing-symbols/own",
    &ls_rule_missing_symbols,
    "“game” (100 %)",
    { { 0, 100, "game!game+0x10" } } },
  { "/missing-symbols/kernel",
    &ls_rule_missing_symbols,
    "“[kernel.kallsyms]” (100 %)",
    { { 0, 100, "game!main;[kernel.kallsyms]![kernel]" } } },
  { "/missing-symbols/cut",
    &ls_rule_missing_symbols,
    "stacks end",
    { { 0, 60, "[unknown]![unknown];libz.so!inflate" }, { 60, 40, "game!main" } } },
  { "/missing-symbols/flat",
    &ls_rule_missing_symbols,
    "no stacks",
    { { 0, 100, "libz.so!inflate" } } },
  { "/missing-symbols/driver", &ls_rule_missing_symbols, NULL, { { 0, 100, DRAW } } },
  { "/missing-symbols/library-thread",
    &ls_rule_missing_symbols,
    NULL,
    { { 0, 100, "libc.so.6!clone;libjvm.so!collect" } } },
  { "/missing-symbols/kernel-thread",
    &ls_rule_missing_symbols,
    NULL,
    { { 0, 100, "vmlinux!kthread;vmlinux!kswapd" } } },
  { "/missing-symbols/few-samples",
    &ls_rule_missing_symbols,
    NULL,
    { { 0, 9, "game!game+0x10" } } },
  { "/hot-function/own",
    &ls_rule_hot_function,
    "“solve” takes 60 %",
    { { 0, 60, "game!main;game!solve" }, { 60, 40, "game!main" } } },
  { "/hot-function/library",
    &ls_rule_hot_function,
    "“load” leads to 100 %",
    { { 0, 100, "game!main;game!load;libz.so!read;libz.so!inflate" } } },
  { "/hot-function/idle-thread",
    &ls_rule_hot_function,
    NULL,
    { { 0, 60, "game!solve" }, { 900, 1, "game!main" } } },
  { "/hot-function/nameless", &ls_rule_hot_function, NULL, { { 0, 100, "game![unknown]" } } },
  { "/hot-function/driver",
    &ls_rule_hot_function,
    NULL,
    { { 0, 100, "game!main;libcuda.so!cuCtxSynchronize" } } },
  { "/hot-function/sampled-sleep",
    &ls_rule_hot_function,
    NULL,
    { { 0, 100, "game!main;libc.so.6!epoll_wait" } },
    0,
    "samples" },
  { "/page-faults/handler",
    &ls_rule_page_faults,
    "50 %",
    { { 0, 50, "game!main;vmlinux!asm_exc_page_fault;vmlinux!clear_page" },
      { 50, 50, "game!main" } } },
  { "/page-faults/start-up",
    &ls_rule_page_faults,
    NULL,
    { { 0, 40, "game!main;vmlinux!asm_exc_page_fault" }, { 40, 900, "game!main" } } },
};

static void
check (const LsRule *rule, LsSketch *sketch, const char *words)
{
  g_autoptr (LsCapture) capture = ls_sketch_finish (sketch);

  if (words != NULL)
    ls_test_assert_fires (rule, capture, words);
  else
    ls_test_assert_silent (rule, capture);
}

static void
test_samples (gconstpointer data)
{
  const struct SampleCase *c = data;
  LsSketch sketch = ls_sketch_start ();

  for (const Run *run = c->runs; run->count > 0; run++)
    {
      if (run->thread != NULL)
        ls_sketch_add_track (&sketch, LS_LANE_THREAD, run->thread);
      ls_sketch_sample (&sketch, c->event ? c->event : "cpu-clock", LS_MS, run->start_ms,
                        run->count, run->frames);
    }
  if (c->gpu_ms > 0)
    ls_sketch_job (&sketch, 0, c->gpu_ms);
  check (c->rule, &sketch, c->words);
}

typedef enum
{
  UNSCHEDULED,
  RUNS,
  BLOCKS
} Schedule;

/* Each of @count frames of 10 ms holds @name for 8 ms, and that may hold @child for 3 ms. */
static const struct SliceCase
{
  const char *path;
  const LsRule *rule;
  const char *words;
  const char *name;
  guint count;
  Schedule schedule;
  gint64 gpu_ms;
  const char *child;
} slice_cases[] = {
  { "/driver-heavy/calls", &ls_rule_driver_heavy, "Caused by: “Frame”", "cudaLaunchKernel", 30 },
  { "/driver-heavy/waiting-calls", &ls_rule_driver_heavy, NULL, "vkWaitForFences", 30 },
  { "/driver-heavy/presents", &ls_rule_driver_heavy, NULL, "vkQueuePresentKHR", 30 },
  { "/driver-heavy/full-queue", &ls_rule_driver_heavy, NULL, "cudaLaunchKernel", 30, UNSCHEDULED,
    290 },
  { "/driver-heavy/blocked-calls", &ls_rule_driver_heavy, NULL, "vkQueueSubmit", 30, BLOCKS },
  { "/hot-function/slice", &ls_rule_hot_function, "does not tell whether", "DecodeBlock", 30 },
  { "/hot-function/running-slice", &ls_rule_hot_function, "ran for at least", "Solve", 5, RUNS },
  { "/hot-function/blocked-slice", &ls_rule_hot_function, NULL, "Solve", 30, BLOCKS },
  { "/hot-function/few-slices", &ls_rule_hot_function, NULL, "Solve", 5 },
  { "/hot-function/wait", &ls_rule_hot_function, NULL, "Jobs::WaitForAll", 30 },
  { "/hot-function/api-call", &ls_rule_hot_function, NULL, "vkQueueSubmit", 30 },
  { "/hot-function/wrapper", &ls_rule_hot_function, NULL, "Update", 30, RUNS, 0, "Sleep" },
  { "/hot-function/beside-gpu", &ls_rule_hot_function, NULL, "Backward", 30, UNSCHEDULED, 100 },
};

static void
test_slices (gconstpointer data)
{
  const struct SliceCase *c = data;
  LsSketch sketch = ls_sketch_start ();

  for (gint64 start_ms = 0; start_ms < (gint64) c->count * 10; start_ms += 10)
    {
      ls_sketch_slice (&sketch, "Frame", start_ms, 10);
      ls_sketch_slice (&sketch, c->name, start_ms + 1, 8);
      if (c->child != NULL)
        ls_sketch_slice (&sketch, c->child, start_ms + 2, 3);
      if (c->schedule != UNSCHEDULED)
        ls_builder_set_thread_state (sketch.builder, sketch.track, start_ms * LS_MS,
                                     LS_THREAD_RUNNING, NULL);
      if (c->schedule == BLOCKS)
        ls_builder_set_thread_state (sketch.builder, sketch.track, (start_ms + 1) * LS_MS,
                                     LS_THREAD_BLOCKED, NULL);
    }
  if (c->gpu_ms > 0)
    ls_sketch_job (&sketch, 0, c->gpu_ms);
  check (c->rule, &sketch, c->words);
}

/* Threads that run side by side do not add up. */
static void
test_stake (void)
{
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsCapture) capture = NULL;

  for (guint i = 0; i < 3; i++)
    {
      ls_sketch_add_track (&sketch, LS_LANE_THREAD, "Render");
      ls_sketch_run (&sketch, 0, 60, DRAW);
      ls_sketch_run (&sketch, 60, 40, "game!main");
    }
  capture = ls_sketch_finish (&sketch);
  g_assert_cmpint (ls_test_assert_fires (&ls_rule_driver_heavy, capture, "60 %"), ==, 60 * LS_MS);
  g_assert_cmpint (ls_test_assert_fires (&ls_rule_hot_function, capture, "40 %"), ==, 40 * LS_MS);
}

static void
test_recorded_kernel (void)
{
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsBuilder) builder = sketch.builder;
  g_autoptr (LsCapture) capture = NULL;

  ls_sketch_run (&sketch, 0, 100, "game!main;[kernel.kallsyms]![kernel]");
  capture = ls_builder_finish (builder, "recording", NULL, NULL);
  ls_test_assert_silent (&ls_rule_missing_symbols, capture);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (sample_cases, test_samples);
  LS_TEST_ADD_CASES (slice_cases, test_slices);
  g_test_add_func ("/driver-heavy/stake", test_stake);
  g_test_add_func ("/missing-symbols/recorded-kernel", test_recorded_kernel);
  return g_test_run ();
}
