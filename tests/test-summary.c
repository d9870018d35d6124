/* The verdict, the times, the system and the questions, and that they say "unknown" when they must.
 */
#include "model/analysis/frames/streams.h"
#include "model/analysis/summary/summary.h"
#include "tests/rule-checks.h"
#include "tests/support.h"

#define SWITCH_OUT                                                                                 \
  " game-200 [001] d..2 %d.000000: sched_switch: prev_comm=game prev_pid=200 prev_prio=120 "       \
  "prev_state=S ==> next_comm=swapper/1 next_pid=0 next_prio=120\n"
#define SWITCH_IN                                                                                  \
  " <idle>-0 [001] d..2 %d.000000: sched_switch: prev_comm=swapper/1 prev_pid=0 prev_prio=120 "    \
  "prev_state=R ==> next_comm=game next_pid=200 next_prio=120\n"

/* Every 100 µs, a call launches a kernel of @kernel_us, after @prepare_us of other work. */
static void
write_kernels (GString *text, int kernel_us, int prepare_us)
{
  g_string_append (text, "{'deviceProperties':[{'id':0,'name':'Big'},{'id':1,'name':'Small'},{'id':"
                         "2,'name':'Small'}],'cuda_driver_version':12040,'traceEvents':[");
  for (int i = 0; i < 200; i++)
    g_string_append_printf (text,
                            "%s{'ph':'X','name':'prepare','pid':9,'tid':9,'ts':%d,'dur':%d},"
                            "{'ph':'X','name':'cudaLaunchKernel','cat':'cuda_runtime','pid':9,'tid'"
                            ":9,'ts':%d,'dur':2,'args':{'correlation':%d}},"
                            "{'ph':'X','name':'blur','cat':'kernel','pid':0,'tid':7,'ts':%d,'dur':%"
                            "d,'args':{'correlation':%d,'device':0}}",
                            i > 0 ? "," : "", 100 * i, prepare_us, 100 * i + prepare_us, i + 1,
                            100 * i + prepare_us + 3, kernel_us, i + 1);
  g_string_append (text, "]}");
}

static void
write_busy_gpu (GString *text)
{
  write_kernels (text, 99, 5);
}

static void
write_starved_gpu (GString *text)
{
  write_kernels (text, 20, 95);
}

static void
write_mixed_gpu (GString *text)
{
  write_kernels (text, 80, 95);
}

static void
write_sleep (GString *text)
{
  g_string_append_printf (text, "# tracer: nop\n" SWITCH_OUT SWITCH_IN, 10, 25);
}

static void
write_run (GString *text)
{
  g_string_append_printf (text, "# tracer: nop\n" SWITCH_IN SWITCH_OUT, 10, 25);
}

/* Bursts of 10 samples 1 ms apart, at 3 GHz, with @pause_ms between them. */
static void
write_cycles (GString *text, int pause_ms, int cycles)
{
  for (int i = 0; i < 300; i++)
    {
      int time_ms = i + i / 10 * pause_ms;

      g_string_append_printf (
          text, "game 7 %d.%03d000: %d cycles:\n\t1 work%d (/bin/game)\n\t2 main (/bin/game)\n\n",
          1 + time_ms / 1000, time_ms % 1000, cycles, i % 9);
    }
}

static void
write_steady_cycles (GString *text)
{
  write_cycles (text, 0, 3000000);
}

static void
write_bursts (GString *text)
{
  write_cycles (text, 10, 3000000);
}

/* As steady as a busy thread's samples, but far too few cycles. */
static void
write_heartbeat (GString *text)
{
  write_cycles (text, 0, 90000);
}

static void
write_log (GString *text)
{
  g_string_append (text, "Application,ProcessID,SwapChainAddress,SyncInterval,CPUStartTime,"
                         "FrameTime,CPUBusy,CPUWait,GPULatency,GPUTime,GPUBusy,GPUWait\n");
  for (int i = 0, start_ms = 0; i < 40; start_ms += 18 + i++ % 5)
    g_string_append_printf (text, "game.exe,1,0x1,0,%d,%d,%d,0,0,%d,%d,0\n", start_ms, 18 + i % 5,
                            18 + i % 5, 18 + i % 5, 18 + i % 5);
}

/* The GPU idles for most of each frame, because the thread waits for the display. */
static void
write_capped (GString *text)
{
  g_string_append (text, "[{'ph':'X','name':'once','pid':9,'tid':9,'ts':10,'dur':900}");
  for (int i = 0; i < 30; i++)
    g_string_append_printf (
        text,
        ",{'ph':'X','name':'vkQueueSubmit','pid':9,'tid':9,'ts':%d,'dur':50,'args':{'correlation':%"
        "d}},"
        "{'ph':'X','name':'scene','cat':'kernel','pid':0,'tid':7,'ts':%d,'dur':5000,'args':{'"
        "correlation':%d}},"
        "{'ph':'X','name':'vkQueuePresentKHR','pid':9,'tid':9,'ts':%d,'dur':12000}",
        16667 * i + 4000, i + 1, 16667 * i + 4100, i + 1, 16667 * i + 4600);
  g_string_append (text, "]");
}

