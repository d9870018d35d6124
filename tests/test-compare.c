/* Differences between two captures, and telling them from noise. */
#include "model/analysis/compare/names.h"
#include "model/analysis/compare/noise.h"
#include "model/analysis/compare/verdict.h"
#include "tests/support.h"

#define N_FUNCTIONS 8
#define SLOWED_FUNCTION 3
#define N_PAIRS 200
#define MAX_FALSE_SHARE 0.05

static const struct NameCase
{
  const char *path, *name, *module, *expected;
} name_cases[] = {
  { "/compare/name/step", "ProfilerStep#17", NULL, "ProfilerStep#N" },
  { "/compare/name/kept-number", "conv2d", NULL, "conv2d" },
  { "/compare/name/address", "<method of Tensor at 0x7f12ab>", NULL, "<method of Tensor at 0x…>" },
  { "/compare/name/line", "model.py(505): forward", NULL, "model.py: forward" },
  { "/compare/name/clone", "draw.isra.0", "game", "draw" },
  { "/compare/name/no-clone", "net.coldStart", "game", "net.coldStart" },
  { "/compare/name/rust", "app::run::h0123456789abcdef", "game", "app::run" },
  { "/compare/name/library", "[unknown]", "libc-2.31.so", "[unknown] in libc.so" },
  { "/compare/name/jit", "[unknown]", "perf-4711.map", "[unknown] in JIT code" },
};

static void
test_name (gconstpointer data)
{
  const struct NameCase *expected = data;
  g_autofree char *name = ls_compare_dup_name (expected->name, expected->module, FALSE);

  g_assert_cmpstr (name, ==, expected->expected);
}

static double
draw_normal (GRand *random)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (random)));

  return radius * cos (2 * G_PI * g_rand_double (random));
}

static double
draw_after (GRand *random, double last, double correlation)
{
  return correlation * last + sqrt (1 - correlation * correlation) * draw_normal (random);
}

typedef struct
{
  const char *path;
  guint n_frames;
  gboolean is_framed;
  double correlation; /* of neighbouring frames */
} Run;

/* Each function takes 1 ms give or take 3 %, and the whole frame drifts by 1 %. */
static LsCapture *
load_run (GRand *random, const Run *run, double slowdown)
{
  g_autoptr (GString) text = g_string_new ("[");
  double drift = draw_normal (random);
  int pid = g_rand_int_range (random, 1, 30000);
  int now_us = 0;

  for (guint frame = 0; frame < run->n_frames; frame++)
    {
      int start_us = now_us;

      drift = draw_after (random, drift, run->correlation);
      for (int i = 0; i < N_FUNCTIONS; i++)
        {
          int took_us = (int) ((1000 + 10 * drift + 30 * draw_normal (random))
                               * (i == SLOWED_FUNCTION ? slowdown : 1));

          g_string_append_printf (text, "{'ph':'X','pid':%d,'name':'work%c','ts':%d,'dur':%d},",
                                  pid, 'A' + i, now_us, took_us);
          now_us += took_us;
        }
      if (run->is_framed)
        g_string_append_printf (text,
                                "{'ph':'X','pid':%d,'name':'ProfilerStep#%u','ts':%d,'dur':%d},",
                                pid, frame + pid, start_us, now_us - start_us);
    }
  text->str[text->len - 1] = ']';
  return ls_test_load (text->str);
}

static LsPair *
new_pair (const LsCapture *a, const LsCapture *b, LsCompareSource source)
{
  return ls_pair_new (
      &(LsPairWish){ { ls_scope_of_range (a, LS_RANGE_ALL), ls_scope_of_range (b, LS_RANGE_ALL) },
                     .source = source,
                     .norm = LS_N_NORMS },
      NULL);
}

static const LsDifference *
get_row (const LsDifferences *differences, guint index)
{
  g_assert_cmpuint (index, <, differences->rows->len);
  return &g_array_index (differences->rows, LsDifference, index);
}

