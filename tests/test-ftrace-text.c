#include "model/import/importer.h"
#include "tests/support.h"

#include <string.h>

#define SEED 20260118
#define N_MUTATIONS 60

typedef struct
{
  const char *path;
  const char *text;
  const char *lanes;
  const char *problems;
} Case;

#define HEADER "# tracer: nop\n#\n"
#define BEGIN "  app-7 [000] 1.000000000: tracing_mark_write: B|7|draw"
#define END "  app-7 [001] 1.000000009: tracing_mark_write: E"
#define PAIR BEGIN "\n" END "\n"
#define PAIR_LANES "app: draw[0,9)"
#define SWITCH_LANES                                                                               \
  "Core 1: 12 (8)[0,5) a b:1 (7)[5,9); a b:1: blocked[0,2) runnable[2,5) running[5,9) / "          \
  "sys_read@9; 12: running[0,5) runnable[5,9)"
#define PAGE                                                                                       \
  "<!DOCTYPE html>\n<title>Android System Trace</title>\n<script>\nlet a = "                       \
  "'trace-data';\n</script>\n"
#define ELEMENT "  <script class=\"trace-data\" type=\"application/text\">\n"

static const Case cases[] = {
  { "/ftrace-text/no-header", PAIR, PAIR_LANES, "" },
  { "/ftrace-text/atrace-preamble", "capturing trace... done\r\nTRACE:\r\n" HEADER BEGIN "\r\n" END,
    PAIR_LANES, "" },
  { "/ftrace-text/columns",
    HEADER "a-1 [2] (b)-7 (      7) [000] d...2.. 1.000000: 0: B|7|x: y\n<...>-7 (-------) [000] "
           ".N.1 1.000002: 0: E\n"
           "dummy-0000 [000] 0.0: 0: trace_event_clock_sync: parent_ts=0.0\n",
    "a-1 [2] (b): x: y[0,2000)", "" },
  { "/ftrace-text/kernel-switches",
    "a b:1-7 [001] 0.000000000: sched_switch: prev_comm=a b:1 prev_pid=7 prev_prio=1 "
    "prev_state=D|K ==> next_comm=12 next_pid=8 next_prio=1\n"
    "<...>-8 [001] 0.000000002: sched_wakeup: comm=a b:1 pid=7 prio=1 target_cpu=001\n"
    "<...>-8 [001] 0.000000005: sched_switch: prev_comm=12 prev_pid=8 prev_prio=1 prev_state=R+ "
    "==> next_comm=a b:1 next_pid=7 next_prio=1\n"
    "a b:1-7 [001] 0.000000009: sys_read(fd: 3)\n",
    SWITCH_LANES, "" },
  { "/ftrace-text/report-switches",
    "CPU 0 is empty\ncpus=2\n"
    "a b:1-7 [001] 0.000000000: sched_switch:     a b:1:7 [1] D ==> 12:8 [1]\n"
    "<...>-8 [001] 0.000000002: sched_wakeup:     a b:1:7 [1] success=1 CPU:001\n"
    "<...>-8 [001] 0.000000005: sched_switch:     12:8 [1] R ==> a b:1:7 [1]\n"
    "other_buffer:     a b:1-7 [001] 0.000000009: sys_read: fd=3\n",
    SWITCH_LANES, "" },
  { "/ftrace-text/report-markers",
    "cpus=1\napp-7 [000] 1.000000000: print:   tracing_mark_write: B|7|draw\napp-7 [000] "
    "1.000000009: print:   0xffffffff81000000: E\n",
    PAIR_LANES, "" },
  { "/ftrace-text/gpu",
    "app-7 [000] 0.000000000: drm_sched_job: entity=00000000aa, id=1, fence=0000000012ab, ring=a, "
    "job count:0, hw job count:0\n"
    "app-7 [000] 0.000000001: drm_run_job: entity=00000000aa, id=1, fence=0000000012ab, ring=a, "
    "job count:0, hw job count:0\n"
    "app-7 [000] 0.000000002: drm_sched_process_job: fence=0000000012ab signaled\n"
    "app-7 [000] 0.000000003: drm_sched_job_run: dev=0000:03:00.0, fence=5:1, ring=b, job count:0, "
    "hw job count:0, client_id:3\n"
    "app-7 [000] 0.000000004: drm_sched_job_done: fence=5:1 signaled\n"
    "app-7 [000] 0.000000005: i915_request_in: dev=1, engine=0:0, ctx=8, seqno=2, prio=0, port=0\n"
    "app-7 [000] 0.000000006: i915_request_out: dev=1, engine=0:0, ctx=8, seqno=2, completed?=0\n"
    "app-7 [000] 0.000000007: dma_fence_signaled: driver=i915 timeline=app[7] context=8 seqno=2\n",
    "a: app[0,1) / app[1,2); b: GPU job[3,4); rcs0: GPU job[5,7); app: drm_sched_job@0 "
    "drm_run_job@1 drm_sched_job_run@3 i915_request_in@5 i915_request_out@6; Fence signals: "
    "drm_sched_process_job@2 drm_sched_job_done@4 dma_fence_signaled@7",
    "" },
  { "/ftrace-text/lost",
    HEADER "# entries-in-buffer/entries-written: 2/12   #P:2\nCPU:1 [LOST 5 EVENTS]\nCPU:0 [EVENTS "
           "DROPPED]\n" PAIR,
    PAIR_LANES, "lost-events:16" },
  { "/ftrace-text/damage", BEGIN "\nnoise\napp-7 [000] 99999999999999.0: late: x\n" END "\n",
    PAIR_LANES, "damaged-text:2" },
  { "/ftrace-text/cut",
    PAIR "app-7 [000] 1.1: sched_switch: prev_comm=app prev_pid=7 prev_state=S ==> next_pid=1",
    PAIR_LANES, "cut-short:1" },
  { "/ftrace-text/ticks", "app-7 [000] 10: 0: B|7|draw\napp-7 [000] 19: 0: E\n", PAIR_LANES,
    "estimated-times:1" },
  { "/ftrace-text/page",
    PAGE ELEMENT "PROCESS DUMP\nUSER PID PPID VSZ RSS WCHAN PC S NAME COMM\nu 7 1 0 0 0 0 S "
                 "org.app app\nUSER PID TID CMD\nu 7 8 Render 1\n  </script>\n" ELEMENT HEADER PAIR
                 "<...>-8 [000] 1.000000009: other: a=1\n  </script>\n" ELEMENT
                 "{\"traceEvents\": [],\n\"a\": 1}  </script>\n</html>",
    PAIR_LANES "; Render 1: other@9", "unread-part:1" },
  { "/ftrace-text/page-cut", PAGE ELEMENT HEADER PAIR, PAIR_LANES, "cut-short:1" },
  { "/ftrace-text/old-page",
    PAGE "  var linuxPerfData = \"\\\n# tracer: nop\\n\\\n" BEGIN "\\n\\\n" END
         "\\n\";\n</script>\n",
    PAIR_LANES, "" },
};

