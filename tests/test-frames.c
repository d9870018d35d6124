/* Streams of frames, their verdicts, and the causes of stutters. */
#include "model/analysis/frames/explanation.h"
#include "model/analysis/frames/verdicts.h"
#include "model/builder/builder.h"
#include "tests/frame-makers.h"
#include "tests/rule-checks.h"
#include "tests/support.h"

#define SLICE(name, tid, start, length)                                                            \
  "{'ph':'X','name':'" name "','tid':" #tid ",'ts':" #start ",'dur':" #length "},"
#define PRESENT " vkQueuePresentKHR:"
#define VSYNCED "work:6" PRESENT "10.667 gpu:5"
#define LOG_HEAD "Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents\n"

static const struct StreamCase
{
  const char *path, *trace, *choice, *frames;
} stream_cases[] = {
  { "/streams/none", "[" SLICE ("Framework", 1, 0, 5), NULL, "" },
  { "/streams/steps",
    "[" SLICE ("ProfilerStep#8", 1, 0, 4) SLICE ("ProfilerStep#9", 1, 5, 4)
        SLICE ("eglSwapBuffers", 1, 1, 1) SLICE ("eglSwapBuffers", 1, 6, 1),
    NULL, "0-4 5-9 " },
  { "/streams/presents-of-the-busiest-thread",
    "[" SLICE ("vkQueuePresentKHR", 1, 0, 1) SLICE ("vkQueuePresentKHR", 2, 1, 1)
        SLICE ("wrapper", 2, 3, 4) SLICE ("vkQueuePresentKHR", 2, 4, 1)
            SLICE ("vkQueuePresentKHR", 2, 8, 1),
    NULL, "2-5 5-9 " },
  { "/streams/nested",
    "[" SLICE ("Frame", 1, 0, 4) SLICE ("Frame", 1, 0, 4) SLICE ("Frame 2", 1, 4, 4), NULL,
    "0-4 4-8 " },
  { "/streams/vsyncs",
    "# tracer: nop\n a-1 [000] 1.000000: drm_vblank_event: crtc=0, seq=1\n a-1 [000] 1.000016: "
    "drm_vblank_event: crtc=0, seq=2\n a-1 [000] 1.000033: drm_vblank_event: crtc=0, seq=3\n",
    NULL, "0-16 16-33 " },
  { "/streams/loop",
    "[" SLICE ("tick", 1, 0, 2) SLICE ("tick", 1, 10, 3) SLICE ("tick", 1, 21, 2)
        SLICE ("tick", 1, 30, 2) SLICE ("tick", 2, 0, 1) SLICE ("tick2", 1, 5, 1),
    "slices:tick", "0-10 10-21 21-30 30-32? " },
  { "/streams/on-demand",
    "[" SLICE ("tap", 1, 0, 2) SLICE ("tap", 1, 3, 3) SLICE ("tap", 1, 90, 2)
        SLICE ("tap", 1, 900, 2),
    "slices:tap", "0-2 3-6 90-92 900-902 " },
  { "/streams/absent-choice", "[" SLICE ("Frame", 1, 0, 4), "slices@99999999999:Frame", "0-4 " },
  { "/streams/not-the-compositor",
    LOG_HEAD "dwm.exe,1,0x1,1.001,1\ndwm.exe,1,0x1,1.002,1\ngame,2,0x1,1.002,2\n", NULL,
    "0-2000 " },
};

static void
test_streams (gconstpointer data)
{
  const struct StreamCase *c = data;
  g_autoptr (LsCapture) capture = ls_test_load (c->trace);
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (capture, c->choice, NULL);
  g_autoptr (LsFrameSet) by_id =
      ls_frame_set_acquire (capture, set->stream ? set->stream->id : "", NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < set->frames->len; i++)
    {
      const LsFrame *frame = ls_frames_get (set->frames, i);

      g_string_append_printf (text, "%d-%d%s ", (int) frame->start_ns / 1000,
                              (int) frame->end_ns / 1000, frame->frame_ns < 0 ? "?" : "");
      g_assert_cmpuint (ls_frames_count_before (set->frames, frame->start_ns), ==, i);
      g_assert_cmpuint (ls_frames_count_before (set->frames, frame->start_ns + 1), ==, i + 1);
    }
  g_assert_cmpstr (text->str, ==, c->frames);
  g_assert_cmpuint (by_id->frames->len, ==, set->frames->len);
  g_assert_cmpint (by_id->is_chosen, ==, set->stream != NULL);
}

