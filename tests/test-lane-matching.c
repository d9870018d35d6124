#include <string.h>

#include "model/analysis/compare/lane-matching.h"
#include "tests/support.h"

#define PROCESS(pid, name)                                                                         \
  "{'ph':'M','name':'process_name','pid':" #pid ",'args':{'name':'" name "'}},"
#define SLICE(pid, tid, name, dur)                                                                 \
  "{'ph':'X','ts':0,'pid':" #pid ",'tid':" #tid ",'name':'" name "','dur':" #dur "},"
#define THREAD(pid, tid, title, name, dur)                                                         \
  "{'ph':'M','name':'thread_name','pid':" #pid ",'tid':" #tid ",'args':{'name':'" title            \
  "'}}," SLICE (pid, tid, name, dur)
#define COUNTER(pid, name) "{'ph':'C','ts':0,'pid':" #pid ",'name':'" name "','args':{'value':1}},"
#define JOB(gpu, stream, name, dur, id)                                                            \
  "{'ph':'X','cat':'kernel','ts':5,'pid':" #gpu ",'tid':" #stream ",'name':'" name "','dur':" #dur \
  ",'args':{'device':" #gpu ",'stream':" #stream ",'correlation':" #id "}},"
#define LAUNCH(pid, tid, name, dur, id)                                                            \
  "{'ph':'X','cat':'cuda_runtime','ts':0,'pid':" #pid ",'tid':" #tid ",'name':'" name              \
  "','dur':" #dur ",'args':{'correlation':" #id "}},"
#define TRACE(events) "[" events "{'ph':'M','name':'end'}]"

/* A lane is told by its id, or else by its name. */
static const struct Case
{
  const char *path, *a, *b, *pairs;
} cases[] = {
  { "/lane-matching/swapped-ids",
    TRACE (THREAD (1, 1, "Game", "a", 9) THREAD (1, 2, "Audio", "a", 9)),
    TRACE (THREAD (1, 1, "Audio", "a", 9) THREAD (1, 2, "Game", "a", 9)), "1=2 2=1" },
  { "/lane-matching/renamed-binary",
    TRACE (PROCESS (100, "old") THREAD (100, 100, "old", "a", 9)
               THREAD (100, 101, "Audio", "b", 9)),
    TRACE (PROCESS (200, "new") THREAD (200, 200, "new", "c", 9)
               THREAD (200, 205, "Audio", "d", 9)),
    "100=200 101=205" },
  { "/lane-matching/workers",
    TRACE (THREAD (1, 11, "Worker 9", "a", 9) THREAD (1, 12, "Worker 10", "a", 9)
               THREAD (1, 13, "Worker 2", "a", 9)),
    TRACE (THREAD (1, 21, "Worker 2", "b", 9) THREAD (1, 22, "Worker 31", "b", 9)
               THREAD (1, 23, "Worker 30", "b", 9) THREAD (1, 24, "Worker 32", "b", 9)),
    "11=23 12=22 13=21" },
  { "/lane-matching/named-by-id",
    TRACE (PROCESS (100, "python") THREAD (100, 100, "thread 100 (python)", "a", 5)
               THREAD (100, 101, "thread 101 (python)", "backward", 9)
                   THREAD (100, 102, "thread 102 (python)", "load", 7)),
    TRACE (PROCESS (300, "python") THREAD (300, 300, "thread 300 (python)", "b", 9)
               THREAD (300, 101, "thread 101 (python)", "load", 9)
                   THREAD (300, 102, "thread 102 (python)", "backward", 7)),
    "100=300 101=102 102=101" },
  { "/lane-matching/unrelated",
    TRACE (THREAD (1, 2, "Audio", "mix", 9) THREAD (1, 3, "Game", "a", 9)),
    TRACE (THREAD (1, 2, "Network", "poll", 9) THREAD (1, 4, "Game", "a", 9)), "2=- 3=4" },
  { "/lane-matching/processes",
    TRACE (PROCESS (1, "game") SLICE (1, 11, "a", 9) PROCESS (2, "shell") SLICE (2, 12, "a", 8)
               PROCESS (3, "gone") SLICE (3, 13, "a", 7)),
    TRACE (PROCESS (1, "shell") SLICE (1, 11, "a", 9) PROCESS (2, "game") SLICE (2, 12, "a", 8)
               PROCESS (3, "new") SLICE (3, 13, "a", 7)),
    "11=12 12=11 13=-" },
  { "/lane-matching/other-gpu",
    TRACE (JOB (0, 7, "gemm", 90, 1) JOB (0, 8, "reduce", 2, 2)
               LAUNCH (50, 51, "cudaLaunchKernel", 2, 1) SLICE (50, 52, "a", 90)),
    TRACE (JOB (2, 7, "rccl", 2, 2) JOB (2, 9, "Cijk", 90, 1) SLICE (60, 61, "b", 90)
               LAUNCH (60, 62, "hipLaunchKernel", 2, 1)),
    "7=9 8=7 51=62 51=62 52=61" },
  { "/lane-matching/ranks",
    TRACE (JOB (0, 7, "k", 90, 1) JOB (1, 8, "k", 80, 2) LAUNCH (50, 50, "cudaLaunchKernel", 4, 1)
               LAUNCH (51, 51, "cudaLaunchKernel", 3, 2)),
    TRACE (JOB (2, 7, "k", 80, 1) JOB (3, 8, "k", 90, 2) LAUNCH (60, 60, "cudaLaunchKernel", 4, 2)
               LAUNCH (61, 61, "cudaLaunchKernel", 3, 1)),
    "7=7 8=8 50=61 50=61 51=60 51=60" },
  { "/lane-matching/counters",
    TRACE (SLICE (1, 1, "a", 9) COUNTER (1, "L1 misses") COUNTER (1, "heap")),
    TRACE (SLICE (2, 2, "a", 9) COUNTER (2, "heap") COUNTER (2, "L2 misses")),
    "1=2 L1 misses=- heap=heap" },
  { "/lane-matching/formats",
    TRACE (PROCESS (100, "game") THREAD (100, 100, "game", "a", 9)
               THREAD (100, 101, "Audio", "b", 9)),
    "game2 700/700 1.000: 1 cycles:\n\t1 f (/game)\n\nAudio 700/705 1.001: 1 cycles:\n\t1 f "
    "(/game)\n\n",
    "100=700 101=705" },
};

