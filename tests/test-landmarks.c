/* What a comparison is aligned by, and the view beyond a capture's ends that aligning needs. */
#include "model/analysis/compare/landmarks.h"
#include "model/query/viewport.h"
#include "tests/support.h"

#define SEED 6
#define N_FRAMES 200
#define PERIOD_NS 100

static void
test_typical (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (LsFrame));
  guint index = 0;

  for (gint64 i = 0; i < N_FRAMES; i++)
    {
      LsFrame frame = { i * PERIOD_NS, (i + 1) * PERIOD_NS,
                        i % 7 == 6 ? LS_NOT_MEASURED : g_rand_int_range (random, 1, PERIOD_NS) };

      g_array_append_val (frames, frame);
    }
  for (guint first = 0; first + 2 < N_FRAMES; first++)
    {
      guint counts[3] = { 0 }; /* shorter, equal and longer */
      gint64 median_ns;

      g_assert_true (ls_frames_find_typical (
          frames, (LsRange){ (gint64) first * PERIOD_NS, LS_DURATION_MAX }, &index));
      g_assert_cmpuint (index, >=, first);
      median_ns = ls_frames_get (frames, index)->frame_ns;
      for (guint i = first; i < N_FRAMES; i++)
        {
          gint64 frame_ns = ls_frames_get (frames, i)->frame_ns;

          counts[(frame_ns >= median_ns) + (frame_ns > median_ns)] += frame_ns != LS_NOT_MEASURED;
        }
      g_assert_cmpuint (counts[0], <, counts[1] + counts[2]);
      g_assert_cmpuint (counts[2], <=, counts[0] + counts[1]);
    }
  g_assert_false (ls_frames_find_typical (frames, (LsRange){ 1, PERIOD_NS }, &index));
}

static void
test_counterpart (void)
{
  g_autoptr (LsCapture) a = ls_test_load (
      "[{'ph':'X','name':'ProfilerStep#1','ts':0,'dur':1},{'ph':'X','name':'ProfilerStep#2','ts':2,"
      "'dur':1},"
      "{'ph':'X','name':'ProfilerStep#3','ts':4,'dur':1},{'ph':'X','name':'gone','ts':6,'dur':1}]");
  g_autoptr (LsCapture) b = ls_test_load ("[{'ph':'X','name':'ProfilerStep#8','ts':0,'dur':1},{'ph'"
                                          ":'X','name':'ProfilerStep#9','ts':5,'dur':1}]");
  static const struct
  {
    const char *name;
    gint64 from_ns;
    guint number;
    guint wanted_number;
    gint64 start_ns;
  } cases[] = {
    { "ProfilerStep#1", 0, 1, 1, 0 }, { "ProfilerStep#2", 0, 2, 2, 5000 },
    { "ProfilerStep#2", 1, 1, 1, 0 }, { "ProfilerStep#3", 0, 2, 3, 5000 },
    { "gone", 0, 0, 1, 0 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      LsLocatedEvent slice = ls_test_find_event (a, cases[i].name);
      LsCounterpart found = ls_find_counterpart (
          &slice, (LsRange){ cases[i].from_ns, LS_DURATION_MAX }, b, LS_RANGE_ALL, NULL);

      g_assert_cmpuint (found.number, ==, cases[i].number);
      g_assert_cmpuint (found.wanted_number, ==, cases[i].wanted_number);
      g_assert_cmpint (found.event.event.start_ns, ==, cases[i].start_ns);
    }
}

static void
test_longest (void)
{
  g_autoptr (LsCapture) capture =
      ls_test_load ("[{'ph':'X','name':'other','ts':0,'dur':9},{'ph':'X','name':'ProfilerStep#1','"
                    "ts':10,'dur':1},"
                    "{'ph':'X','name':'ProfilerStep#2','ts':12,'dur':3},{'ph':'X','name':'"
                    "ProfilerStep#3','ts':20,'dur':3}]");
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  LsLocatedEvent found;

  g_assert_true (ls_find_longest (&scope, "ProfilerStep#N", &found, NULL));
  g_assert_cmpint (found.event.start_ns, ==, 12000);
  g_assert_true (ls_find_longest (&scope, "unknown", &found, NULL));
  g_assert_cmpint (found.event.start_ns, ==, 0);
  scope.range = (LsRange){ 16000, 30000 };
  g_assert_true (ls_find_longest (&scope, "ProfilerStep#N", &found, NULL));
  g_assert_cmpint (found.event.start_ns, ==, 20000);
  scope.range.end_ns = 17000;
  g_assert_false (ls_find_longest (&scope, "ProfilerStep#N", &found, NULL));
}

static void
test_reach (void)
{
  LsViewport view = ls_viewport_make (1000, 100);

  ls_viewport_set_reach (&view, (LsRange){ -3000, 5000 });
  ls_viewport_pan (&view, -1e30);
  g_assert_cmpint (view.start_ns, ==, -3000);
  g_assert_cmpint (ls_range_length (ls_viewport_get_range (&view)), ==, 0);
  ls_viewport_pan (&view, 1e30);
  g_assert_cmpint (view.start_ns, ==, 4000);
  g_assert_cmpint (ls_range_length (ls_viewport_get_range (&view)), ==, 0);
  ls_viewport_zoom (&view, 1e-9, 0);
  g_assert_cmpfloat (view.span_ns, ==, 8000);
  g_assert_cmpint (ls_viewport_to_time (&view, 0), ==, 0);
  g_assert_cmpint (ls_viewport_to_time (&view, 40), ==, 200);
  g_assert_cmpint (ls_viewport_get_range (&view).end_ns, ==, 1001);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/landmarks/typical", test_typical);
  g_test_add_func ("/landmarks/counterpart", test_counterpart);
  g_test_add_func ("/landmarks/reach", test_reach);
  g_test_add_func ("/landmarks/longest", test_longest);
  return g_test_run ();
}