/* Nine in ten must have the verdict, and the rest none. */
static void
assert_verdict (const LsFrameSet *set, LsBound bound)
{
  guint64 count = set->figures.counts[bound];

  g_assert_cmpuint (count, >=, LS_TEST_N_FRAMES * 9 / 10);
  g_assert_cmpuint (count + (bound != LS_BOUND_UNKNOWN ? set->figures.counts[LS_BOUND_UNKNOWN] : 0),
                    ==, LS_TEST_N_FRAMES);
  g_assert_cmpint (set->figures.unknown_reason != NULL, ==,
                   set->figures.counts[LS_BOUND_UNKNOWN] > 0);
}

static const struct LogCase
{
  const char *path, *program;
  LsTestLogFrame frame;
  LsBound bound;
  const LsRule *rule;
} log_cases[] = {
  { "/log/gpu", "game", { 19.9, 0.1, 19.8 }, LS_BOUND_GPU, &ls_rule_frames_gpu_bound },
  { "/log/cpu", "game", { 17, 0.1, 6, 7 }, LS_BOUND_CPU, &ls_rule_frames_cpu_bound },
  { "/log/cpu-around-a-refresh-rate",
    "game",
    { 13.567, 0.1, 6, 6 },
    LS_BOUND_CPU,
    &ls_rule_frames_cpu_bound },
  { "/log/vsync", "game", { 4, 12.667, 14.5, 0, 1 }, LS_BOUND_CAPPED },
  { "/log/limiter", "game", { 8.233, 0.1, 3 }, LS_BOUND_CAPPED },
  { "/log/limiter-in-present", "game", { 5, 15, 3 }, LS_BOUND_CAPPED },
  { "/log/every-other-vsync",
    "game",
    { 4, 29.333, 20, 0, 1 },
    LS_BOUND_GPU,
    &ls_rule_frames_gpu_bound },
  { "/log/steady-at-an-odd-rate", "game", { 19, 0.1, 3 }, LS_BOUND_UNKNOWN },
  { "/log/no-gpu-time", "game", { 17, 0.1, -1, 7 }, LS_BOUND_UNKNOWN },
  { "/log/blocked-without-gpu-time", "game", { 2, 18, -1 }, LS_BOUND_UNKNOWN },
  { "/log/compositor", "dwm.exe", { 17, 0.1, 1, 7 }, LS_BOUND_UNKNOWN },
};

static void
test_log (gconstpointer data)
{
  static const LsRule *const rules[] = { &ls_rule_frames_cpu_bound, &ls_rule_frames_gpu_bound,
                                         &ls_rule_stutter };
  const struct LogCase *c = data;
  g_autofree char *text = ls_test_dup_frame_log (c->program, c->frame, (LsTestLogFrame){ 0 });
  g_autoptr (LsCapture) capture = ls_test_load (text);
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (capture, NULL, NULL);

  assert_verdict (set, c->bound);
  for (gsize i = 0; i < G_N_ELEMENTS (rules); i++)
    if (rules[i] == c->rule)
      g_assert_cmpint (ls_test_assert_fires (rules[i], capture, "of 60 frames"), >,
                       capture->duration_ns / 3);
    else
      ls_test_assert_silent (rules[i], capture);
}

static void
test_gpu_load (void)
{
  static const struct
  {
    int load;
    LsBound bound;
  } cases[] = {
    { 99, LS_BOUND_GPU }, { 40, LS_BOUND_CPU }, { 2, LS_BOUND_UNKNOWN }, { 0, LS_BOUND_UNKNOWN }
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text = g_string_new ("fps,frametime,cpu_load,gpu_load,elapsed\n");
      g_autoptr (LsCapture) capture = NULL;
      g_autoptr (LsFrameSet) set = NULL;

      for (int frame = 0, now_ms = 0, time_ms = 17; frame < LS_TEST_N_FRAMES;
           time_ms = 17 + ++frame % 7)
        g_string_append_printf (text, "%d,%d,30,%d,%d000000\n", 1000 / time_ms, time_ms,
                                cases[i].load, now_ms += time_ms);
      capture = ls_test_load (text->str);
      set = ls_frame_set_acquire (capture, NULL, NULL);
      assert_verdict (set, cases[i].bound);
    }
}