static const char *
tell (const LsLane *lane)
{
  if (lane == NULL)
    return "-";
  return lane->kind == LS_LANE_COUNTER ? lane->name : lane->id;
}

static void
test_case (gconstpointer data)
{
  const struct Case *expected = data;
  g_autoptr (LsCapture) a = ls_test_load (expected->a);
  g_autoptr (LsCapture) b = ls_test_load (expected->b);
  g_autoptr (LsLaneMatching) matching = ls_lane_matching_new (a, b);
  g_autoptr (LsLaneMatching) swapped = ls_lane_matching_new (b, a);
  g_autoptr (GString) pairs = g_string_new (NULL);

  for (guint i = 0; i < a->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (a, i);
      const LsLane *match = ls_lane_matching_get_lane (matching, LS_SIDE_A, lane);

      g_string_append_printf (pairs, "%s%s=%s", i > 0 ? " " : "", tell (lane), tell (match));
      g_assert_true (match == ls_lane_matching_get_lane (swapped, LS_SIDE_B, lane));
      if (match == NULL)
        continue;
      g_assert_true (ls_lane_matching_get_lane (matching, LS_SIDE_B, match) == lane);
      g_assert_true (ls_lane_matching_get_group (matching, LS_SIDE_A, lane->group) == match->group);
    }
  g_assert_cmpstr (pairs->str, ==, expected->pairs);
}

#define FRAME_LOG                                                                                  \
  "Application,ProcessID,SwapChainAddress,TimeInSeconds,msBetweenPresents,msUntilRenderStart,"     \
  "msUntilRenderComplete,msGPUActive\n"
#define FRAMES(process) process ",0x1,1.01,10,1,5,4\n" process ",0x1,1.02,10,1,5,4\n"

/* Their queues belong to processes, so one is never taken for another by its load. */
static void
test_frame_logs (void)
{
  g_autoptr (LsCapture) a =
      ls_test_load (FRAME_LOG FRAMES ("a.exe,100") FRAMES ("b.exe,200") FRAMES ("c.exe,300"));
  g_autoptr (LsCapture) b =
      ls_test_load (FRAME_LOG FRAMES ("d.exe,100") FRAMES ("e.exe,200") FRAMES ("b.exe,300"));
  g_autoptr (LsLaneMatching) matching = ls_lane_matching_new (a, b);
  g_autoptr (GString) pairs = g_string_new (NULL);

  for (guint i = 0; i < a->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (a, i);
      const LsLane *match = ls_lane_matching_get_lane (matching, LS_SIDE_A, lane);

      if (lane->kind == LS_LANE_GPU && match != NULL)
        g_string_append_printf (pairs, "%s=%s", lane->name, match->name);
    }
  g_assert_cmpstr (pairs->str, ==, "b.exe (200)=b.exe (300)");
}

static LsCapture *
load_crowd (guint first_id, guint count)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "{'ph':'X','ts':0,'pid':%u,'tid':%u,'name':'a','dur':%u},",
                            first_id - 1, first_id + i * 7 % count, count + i);
  text->str[text->len - 1] = ']';
  return ls_test_load (text->str);
}

/* Far more than have their contents read. */
static void
test_crowd (void)
{
  g_autoptr (LsCapture) a = load_crowd (100, 10000);
  g_autoptr (LsCapture) b = load_crowd (5000, 10000);
  g_autoptr (LsLaneMatching) matching = ls_lane_matching_new (a, b);
  g_autoptr (LsLaneMatching) mirror = ls_lane_matching_new (a, a);

  for (guint i = 0; i < a->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (a, i);

      g_assert_cmpint (ls_lane_matching_get_lane (matching, LS_SIDE_A, lane)->busy_ns, ==,
                       lane->busy_ns);
      g_assert_true (ls_lane_matching_get_lane (mirror, LS_SIDE_A, lane) == lane);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/lane-matching/crowd", test_crowd);
  g_test_add_func ("/lane-matching/frame-logs", test_frame_logs);
  return g_test_run ();
}