static const Run planted_runs[] = {
  { "/compare/planted/frames", 200, TRUE, 0 },
  { "/compare/planted/drifting", 200, TRUE, 0.8 },
  { "/compare/planted/totals", 200, FALSE, 0 },
};

static void
test_planted (gconstpointer data)
{
  const Run *run = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 10; i++)
    {
      g_autoptr (LsCapture) a = load_run (random, run, 1);
      g_autoptr (LsCapture) b = load_run (random, run, 1.05);
      g_autoptr (LsPair) pair = new_pair (a, b, LS_N_COMPARE_SOURCES);
      g_autoptr (LsDifferences) differences = ls_differences_new (pair, NULL);

      g_assert_cmpint (pair->norm, ==, run->is_framed ? LS_PER_FRAME : LS_PER_CAPTURE);
      g_assert_cmpstr (get_row (differences, 0)->name, ==, "workD");
      g_assert_true (ls_change_is_clear (&get_row (differences, 0)->change));
      g_assert_cmpfloat_with_epsilon (ls_change_get_percent (&get_row (differences, 0)->change), 5,
                                      1.5);
    }
}

static const Run like_runs[] = {
  { "/compare/like/few-frames", 6, TRUE, 0 },
  { "/compare/like/frames", 100, TRUE, 0 },
  { "/compare/like/drifting", 200, TRUE, 0.8 },
  { "/compare/like/totals", 100, FALSE, 0.5 },
};

static void
test_like_runs (gconstpointer data)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  guint n_different = 0;

  for (int i = 0; i < N_PAIRS; i++)
    {
      g_autoptr (LsCapture) a = load_run (random, data, 1);
      g_autoptr (LsCapture) b = load_run (random, data, 1);
      g_autoptr (LsPair) pair = new_pair (a, b, LS_N_COMPARE_SOURCES);
      g_autoptr (LsPairVerdict) verdict = ls_pair_verdict_new (pair, NULL, NULL);

      n_different += verdict->outcome != LS_OUTCOME_UNCLEAR;
    }
  g_test_message ("%u of %d pairs were called different", n_different, N_PAIRS);
  g_assert_cmpfloat (n_different, <=, MAX_FALSE_SHARE * N_PAIRS);
}

static LsNoise
draw_mean (GRand *random, guint n_frames, double correlation, double *mean)
{
  double batches[LS_MAX_BATCHES] = { 0 };
  guint n_batches = MIN (n_frames, LS_MAX_BATCHES);
  guint batch_size = n_frames / n_batches;
  double value = draw_normal (random);

  *mean = 0;
  for (guint i = 0; i < n_frames; i++)
    {
      value = draw_after (random, value, correlation);
      batches[i / batch_size] += value / batch_size;
      *mean += value / n_frames;
    }
  return ls_noise_of_mean (batches, n_batches);
}

static double
count_false_share (guint n_frames, double correlation)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  const int n_pairs = 2000;
  double share = 0;

  for (int i = 0; i < n_pairs; i++)
    {
      LsChange change;
      LsNoise a = draw_mean (random, n_frames, correlation, &change.values[LS_SIDE_A]);

      change.margin = ls_noise_find_margin (
          a, draw_mean (random, n_frames, correlation, &change.values[LS_SIDE_B]));
      share += ls_change_is_clear (&change) / (double) n_pairs;
    }
  g_test_message ("%u frames, correlation %.2f: %.1f %%", n_frames, correlation, 100 * share);
  return share;
}

