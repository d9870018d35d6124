/* What the events of a Chrome trace become. Every case must also survive a .lanes file. */
#include <string.h>

#include "model/analysis/counts.h"
#include "model/analysis/hotspots.h"
#include "tests/support.h"

/* Times are given in nanoseconds. */
#define EVENT(phase, name, tid, time, rest)                                                        \
  "{'ph':'" phase "','name':'" name "','pid':1,'tid':" #tid ",'ts':" #time "e-3" rest "},"
#define X_ON(tid, name, time, duration, rest)                                                      \
  EVENT ("X", name, tid, time, ",'dur':" #duration "e-3" rest)
#define X(name, time, duration) X_ON (1, name, time, duration, "")
#define B(name, time) EVENT ("B", name, 1, time, "")
#define E(time) "{'ph':'E','pid':1,'tid':1,'ts':" #time "e-3},"
#define ID(id) ",'cat':'c','id':" #id
#define CALL(name, time, duration, id)                                                             \
  X_ON (1, name, time, duration, ",'cat':'cuda_runtime','args':{'correlation':" #id "}")
#define JOB(name, time, duration, id)                                                              \
  X_ON (7, name, time, duration, ",'cat':'kernel','args':{'correlation':" #id "}")
#define META(name, pid, tid, args)                                                                 \
  "{'ph':'M','name':'" name "','pid':" #pid ",'tid':" #tid ",'args':{" args "}},"

static const struct Case
{
  const char *path;
  const char *events;
  const char *lanes;
  const char *links;
  const char *problems;
} cases[] = {
  { "/chrome/child-first", X ("b", 2, 2) X ("a", 0, 9) "{},", "Thread 1: a[0,9) / b[2,4)" },
  { "/chrome/touching", X ("a", 0, 5) X ("b", 5, 4), "Thread 1: a[0,5) b[5,9)" },
  { "/chrome/same-times", X ("a", 0, 5) X ("b", 0, 5), "Thread 1: a[0,5) / b[0,5)" },
  { "/chrome/no-length", X ("a", 0, 5) X ("b", 0, 0) X ("c", 2, 0),
    "Thread 1: b[0,0) a[0,5) / c[2,2)" },
  { "/chrome/overlap", X ("a", 0, 10) X ("b", 6, 10) X ("c", 7, 1) X ("d", 12, 2),
    "Thread 1: a[0,10) / c[7,8) / b[6,16) / d[12,14)", "", "overlap:1" },
  { "/chrome/negative", X ("a", 0, 5) X ("b", 7, -3), "Thread 1: a[0,5) b[7,7)", "",
    "negative-duration:1" },
  { "/chrome/rounding", X ("a", 0.4, 2.4) X ("b", 1.6, 1.2), "Thread 1: a[0,3) / b[2,3)" },
  { "/chrome/pairs", B ("a", 0) B ("b", 0) E (5) E (5) X ("c", 1, 1),
    "Thread 1: a[0,5) / b[0,5) / c[1,2)" },
  { "/chrome/pairs-out-of-order", E (9) E (4) B ("b", 2) B ("a", 0), "Thread 1: a[0,9) / b[2,4)" },
  { "/chrome/unclosed", E (0) B ("a", 0) X ("b", 1, 4) EVENT ("X", "c", 1, 2, "") X ("d", 7, 2),
    "Thread 1: a[0,9? / b[1,5) d[7,9) / c[2,5?", "", "unclosed-slice:2 stray-end:1" },
  { "/chrome/instants",
    X ("a", 0, 9) EVENT ("i", "t", 1, 1, "") EVENT ("I", "p", 1, 2, ",'s':'p'")
        EVENT ("i", "g", 1, 3, ",'s':'g'") EVENT ("O", "o", 1, 4, ""),
    "Thread 1: a[0,9) / t@1 o@4; Marks: p@2; Marks: g@3" },
  { "/chrome/counters",
    EVENT ("C", "n", 1, 5, ",'args':{'value':'3','x':nan}")
        EVENT ("C", "n", 1, 0, ",'args':{'value':1.5,'x':-2}"),
    "n: 0=1.5 5=3; n x: 0=-2 5=gap", "", "invalid-value:1" },
  { "/chrome/async",
    EVENT ("b", "a", 1, 0, ID (1)) EVENT ("b", "b", 1, 1, ID (1)) EVENT ("n", "n", 1, 2, ID (1))
        EVENT ("e", "a", 2, 3, ID (1)) EVENT ("e", "b", 2, 5, ID (1))
            EVENT ("b", "c", 1, 4, ID (2)),
    "c: a[0,3) c[4,5? / b[1,5) / n@2", "", "unclosed-slice:1" },
  { "/chrome/legacy-async",
    EVENT ("S", "a", 1, 0, ID (1)) EVENT ("S", "a", 1, 1, ID (2)) EVENT ("T", "a", 1, 2, ID (1))
        EVENT ("F", "a", 1, 3, ID (1)) EVENT ("F", "a", 1, 6, ID (2)),
    "c: a[0,3) / a[1,6) / a@2" },
  { "/chrome/global-async",
    EVENT ("b", "a", 1, 0,
           ",'id2':{'global':1}") "{'ph':'e','name':'a','pid':2,'ts':0.004,'id2':{'global':1}},",
    "Async: a[0,4)" },
  { "/chrome/flow",
    X ("a", 0, 9) X ("b", 1, 2) X_ON (2, "c", 4, 2, "") X_ON (2, "d", 8, 1, "") EVENT (
        "s", "f", 1, 2, ID (1)) EVENT ("t", "f", 2, 5, ID (1)) EVENT ("f", "f", 2, 5, ID (1)),
    NULL, "b->c c->d" },
  { "/chrome/flow-id-reused",
    X ("a", 0, 1) X ("b", 2, 1) X ("c", 4, 1) X ("d", 6, 1) EVENT ("s", "f", 1, 4, ID (1)) EVENT (
        "f", "f", 1, 6, ID (1)) EVENT ("s", "f", 1, 0, ID (1)) EVENT ("f", "f", 1, 2, ID (1)),
    NULL, "a->b c->d" },
  { "/chrome/flow-loose",
    X ("a", 0, 1) EVENT ("s", "f", 1, 0, ID (1)) EVENT ("s", "f", 1, 5, ID (2)), NULL, "",
    "loose-flow:2" },
  { "/chrome/flow-bound",
    X_ON (1, "a", 0, 4, ",'bind_id':'0x1','flow_out':true") X ("child", 0, 1)
        X_ON (2, "b", 5, 1, ",'bind_id':'0x1','flow_in':true"),
    NULL, "a->b" },
  { "/chrome/api-calls",
    X ("a", 0, 9) X ("vkQueueSubmit", 1, 5) X ("b", 2, 1) X ("vkCmdDraw", 7, 1),
    "Thread 1: a[0,9) / b[2,3); Vulkan calls: vkQueueSubmit[1,6) vkCmdDraw[7,8)" },
  { "/chrome/gpu-category-is-cpu",
    X_ON (1, "a", 0, 1, ",'cat':'gpu'") X_ON (1, "b", 1, 1, ",'cat':'Runtime'"),
    "Thread 1: a[0,1) b[1,2)" },
  { "/chrome/kineto/jobs-never-nest",
    JOB ("k", 0, 9, 1) JOB ("l", 2, 2, 2) X_ON (7, "s", 1, 2, ",'cat':'cuda_sync'"),
    "Stream 7: k[0,9) / l[2,4) / s[1,3)" },
  { "/chrome/kineto/graph-launch",
    CALL ("go", 0, 1, 5) JOB ("k", 2, 1, 5) JOB ("l", 3, 1, 5) JOB ("m", 4, 1, 6),
    "Stream 7: k[2,3) l[3,4) m[4,5); Thread 1:; CUDA calls: go[0,1)", "go=>k go=>l" },
  { "/chrome/kineto/id-reused",
    CALL ("a", 1, 1, 5) JOB ("k", 0, 1, 5) CALL ("b", 4, 1, 5) JOB ("l", 6, 1, 5), NULL,
    "a=>k b=>l" },
  { "/chrome/kineto/flow-and-id",
    CALL ("go", 0, 3, 5) X ("cuInner", 0, 1) JOB ("k", 4, 1, 5) EVENT ("s", "f", 1, 0, ID (5))
        EVENT ("f", "f", 7, 4, ID (5) ",'bp':'e'") EVENT ("f", "f", 1, 0, ID (6) ",'bp':'e'"),
    NULL, "go=>k" },
  { "/chrome/kineto/flow-alone",
    EVENT ("f", "f", 7, 0, ID (5) ",'bp':'e'") X ("go", 1, 3) X_ON (7, "k", 0, 9, ",'cat':'kernel'")
        EVENT ("s", "f", 1, 2, ID (5)),
    NULL, "go=>k" },
  { "/chrome/kineto/shared-ids", X ("a", 0, 9) EVENT ("B", "k", 1, 1, ",'cat':'kernel'") E (3),
    "Stream 1: k[1,3); Thread 1: a[0,9)" },
  { "/chrome/kineto/2021",
    X_ON ('1', "go", 0, 1, ",'cat':'Runtime','args':{'correlation':3}") X_ON (1, "a", 0, 2, "")
        X_ON ('stream 7', "k", 2, 1, ",'cat':'Kernel','args':{'correlation':3}"),
    "stream 7: k[2,3); Thread 1: a[0,2); API calls: go[0,1)", "go=>k" },
  { "/chrome/sort-order",
    X_ON (1, "a", 0, 1, "") X_ON (10, "b", 0, 1, "") X_ON (9, "c", 0, 1, "") X_ON (3, "d", 0, 1, "")
        META ("thread_sort_index", 1, 3, "'sort_index':-1")
            META ("thread_name", 1, 3,
                  "'name':'First '") "{'ph':'X','name':'e','pid':2,'tid':2,'ts':0,'dur':0.001}"
                                     "," META ("process_sort_index", 2, 0, "'sort_index':-5"),
    "Thread 2: e[0,1); First: d[0,1); Thread 1: a[0,1); Thread 9: c[0,1); Thread 10: b[0,1)" },
  { "/chrome/escapes", X ("a\\u00e9\\ud83d\\ude00\\\\\\ud800\\q\xff\x01", 0, 1),
    "Thread 1: aé😀\\\xef\xbf\xbd\\q\xef\xbf\xbd\x01[0,1)" },
  { "/chrome/unusable",
    X ("a", 0, 1) "{'ph':'X','dur':1},{'ph':'X','ts':1e30,'dur':1},{'ph':'X','ts':0,'dur':'x'},{'"
                  "ts':1},{'ph':'?','ts':1},",
    "Thread 1: a[0,1)", "", "invalid-event:4 unknown-event:1" },
};

static void
check_case (const LsCapture *capture, const struct Case *expected)
{
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *links = ls_test_dump_links (capture);
  g_autofree char *problems = ls_test_dump_problems (capture);

  if (expected->lanes != NULL)
    g_assert_cmpstr (lanes, ==, expected->lanes);
  g_assert_cmpstr (links, ==, expected->links ? expected->links : "");
  g_assert_cmpstr (problems, ==, expected->problems ? expected->problems : "");
}

static void
test_case (gconstpointer data)
{
  const struct Case *expected = data;
  g_autofree char *text = g_strconcat ("[", expected->events, NULL);
  g_autoptr (LsCapture) capture = ls_test_load (text);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  check_case (capture, expected);
  check_case (reopened, expected);
}

static void
test_epoch_times (void)
{
  g_autoptr (LsCapture) capture =
      ls_test_load ("[{'ph':'X','name':'a','ts':1712195495519689.047,'dur':0.002},{'ph':'X','name':"
                    "'b','ts':'1712195495519689.051','dur':1}]");
  g_autofree char *lanes = ls_test_dump_lanes (capture);

  g_assert_cmpint (capture->origin_ns, ==, 1712195495519689047);
  g_assert_cmpstr (lanes, ==, "Thread: a[0,2) b[4,1004)");
}

static void
test_arguments (void)
{
  static const char *const expected[][2] = {
    { "text", "a\"b" }, { "data.list", "[1,2]" }, { "data.none", "{}" }, { "result", "nan" }
  };
  g_autoptr (LsCapture) imported = ls_test_load (
      "[" X_ON (1, "z", 0, 1, ",'args':{'other':1}")
          EVENT ("B", "a", 1, 1, ",'args':{'text':'a\\'b','data':{'list':[1,\n  2],'none':{}}}")
              EVENT ("E", "a", 1, 2, ",'args':{'result':nan}"));
  g_autoptr (LsCapture) capture = ls_test_reopen (imported);
  LsLocatedEvent event = ls_test_find_event (capture, "a");
  g_autoptr (LsDetails) details = ls_details_new (capture, &event);

  g_assert_cmpuint (details->arguments->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < details->arguments->len; i++)
    {
      g_assert_cmpstr (g_array_index (details->arguments, LsProperty, i).key, ==, expected[i][0]);
      g_assert_cmpstr (g_array_index (details->arguments, LsProperty, i).value, ==, expected[i][1]);
    }
}

static void
test_bookkeeping (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (
      "[" X ("Total work", 0, 5) X_ON (2, "Total Frontend", 0, 90, ",'args':{'count':1,'avg ms':1}")
          X_ON (3, "PyTorch Profiler (0)", 0, 99, ",'cat':'Trace'"));
  g_autoptr (GArray) hotspots = ls_hotspots_compute (capture, LS_SOURCE_CPU, LS_RANGE_ALL, NULL);

  g_assert_cmpuint (ls_counts_compute (capture, LS_RANGE_ALL).slices, ==, 3);
  g_assert_cmpuint (hotspots->len, ==, 1);
  g_assert_cmpstr (g_array_index (hotspots, LsHotspot, 0).name, ==, "Total work");
}

static void
test_call_inside_its_namesake (void)
{
  g_autoptr (LsCapture) capture =
      ls_test_load ("[" X ("go", 0, 9) CALL ("go", 1, 5, 1) CALL ("go", 2, 1, 2));
  g_autoptr (GArray) cpu = ls_hotspots_compute (capture, LS_SOURCE_CPU, LS_RANGE_ALL, NULL);
  g_autoptr (GArray) api = ls_hotspots_compute (capture, LS_SOURCE_API, LS_RANGE_ALL, NULL);

  g_assert_cmpint (g_array_index (cpu, LsHotspot, 0).total_ns, ==, 9);
  g_assert_cmpint (g_array_index (api, LsHotspot, 0).total_ns, ==, 5);
}

static void
test_unclosed_counts (void)
{
  g_autoptr (LsCapture) capture = ls_test_load ("[" CALL ("go", 0, 9, 1) EVENT (
      "X", "k", 7, 1, ",'cat':'kernel','args':{'correlation':1}") EVENT ("b", "a", 1, 0, ID (1)));
  LsCounts counts = ls_counts_compute (capture, LS_RANGE_ALL);

  g_assert_cmpuint (counts.unclosed_slices, ==, 1);
  g_assert_cmpuint (counts.unclosed_async_slices, ==, 1);
  g_assert_cmpuint (counts.gpu_slices + counts.gpu_linked + counts.async_slices, ==, 0);
  g_assert_cmpint (counts.gpu_time_ns, ==, 0);
}

static void
test_devices (void)
{
  g_autoptr (LsCapture) imported = ls_test_load (
      "{'traceEvents':[" JOB ("k", 0, 1, 1) META ("process_name", 1, 0, "'name':'python'")
          META ("process_labels", 1, 0,
                "'labels':'GPU 1'") "],'deviceProperties':[{'id':0,'name':'Idle'},{'id':1,'name':'"
                                    "Busy'}],'cuda_driver_version':12090}");
  g_autoptr (LsCapture) capture = ls_test_reopen (imported);
  g_autofree char *title = ls_group_dup_title (ls_capture_get_lane (capture, 0)->group);

  g_assert_cmpstr (title, ==, "GPU 1 · Busy");
  g_assert_cmpuint (capture->gpus->len, ==, 2);
  g_assert_false (g_array_index (capture->gpus, LsGpu, 0).is_used);
  g_assert_true (g_array_index (capture->gpus, LsGpu, 1).is_used);
  g_assert_cmpstr (g_array_index (capture->properties, LsProperty, 0).value, ==, "12090");
}

/* More than the nester has stacks for. */
static void
test_many_overlaps (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) hotspots = NULL;

  for (int i = 0; i < 300; i++)
    g_string_append_printf (text, "{'ph':'X','name':'task','ts':%d,'dur':100},", i);
  capture = ls_test_load (text->str);
  hotspots = ls_hotspots_compute (capture, LS_SOURCE_CPU, LS_RANGE_ALL, NULL);
  g_assert_cmpuint (ls_capture_get_lane (capture, 0)->rows->len, ==, 100);
  g_assert_cmpint (ls_capture_get_lane (capture, 0)->busy_ns, ==, 399000);
  g_assert_cmpint (g_array_index (hotspots, LsHotspot, 0).self_ns, ==, 300 * 100000L);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/chrome/epoch-times", test_epoch_times);
  g_test_add_func ("/chrome/arguments", test_arguments);
  g_test_add_func ("/chrome/bookkeeping", test_bookkeeping);
  g_test_add_func ("/chrome/call-inside-its-namesake", test_call_inside_its_namesake);
  g_test_add_func ("/chrome/unclosed-counts", test_unclosed_counts);
  g_test_add_func ("/chrome/devices", test_devices);
  g_test_add_func ("/chrome/many-overlaps", test_many_overlaps);
  return g_test_run ();
}