/* Version 1 has no GPU times, but says when each frame was rendered. */
static void
test_old_log (void)
{
  static const struct
  {
    const char *cells;
    LsBound bound;
  } cases[] = {
    { "0,7,Application", LS_BOUND_GPU },
    { "0,1,Application", LS_BOUND_UNKNOWN },
    { "1,7,Application", LS_BOUND_UNKNOWN },
    { "0,7,AMD AFMF", LS_BOUND_UNKNOWN },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) text =
          g_string_new ("Application,ProcessID,SwapChainAddress,MsBetweenPresents,MsInPresentAPI,"
                        "SyncInterval,MsUntilRenderComplete,FrameType\n");
      g_autoptr (LsCapture) capture = NULL;
      g_autoptr (LsFrameSet) set = NULL;

      for (int frame = 0; frame < LS_TEST_N_FRAMES; frame++)
        g_string_append_printf (text, "game,1,0x1,5,3,%s\n", cases[i].cells);
      capture = ls_test_load (text->str);
      set = ls_frame_set_acquire (capture, NULL, NULL);
      assert_verdict (set, cases[i].bound);
    }
}

/* One frame that runs throughout, with @n_in_driver of its ten samples in a driver. */
static guint64
count_driver_bound (int n_in_driver)
{
  g_autoptr (LsBuilder) builder = ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL);
  LsTrack *thread = ls_builder_add_track (
      builder, LS_LANE_THREAD, ls_builder_add_group (builder, LS_GROUP_PROCESS, "1"), "1");
  guint32 event = ls_builder_intern_label (builder, "cycles", "", LS_LABEL_SAMPLED_EVENT);
  guint32 own = ls_builder_intern_stack (
      builder, 0, ls_builder_intern_label (builder, "main", "game", LS_LABEL_FUNCTION));
  guint32 driver = ls_builder_intern_stack (
      builder, own, ls_builder_intern_label (builder, "0x1", "nvd3dum.dll", LS_LABEL_FUNCTION));
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsFrameSet) set = NULL;

  ls_builder_set_thread_state (builder, thread, 0, LS_THREAD_RUNNING, NULL);
  ls_builder_add_slice (
      builder, thread,
      &(LsOccurrence){ 0, ls_builder_intern_label (builder, "Frame", "", LS_LABEL_SLICE) }, 10000);
  for (gint64 i = 0; i < 10; i++)
    ls_builder_add_sample (builder, thread,
                           &(LsSample){ i * 1000, event, i < n_in_driver ? driver : own, 1 });
  capture = ls_builder_finish (builder, "test", NULL, NULL);
  set = ls_frame_set_acquire (capture, NULL, NULL);
  g_assert_cmpuint (set->figures.counts[LS_BOUND_CPU], ==, 1);
  return set->figures.n_in_driver;
}

static void
test_driver_samples (void)
{
  g_assert_cmpuint (count_driver_bound (7), ==, 1);
  g_assert_cmpuint (count_driver_bound (3), ==, 0);
}

/* Of a steady stream with thread states, whose thread only works and presents. */
static LsBound
judge_presenting (gint64 cpu_us, gint64 present_us, gint64 gpu_us)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (LsFrame));
  gint64 frame_ns = (cpu_us + present_us) * 1000;

  for (gint64 i = 0; i < LS_TEST_N_FRAMES; i++)
    {
      LsFrame frame = { i * frame_ns,
                        (i + 1) * frame_ns,
                        frame_ns,
                        frame_ns,
                        .cpu_ns = cpu_us * 1000,
                        .gpu_ns = gpu_us * 1000,
                        .pace_ns = present_us * 1000,
                        .gpu_share = (float) gpu_us / (float) (cpu_us + present_us),
                        .signs = LS_FRAME_SEEN_RUNNING };

      g_array_append_val (frames, frame);
    }
  ls_frames_judge (frames, &(LsFrameStream){ .source = LS_FRAMES_OF_PRESENTS }, FALSE);
  return ls_frames_get (frames, LS_TEST_N_FRAMES / 2)->bound;
}

static void
test_finishing_in_present (void)
{
  g_assert_cmpint (judge_presenting (3000, 7000, 6500), ==, LS_BOUND_GPU);
  g_assert_cmpint (judge_presenting (1000, 9000, 6000), ==, LS_BOUND_CAPPED);
  g_assert_cmpint (judge_presenting (6000, 10667, 9000), ==, LS_BOUND_CAPPED);
  /* These two are too fast for a limiter. */
  g_assert_cmpint (judge_presenting (100, 900, 600), ==, LS_BOUND_GPU);
  g_assert_cmpint (judge_presenting (100, 900, 200), ==, LS_BOUND_WAIT);
}