static void
write_slices (GString *text)
{
  g_string_append (text, "[{'ph':'X','name':'work','ts':0,'dur':1000}]");
}

static const struct VerdictCase
{
  const char *path;
  void (*write) (GString *text);
  const char *verdict;
  const char *words;
  const char *answered; /* "~" marks an answer in part */
  int cpu_ms;           /* -1 for not measured */
} cases[] = {
  { "/summary/busy-gpu", write_busy_gpu, "gpu-bound", "99 %", "bound submitter cpu~ driver~", -1 },
  { "/summary/starved-gpu", write_starved_gpu, "cpu-bound", "20 %", "bound submitter cpu~ driver~",
    -1 },
  { "/summary/mixed-gpu", write_mixed_gpu, "mixed", "80 %", "bound submitter cpu~ driver~", -1 },
  { "/summary/sleep", write_sleep, "waiting", "100 %", "waits", 0 },
  { "/summary/run", write_run, "cpu-bound", "100 %", "waits", 15000 },
  { "/summary/steady-cycles", write_steady_cycles, "cpu-bound", "“game”", "cpu driver", 300 },
  { "/summary/bursts", write_bursts, "unknown", "51 %", "cpu driver", 300 },
  { "/summary/heartbeat", write_heartbeat, "unknown", "the samples", "cpu driver", -1 },
  { "/summary/log", write_log, "gpu-bound", "40 of 40 frames", "bound slow-frame~", -1 },
  { "/summary/slices", write_slices, "unknown", "the slices", "cpu~", -1 },
};

static LsCapture *
load (void (*write) (GString *text))
{
  g_autoptr (GString) text = g_string_new (NULL);

  write (text);
  return ls_test_load (text->str);
}

static LsSummary *
summarize (LsCapture *capture, const char *expression, LsRange range, GCancellable *cancellable)
{
  g_autoptr (LsFilter) filter = ls_filter_parse (expression, NULL, NULL);
  g_autoptr (LsMatcher) matcher = filter ? ls_matcher_new (capture, filter) : NULL;
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (&(LsScope){ capture, range, NULL, matcher }, NULL, NULL, cancellable);

  return ls_summary_new (inquiry);
}

static void
test_verdict (gconstpointer data)
{
  const struct VerdictCase *expected = data;
  g_autoptr (LsCapture) capture = load (expected->write);
  g_autoptr (LsSummary) summary = summarize (capture, "", LS_RANGE_ALL, NULL);
  g_autoptr (GString) answered = g_string_new (NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  gint64 cpu_ns = summary->times[LS_SPENT_ON_CPU].time_ns;

  g_test_message ("%s", summary->verdict.sentence);
  g_assert_cmpstr (summary->verdict.id, ==, expected->verdict);
  g_assert_nonnull (strstr (summary->verdict.sentence, expected->words));
  g_assert_cmpint (cpu_ns == LS_NO_TIME ? -1 : cpu_ns / 1000000, ==, expected->cpu_ms);
  for (guint i = 0; i < summary->questions->len; i++)
    {
      const LsQuestion *question = &g_array_index (summary->questions, LsQuestion, i);

      g_assert_cmpint (question->advice == NULL, ==, question->ability == LS_ANSWERS);
      if (question->ability != LS_CANNOT_ANSWER)
        g_string_append_printf (answered, "%s%s%s", answered->len ? " " : "", question->id,
                                question->ability == LS_ANSWERS ? "" : "~");
    }
  g_assert_cmpstr (answered->str, ==, expected->answered);
  g_cancellable_cancel (cancellable);
  g_assert_null (summarize (capture, "", LS_RANGE_ALL, cancellable));
}

static void
test_filter_keeps_evidence (void)
{
  g_autoptr (LsCapture) capture = load (write_busy_gpu);
  g_autoptr (LsSummary) summary = summarize (capture, "-blur", LS_RANGE_ALL, NULL);

  g_assert_cmpstr (summary->verdict.id, ==, "gpu-bound");
  g_assert_cmpint (summary->times[LS_SPENT_ON_GPU].time_ns, ==, 19800000);
}

static void
test_cap_survives_choices (void)
{
  static const char *const filters[] = { "", "lane:gpu", "once", "lane:api" };
  g_autoptr (LsCapture) capture = load (write_capped);
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  g_autofree char *choice = ls_frame_choice_dup_for_slices (NULL, "once");
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&scope, choice, NULL, NULL);
  g_autoptr (GArray) starved = ls_rule_list_findings (&ls_rule_gpu_starved, inquiry);
  g_autoptr (LsSummary) nothing = summarize (capture, "absent", LS_RANGE_ALL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (filters); i++)
    {
      g_autoptr (LsSummary) summary = summarize (capture, filters[i], LS_RANGE_ALL, NULL);

      g_assert_cmpstr (summary->verdict.id, ==, "capped");
      g_assert_cmpuint (summary->findings->len, ==, 0);
    }
  g_assert_cmpuint (starved->len, ==, 0);
  g_assert_nonnull (strstr (nothing->verdict.sentence, "nothing matches"));
}