/* The interval alone, over many more pairs than captures would allow. */
static void
test_interval (void)
{
  static const Run runs[] = { { NULL, 4, TRUE, 0 },      { NULL, 12, TRUE, 0 },
                              { NULL, 36, TRUE, 0.5 },   { NULL, 120, TRUE, 0.8 },
                              { NULL, 300, TRUE, 0 },    { NULL, 300, TRUE, 0.9 },
                              { NULL, 600, TRUE, 0.95 }, { NULL, 120, TRUE, 0.9 },
                              { NULL, 120, TRUE, 0.95 }, { NULL, 12, TRUE, 0.5 } };

  for (gsize i = 0; i < G_N_ELEMENTS (runs); i++)
    g_assert_cmpfloat (count_false_share (runs[i].n_frames, runs[i].correlation), <=,
                       MAX_FALSE_SHARE);
}

static void
test_new_and_gone (void)
{
  g_autoptr (LsCapture) a = ls_test_load (
      "[{'ph':'X','name':'load','ts':0,'dur':100},{'ph':'X','name':'old','ts':10,'dur':80}]");
  g_autoptr (LsCapture) b = ls_test_load (
      "[{'ph':'X','name':'load','ts':0,'dur':55},{'ph':'X','name':'new','ts':10,'dur':30}]");
  g_autoptr (LsPair) pair = new_pair (a, b, LS_N_COMPARE_SOURCES);
  g_autoptr (LsDifferences) differences = ls_differences_new (pair, NULL);
  g_autoptr (LsPairVerdict) verdict = ls_pair_verdict_new (pair, differences, NULL);

  g_assert_cmpfloat (get_row (differences, 2)->totals[LS_SIDE_A], ==, 20000);
  g_assert_cmpfloat (get_row (differences, 2)->totals[LS_SIDE_B], ==, 25000);
  g_assert_cmpstr (verdict->sentence, ==,
                   "B has 45.00 µs (45 %) less time in CPU slices in total, which may be noise; "
                   "“old” (80.00 µs) is gone and “new” (30.00 µs) is new.");
}

static void
test_absent_source (void)
{
  g_autoptr (LsCapture) a = ls_test_load ("[{'ph':'X','name':'load','ts':0,'dur':100}]");
  g_autoptr (LsCapture) b = ls_test_load ("main;load 7\nmain;draw 3\n");
  g_autoptr (LsPair) pair = new_pair (a, b, LS_COMPARE_CPU);
  g_autoptr (LsDifferences) differences = ls_differences_new (pair, NULL);
  g_autoptr (LsPairVerdict) verdict = ls_pair_verdict_new (pair, differences, NULL);

  g_assert_true (isnan (get_row (differences, 0)->totals[LS_SIDE_B]));
  g_assert_cmpint (verdict->outcome, ==, LS_OUTCOME_UNKNOWN);
  g_assert_nonnull (strstr (verdict->detail, "B has no slices"));
}

/* A share would say that "draw" shrank. */
static void
test_samples_are_not_shares (void)
{
  g_autoptr (LsCapture) a = ls_test_load ("main;load 1000\nmain;draw 1000\n");
  g_autoptr (LsCapture) b = ls_test_load ("main;load.isra.0 3000\nmain;draw 1000\n");
  g_autoptr (LsPair) pair = new_pair (a, b, LS_N_COMPARE_SOURCES);
  g_autoptr (LsDifferences) differences = ls_differences_new (pair, NULL);

  g_assert_cmpstr (get_row (differences, 0)->name, ==, "load");
  g_assert_cmpfloat (ls_change_get_percent (&get_row (differences, 0)->change), ==, 200);
  g_assert_cmpstr (get_row (differences, 1)->name, ==, "draw");
  g_assert_cmpfloat (ls_change_get_delta (&get_row (differences, 1)->change), ==, 0);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (name_cases, test_name);
  g_test_add_func ("/compare/interval", test_interval);
  LS_TEST_ADD_CASES (planted_runs, test_planted);
  LS_TEST_ADD_CASES (like_runs, test_like_runs);
  g_test_add_func ("/compare/new-and-gone", test_new_and_gone);
  g_test_add_func ("/compare/absent-source", test_absent_source);
  g_test_add_func ("/compare/samples-are-not-shares", test_samples_are_not_shares);
  return g_test_run ();
}