static GBytes *
wrap (const char *text)
{
  return g_bytes_new (text, strlen (text));
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GBytes) bytes = wrap (c->text);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *reopened_lanes = ls_test_dump_lanes (reopened);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (capture->format, ==, "ftrace-text");
  g_assert_cmpstr (lanes, ==, c->lanes);
  g_assert_cmpstr (reopened_lanes, ==, lanes);
  g_assert_cmpstr (problems, ==, c->problems);
}

static void
test_probe (void)
{
  static const char *const others[] = {
    "app-1  7 [000] 1.000000: sched:sched_switch: prev_comm=app\n",
    ":-1    -1 [000] 1.000000: 1 cycles:\n",
    ":-1    -1/-1 [000] 1.000000: 1 cycles:\n",
    "{\"systemTraceEvents\":\n\"" PAIR,
    "<html>\n<title>Notes</title>\n",
    "main;draw 12\n",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_cmpint (ls_importer_ftrace_text.probe (others[i], strlen (others[i])), ==,
                     LS_PROBE_NO);
}

static void
test_no_events (void)
{
  g_autoptr (GBytes) bytes = wrap ("# tracer: function_graph\n 0)   1.2 us | schedule();\n");
  g_autoptr (GError) error = NULL;

  g_assert_null (ls_load_bytes (bytes, NULL, &error));
  g_assert_nonnull (strstr (error->message, "“nop” tracer"));
}

static void
test_mutations (void)
{
  static const char alphabet[] = " \n\0\xff-:=|[]().,9\\\"";
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);

  for (gsize i = 0; i < G_N_ELEMENTS (cases) * N_MUTATIONS; i++)
    {
      char *text = g_strdup (cases[i / N_MUTATIONS].text);
      int length = (int) strlen (text);
      g_autoptr (GBytes) bytes = NULL;
      g_autoptr (LsCapture) capture = NULL;
      g_autoptr (GError) error = NULL;

      for (int n = g_rand_int_range (random, 1, 6); n > 0; n--)
        text[g_rand_int_range (random, 0, length)] =
            alphabet[g_rand_int_range (random, 0, sizeof alphabet)];
      bytes =
          g_bytes_new_take (text, (gsize) (i % 4 ? length : g_rand_int_range (random, 0, length)));
      capture = ls_load_bytes (bytes, NULL, &error);
      g_assert_true ((capture == NULL) == (error != NULL));
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/ftrace-text/probe", test_probe);
  g_test_add_func ("/ftrace-text/no-events", test_no_events);
  g_test_add_func ("/ftrace-text/mutations", test_mutations);
  return g_test_run ();
}