/* Its slices and jobs only draw its columns, so rules on those must not repeat or contradict it. */
static void
test_log_has_one_finding (void)
{
  g_autoptr (LsCapture) capture = load (write_log);
  g_autoptr (LsSummary) summary = summarize (capture, "", LS_RANGE_ALL, NULL);

  g_assert_cmpuint (summary->findings->len, ==, 1);
  g_assert_cmpstr (g_array_index (summary->findings, LsFinding, 0).id, ==, "frames-gpu-bound");
}

static void
test_follows_range (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsSummary) running = NULL;
  g_autoptr (LsSummary) waiting = NULL;

  g_string_printf (text, "# tracer: nop\n" SWITCH_IN SWITCH_OUT SWITCH_IN, 10, 12, 14);
  capture = ls_test_load (text->str);
  running = summarize (capture, "", (LsRange){ 0, 2000000000 }, NULL);
  waiting = summarize (capture, "", (LsRange){ 2000000000, 4000000000 }, NULL);
  g_assert_cmpstr (running->verdict.id, ==, "cpu-bound");
  g_assert_cmpstr (waiting->verdict.id, ==, "waiting");
}

static void
test_filter_chooses_program (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (
      "# tracer: nop\n"
      " <idle>-0 (-----) [000] d..2 1.0: sched_switch: prev_comm=swapper/0 prev_pid=0 "
      "prev_prio=120 prev_state=R ==> next_comm=game next_pid=20 next_prio=120\n"
      " tool-30 (30) [001] d..2 1.0: sched_switch: prev_comm=tool prev_pid=30 prev_prio=120 "
      "prev_state=S ==> next_comm=swapper/1 next_pid=0 next_prio=120\n"
      " game-20 (20) [000] d..2 3.0: sched_switch: prev_comm=game prev_pid=20 prev_prio=120 "
      "prev_state=S ==> next_comm=swapper/0 next_pid=0 next_prio=120\n");
  g_autoptr (LsSummary) all = summarize (capture, "", LS_RANGE_ALL, NULL);
  g_autoptr (LsSummary) game = summarize (capture, "process:20", LS_RANGE_ALL, NULL);

  g_assert_cmpstr (all->verdict.id, ==, "unknown");
  g_assert_cmpstr (game->verdict.id, ==, "cpu-bound");
}

static void
test_system (void)
{
  g_autoptr (LsCapture) capture = load (write_busy_gpu);
  g_autoptr (LsSummary) summary = summarize (capture, "", LS_RANGE_ALL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < summary->system->len; i++)
    g_string_append_printf (text, "%s: %s; ", g_array_index (summary->system, LsProperty, i).key,
                            g_array_index (summary->system, LsProperty, i).value);
  g_assert_cmpstr (
      text->str, ==,
      "CPU: not recorded; GPU at work: Big; Other GPUs: 2 × Small; GPU driver: CUDA 12.4; ");
}

static void
test_events_lost (void)
{
  g_autoptr (LsCapture) cut = ls_test_load ("[{'ph':'X','name':'a','ts':0,'dur':5},{'ph':");
  g_autoptr (LsCapture) odd =
      ls_test_load ("[{'ph':'X','name':'a','ts':0,'dur':5},{'ph':'E','ts':9}]");
  g_autofree char *text =
      g_strdup_printf ("# tracer: nop\n" SWITCH_IN "CPU:1 [LOST 40 EVENTS]\n" SWITCH_OUT, 10, 12);
  g_autoptr (LsCapture) lossy = ls_test_load (text);

  g_assert_cmpint (ls_test_assert_fires (&ls_rule_events_lost, cut, "cut short"), ==, LS_NO_STAKE);
  ls_test_assert_fires (&ls_rule_events_lost, lossy, "40 events");
  ls_test_assert_silent (&ls_rule_events_lost, odd);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_verdict);
  g_test_add_func ("/summary/filter-keeps-evidence", test_filter_keeps_evidence);
  g_test_add_func ("/summary/cap-survives-choices", test_cap_survives_choices);
  g_test_add_func ("/summary/log-has-one-finding", test_log_has_one_finding);
  g_test_add_func ("/summary/follows-range", test_follows_range);
  g_test_add_func ("/summary/filter-chooses-program", test_filter_chooses_program);
  g_test_add_func ("/summary/system", test_system);
  g_test_add_func ("/summary/events-lost", test_events_lost);
  return g_test_run ();
}
