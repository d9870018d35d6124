#include "model/analysis/hotspots.h"
#include "model/builder/merge.h"
#include "tests/support.h"

#define CALL                                                                                       \
  "{'ph':'X','name':'vkQueueSubmit','pid':1,'tid':2,'ts':0.104,'dur':0.001,'args':{'correlation':" \
  "9}}"
#define JOB                                                                                        \
  "{'ph':'X','name':'job','cat':'kernel','pid':0,'tid':0,'ts':0.106,'dur':0.008,'args':{'"         \
  "correlation':9,'mine':'added'}}"
#define BASE(time)                                                                                 \
  "[{'ph':'X','name':'a','pid':1,'tid':1,'ts':" #time ",'dur':0.01,'args':{'mine':'base'}}]"

static const struct Case
{
  const char *path;
  const char *base;
  gint64 start_ns;
  const char *lanes;
  const char *problems;
} cases[] = {
  { "/merge/shared-clock", BASE (0.1), LS_NO_TIME,
    "Stream 0: job[6,14); Thread 1: a[0,10); Thread 2:; Vulkan calls: vkQueueSubmit[4,5)", "" },
  { "/merge/other-clock", BASE (9000), LS_NO_TIME,
    "Stream 0: job[2,10); Thread 1: a[0,10); Thread 2:; Vulkan calls: vkQueueSubmit[0,1)",
    "no-common-clock:1" },
  { "/merge/base-time", "{'baseTimeNanoseconds':101,'traceEvents':" BASE (0) "}", LS_NO_TIME,
    "Stream 0: job[5,13); Thread 1: a[0,10); Thread 2:; Vulkan calls: vkQueueSubmit[3,4)", "" },
  { "/merge/offset", BASE (0.1), -3,
    "Stream 0: job[2,10); Thread 1: a[3,13); Thread 2:; Vulkan calls: vkQueueSubmit[0,1)", "" },
};

static void
assert_last_argument (const LsCapture *capture, const char *event, const char *expected)
{
  LsLocatedEvent located = ls_test_find_event (capture, event);
  g_autoptr (LsDetails) details = ls_details_new (capture, &located);

  g_assert_cmpstr (
      g_array_index (details->arguments, LsProperty, details->arguments->len - 1).value, ==,
      expected);
}

static void
test_case (gconstpointer data)
{
  const struct Case *expected = data;
  g_autoptr (LsCapture) base = ls_test_load (expected->base);
  g_autoptr (LsCapture) added = ls_test_load ("[" CALL "," JOB "]");
  g_autoptr (LsCapture) merged = ls_captures_merge (base, added, expected->start_ns, NULL, NULL);
  g_autoptr (LsCapture) capture = ls_test_reopen (merged);
  g_autoptr (GArray) hotspots = ls_hotspots_compute (capture, LS_SOURCE_CPU, LS_RANGE_ALL, NULL);
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *links = ls_test_dump_links (capture);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (lanes, ==, expected->lanes);
  g_assert_cmpstr (links, ==, "vkQueueSubmit=>job");
  g_assert_cmpstr (problems, ==, expected->problems);
  g_assert_cmpuint (hotspots->len, ==, 2);
  g_assert_true (ls_capture_get_lane (capture, 1)->group
                 == ls_capture_get_lane (capture, 2)->group);
  assert_last_argument (capture, "a", "base");
  assert_last_argument (capture, "job", "added");
}

/* The kernel's clock is 500 s ahead of the monotonic one, as after a suspend. */
static void
test_clock_snapshot (void)
{
  g_autoptr (LsCapture) kernel =
      ls_test_load (" game-1 [000] 600.000000: tracing_mark_write: B|1|tick\n game-1 [000] "
                    "600.500000: tracing_mark_write: trace_event_clock_sync: parent_ts=100.5\n "
                    "game-1 [000] 601.000000: tracing_mark_write: E\n");
  g_autoptr (LsCapture) saved = ls_test_reopen (kernel);
  g_autoptr (LsCapture) added = ls_test_load (BASE (100250000));
  g_autoptr (LsCapture) merged = ls_captures_merge (saved, added, LS_NO_TIME, NULL, NULL);

  g_assert_cmpint (ls_test_find_event (merged, "a").event.start_ns, ==, 250000000);
}

static void
test_cancel (void)
{
  g_autoptr (LsCapture) base = ls_test_load (BASE (0));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (ls_captures_merge (base, base, 0, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/merge/clock-snapshot", test_clock_snapshot);
  g_test_add_func ("/merge/cancel", test_cancel);
  return g_test_run ();
}