static const struct TraceCase
{
  const char *path, *frame;
  gboolean is_scheduled;
  LsBound bound;
  gboolean is_in_driver;
} trace_cases[] = {
  { "/trace/vsync", VSYNCED, FALSE, LS_BOUND_CAPPED },
  { "/trace/gpu", "work:4 vkWaitForFences:15" PRESENT "1 gpu:19.5", FALSE, LS_BOUND_GPU },
  { "/trace/cpu", "work:18~" PRESENT "0.2 gpu:5", FALSE, LS_BOUND_CPU },
  { "/trace/driver", "work:4 vkCmdDraw:14~" PRESENT "0.2 gpu:5", FALSE, LS_BOUND_CPU, TRUE },
  { "/trace/turns-at-a-refresh-rate", "work:7 vkWaitForFences:9.567" PRESENT "0.1 gpu:9.5", FALSE,
    LS_BOUND_WAIT },
  { "/trace/slices-alone", "work:18~" PRESENT "0.2", FALSE, LS_BOUND_UNKNOWN },
  { "/trace/untraced-time", "work:2 idle:18~" PRESENT "0.2 gpu:5", FALSE, LS_BOUND_UNKNOWN },
  { "/trace/seen-running", "work:18~" PRESENT "0.2", TRUE, LS_BOUND_CPU },
  { "/trace/seen-blocked", "work:2 -load:18~" PRESENT "0.2", TRUE, LS_BOUND_WAIT },
  { "/trace/spinning-is-waiting", "work:2 vkWaitForFences:18~" PRESENT "0.2", TRUE, LS_BOUND_WAIT },
  { "/trace/sleeping-to-a-rate", "work:5 -nanosleep:14.8" PRESENT "0.2", TRUE, LS_BOUND_CAPPED },
};

static LsCapture *
load_frames (const char *usual, const char *odd, gboolean is_scheduled)
{
  g_autofree char *text = is_scheduled ? ls_test_dup_scheduled_frames (usual, odd)
                                       : ls_test_dup_frame_trace (usual, odd);

  return ls_test_load (text);
}

static void
test_trace (gconstpointer data)
{
  const struct TraceCase *c = data;
  g_autoptr (LsCapture) capture = load_frames (c->frame, NULL, c->is_scheduled);
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (capture, NULL, NULL);

  assert_verdict (set, c->bound);
  g_assert_cmpuint (set->figures.n_in_driver, ==,
                    c->is_in_driver ? set->figures.counts[LS_BOUND_CPU] : 0);
  ls_test_assert_silent (&ls_rule_stutter, capture);
  ls_test_assert_silent (&ls_rule_frames_cpu_bound, capture);
  ls_test_assert_silent (&ls_rule_frames_gpu_bound, capture);
}

static const struct CauseCase
{
  const char *path, *odd;
  gboolean is_scheduled;
  const char *words;
} cause_cases[] = {
  { "/cause/compile", "work:6 vkCreateGraphicsPipelines:30" PRESENT "14 gpu:5", FALSE,
    "compiling a shader or pipeline in “vkCreateGraphicsPipelines”" },
  { "/cause/upload", "work:6 glTexImage2D:30" PRESENT "14 gpu:5", FALSE, "an upload" },
  { "/cause/io", "work:6 -read:30" PRESENT "14", TRUE, "I/O in “read”" },
  { "/cause/fence", "work:6 vkWaitForFences:30" PRESENT "14 gpu:5", FALSE, "a wait for the GPU" },
  { "/cause/blocked", "work:6 -load:30" PRESENT "14", TRUE, "a wait in “load”" },
  { "/cause/gpu", "work:6" PRESENT "44 gpu:45", FALSE, "more GPU work" },
  { "/cause/slice", "work:6 collect:30" PRESENT "14 gpu:5", FALSE, "more time in “collect”" },
  { "/cause/not-the-present", "work:6" PRESENT "44 gpu:5", FALSE, "the cause is unknown" },
  { "/cause/untraced", "work:6 idle:30" PRESENT "14 gpu:5", FALSE, "the cause is unknown" },
  { "/cause/too-slight", "work:6 collect:9" PRESENT "10.667 gpu:5" },
  { "/cause/pause", "work:6 idle:3000" PRESENT "1 gpu:5" },
};

static void
test_cause (gconstpointer data)
{
  const struct CauseCase *c = data;
  g_autoptr (LsCapture) capture = load_frames (
      c->is_scheduled ? "work:6 -vkQueuePresentKHR:10.667" : VSYNCED, c->odd, c->is_scheduled);

  if (c->words == NULL)
    ls_test_assert_silent (&ls_rule_stutter, capture);
  else
    g_assert_cmpint (ls_test_assert_fires (&ls_rule_stutter, capture, c->words), ==,
                     50000000 - 16667000);
}

static void
test_log_stutter (void)
{
  LsTestLogFrame usual = { 4, 12.667, 5, 0, 1 };
  g_autofree char *late =
      ls_test_dup_frame_log ("game", usual, (LsTestLogFrame){ 40, 10, 5, 0, 1 });
  g_autofree char *heavy =
      ls_test_dup_frame_log ("game", usual, (LsTestLogFrame){ 4, 46, 45, 0, 1 });
  g_autofree char *idle =
      ls_test_dup_frame_log ("dwm.exe", usual, (LsTestLogFrame){ 40, 10, 5, 0, 1 });
  g_autoptr (LsCapture) late_capture = ls_test_load (late);
  g_autoptr (LsCapture) heavy_capture = ls_test_load (heavy);
  g_autoptr (LsCapture) idle_capture = ls_test_load (idle);

  ls_test_assert_fires (&ls_rule_stutter, late_capture, "“Outside Present” took 40.00 ms");
  ls_test_assert_fires (&ls_rule_stutter, heavy_capture, "more GPU work");
  ls_test_assert_silent (&ls_rule_stutter, idle_capture);
}

/* A frame keeps its number, its verdict and its stutter in a range of its own. */
static void
test_range (void)
{
  g_autoptr (LsCapture) capture = load_frames (VSYNCED, "work:30" PRESENT "3.333 gpu:5", FALSE);
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (capture, NULL, NULL);
  LsScope scope = ls_scope_of_range (
      capture, ls_frame_get_span (ls_frames_get (set->frames, LS_TEST_ODD_FRAME)));
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&scope, NULL, NULL, NULL);
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  g_autoptr (LsFrameExplanation) explanation = ls_frame_explain (set, LS_TEST_ODD_FRAME, NULL);

  g_assert_true (frames->set == set);
  g_assert_cmpuint (frames->first, ==, LS_TEST_ODD_FRAME);
  g_assert_cmpuint (frames->figures.stats.n_stutters, ==, 1);
  g_assert_cmpint (frames->figures.times_ns[LS_BOUND_CPU], ==, 33333000);
  g_assert_cmpint (frames->figures.mean_gpu_ns, ==, 5000000);
  g_assert_cmpfloat_with_epsilon (set->figures.cap_fps, 60, 0.01);
  g_assert_cmpuint (explanation->parts->len, ==, 1);
  g_assert_cmpint (g_array_index (explanation->parts, LsFramePart, 0).usual_ns, ==, 6000000);
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
test_against_plain_loops (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GString) text =
      g_string_new ("Application,ProcessID,SwapChainAddress,MsBetweenPresents\n");
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsFrameSet) set = NULL;

  for (int i = 0; i < 700; i++)
    g_string_append_printf (text, i % 23 == 5 ? "a,1,0x1,NA\n" : "a,1,0x1,%d\n",
                            g_rand_int_range (random, 1, 40));
  capture = ls_test_load (text->str);
  set = ls_frame_set_acquire (capture, NULL, NULL);
  for (guint i = 0; i < set->frames->len; i++)
    {
      const LsFrame *frames = ls_frames_get (set->frames, 0);
      guint end = (guint) g_rand_int_range (random, (int) i + 1, (int) set->frames->len + 1);
      gint64 times_ns[LS_FRAME_WINDOW];
      guint count = 0;
      guint slowest = i;

      for (guint j = 0; j < LS_FRAME_WINDOW; j++)
        {
          times_ns[count] = frames[ls_frames_find_window (i, set->frames->len) + j].frame_ns;
          count += times_ns[count] >= 0;
        }
      qsort (times_ns, count, sizeof *times_ns, compare_times);
      g_assert_cmpint (frames[i].median_ns, ==, times_ns[(count - 1) / 2]);
      for (guint j = i; j < end; j++)
        slowest = frames[j].frame_ns > frames[slowest].frame_ns ? j : slowest;
      g_assert_cmpuint (ls_frame_set_find_slowest (set, i, end), ==, slowest);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (stream_cases, test_streams);
  LS_TEST_ADD_CASES (log_cases, test_log);
  LS_TEST_ADD_CASES (trace_cases, test_trace);
  LS_TEST_ADD_CASES (cause_cases, test_cause);
  g_test_add_func ("/log/gpu-load", test_gpu_load);
  g_test_add_func ("/log/version-1", test_old_log);
  g_test_add_func ("/trace/driver-samples", test_driver_samples);
  g_test_add_func ("/trace/finishing-in-present", test_finishing_in_present);
  g_test_add_func ("/log/stutter", test_log_stutter);
  g_test_add_func ("/frames/range", test_range);
  g_test_add_func ("/frames/plain-loops", test_against_plain_loops);
  return g_test_run ();
}
