/* Hotspots, callers and call trees of slices, jobs and samples, against a plain loop and by
 * example. */
#include <math.h>

#include "model/analysis/profile/durations.h"
#include "model/analysis/profile/inspection.h"
#include "model/analysis/profile/ranking-table.h"
#include "model/analysis/profile/tree-search.h"
#include "model/analysis/samples.h"
#include "model/builder/builder.h"
#include "tests/plain-profile.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

#define N_SAMPLES 9000
#define MAX_STACK 7
#define N_FUNCTIONS 9

static const char *const filters[] = { "", "dur>9us", "-vk", "1 or blur or submit" };

static LsProfile *
new_profile (LsCapture *capture, const char *text, LsRange range, LsProfileOptions options)
{
  g_autoptr (LsFilter) filter = ls_filter_parse (text, NULL, NULL);
  g_autoptr (LsMatcher) matcher = filter ? ls_matcher_new (capture, filter) : NULL;

  return ls_profile_new (&(LsScope){ capture, range, NULL, matcher }, &options);
}

static LsRange
choose_range (GRand *dice, gint64 duration_ns)
{
  gint64 length_ns =
      (gint64) ((double) duration_ns * pow (10, g_rand_double_range (dice, -2.5, -0.3)));
  gint64 start_ns = (gint64) ((double) (duration_ns - length_ns) * g_rand_double (dice));

  return (LsRange){ start_ns, start_ns + length_ns };
}

static gboolean
passes (const LsTrueSlice *slice, guint filter)
{
  const gboolean verdicts[G_N_ELEMENTS (filters)] = {
    TRUE, slice->end_ns - slice->start_ns > 9000, strstr (slice->name, "vk") == NULL,
    strchr (slice->name, '1') || strstr (slice->name, "blur") || strstr (slice->name, "Submit")
  };

  return verdicts[filter];
}

/* The generator writes each job right after the call that submits it. */
static GArray *
list_slices (const GArray *slices, const LsProfile *profile, guint filter)
{
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (LsPlainCall));
  LsHotspotSource source = profile->options.source;

  for (int i = 0; i < (int) slices->len; i++)
    {
      const LsTrueSlice *slice = &g_array_index (slices, LsTrueSlice, i);
      gboolean is_job = slice->kind == LS_TRUE_JOB;
      gboolean is_in_source = source == LS_SOURCE_API ? slice->kind == LS_TRUE_CALL
                                                      : is_job == (source == LS_SOURCE_GPU);
      LsPlainCall call = { slice->name, is_job && is_in_source ? i - 1 : slice->parent,
                           ls_range_overlap (profile->scope.range, slice->start_ns, slice->end_ns),
                           slice->kind == LS_TRUE_SLICE };

      call.is_counted = is_in_source && call.amount > 0 && passes (slice, filter);
      g_array_append_val (calls, call);
    }
  return calls;
}

static void
test_slices (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) text =
      ls_generate_trace_bytes (&(LsTraceShape){ 50000, 2, 14, 5, TRUE }, &truth);
  g_autoptr (GArray) slices = truth.slices;
  g_autoptr (LsCapture) capture = ls_test_load_bytes (text);
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (guint round = 0; round < 36; round++)
    {
      guint filter = round / 9;
      g_autoptr (LsProfile) profile =
          new_profile (capture, filters[filter],
                       round == 0 ? LS_RANGE_ALL : choose_range (dice, capture->duration_ns),
                       (LsProfileOptions){ round % 3, .stack_mode = round / 3 % 3 });
      g_autoptr (GArray) calls = list_slices (slices, profile, filter);

      ls_test_check_profile (profile, calls);
    }
}

typedef struct
{
  LsSample sample;
  guint depth;
  guint functions[MAX_STACK];
} TrueSample;

static const char *const function_names[N_FUNCTIONS] = {
  "a", "b", "c", "d", "e", "f", "g", "h", "i"
};
static const char *const modules[] = { "game", "libGL.so", "[kernel.kallsyms]" };
static char *own_modules[] = { (char *) "game", NULL };

static LsCapture *
build_samples (GRand *dice, TrueSample *samples)
{
  g_autoptr (LsBuilder) builder = ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL);
  const LsGroup *group = ls_builder_add_group (builder, LS_GROUP_PROCESS, "1");
  LsTrack *threads[] = { ls_builder_add_track (builder, LS_LANE_THREAD, group, "1"),
                         ls_builder_add_track (builder, LS_LANE_THREAD, group, "2") };

  for (guint i = 0; i < N_SAMPLES; i++)
    {
      TrueSample *self = &samples[i];

      *self = (TrueSample){ { 100L * i,
                              ls_builder_intern_label (builder, i % 5 ? "cycles" : "faults", "",
                                                       LS_LABEL_SAMPLED_EVENT),
                              0, (guint64) g_rand_int_range (dice, 1, 1000), i % 31 == 7 },
                            (guint) g_rand_int_range (dice, 1, MAX_STACK + 1) };
      for (guint level = 0; level < self->depth; level++)
        {
          guint function = self->functions[level] = (guint) g_rand_int_range (dice, 0, N_FUNCTIONS);

          self->sample.stack = ls_builder_intern_stack (
              builder, self->sample.stack,
              ls_builder_intern_label (builder, function_names[function], modules[function % 3],
                                       LS_LABEL_FUNCTION));
        }
      ls_builder_add_sample (builder, threads[i % 3 == 0], &self->sample);
    }
  return ls_builder_finish (builder, "test", NULL, NULL);
}

static void
add_sample (GArray *calls, const TrueSample *self, LsStackMode mode)
{
  guint first = 0;

  while (mode != LS_STACKS_ALL && first < self->depth && self->functions[first] % 3 != 0)
    first++;
  if (first == self->depth)
    g_array_append_vals (
        calls, &(LsPlainCall){ "[outside my code]", -1, (gint64) self->sample.weight, FALSE, TRUE },
        1);
  for (guint level = first; level < self->depth; level++)
    g_array_append_vals (calls,
                         &(LsPlainCall){ function_names[self->functions[level]],
                                         level > first ? (int) calls->len - 1 : -1,
                                         (gint64) self->sample.weight,
                                         self->functions[level] % 3 == 0, TRUE },
                         1);
}

static gboolean
has_function (const TrueSample *self, guint function)
{
  for (guint level = 0; level < self->depth; level++)
    if (self->functions[level] == function)
      return TRUE;
  return FALSE;
}

static void
test_samples (void)
{
  g_autofree TrueSample *samples = g_new (TrueSample, N_SAMPLES);
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);
  g_autoptr (LsCapture) capture = build_samples (dice, samples);

  for (guint round = 0; round < 12; round++)
    {
      gboolean is_filtered = round % 2 == 1;
      LsRange range = round < 2 ? LS_RANGE_ALL : choose_range (dice, capture->duration_ns);
      LsProfileOptions options = { LS_SOURCE_SAMPLES, LS_BY_FUNCTION, round % 3,
                                   samples[round % 4].sample.event, own_modules };
      g_autoptr (LsProfile) profile =
          new_profile (capture, is_filtered ? "b -c" : "", range, options);
      g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (LsPlainCall));

      for (const TrueSample *at = samples; at < samples + N_SAMPLES; at++)
        if (at->sample.event == options.event && !at->sample.is_idle
            && at->sample.time_ns >= range.start_ns && at->sample.time_ns < range.end_ns
            && (!is_filtered || (has_function (at, 1) && !has_function (at, 2))))
          add_sample (calls, at, options.stack_mode);
      ls_test_check_profile (profile, calls);
    }
}

static void
test_event_columns (void)
{
  g_autofree TrueSample *samples = g_new (TrueSample, N_SAMPLES);
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  g_autoptr (LsCapture) capture = build_samples (dice, samples);
  g_autoptr (GArray) events = ls_sampled_events_list (capture);
  g_autoptr (LsProfile) profile = new_profile (
      capture, "", LS_RANGE_ALL,
      (LsProfileOptions){ LS_SOURCE_SAMPLES, LS_BY_MODULE, .event = samples[1].sample.event });
  g_autoptr (LsTable) table = ls_ranking_table_new (ls_ranking_new (profile, events, NULL));
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);

  g_assert_cmpstr (columns[n_columns - 1].key, ==, "weight_faults");
  g_assert_cmpuint (ls_table_count_rows (table), ==, G_N_ELEMENTS (modules));
  for (guint row = 0; row < G_N_ELEMENTS (modules); row++)
    {
      LsTableCell cells[LS_TABLE_MAX_COLUMNS];
      double weights[2] = { 0 };

      ls_table_get_row (table, row, cells);
      for (guint i = 0; i < N_SAMPLES; i++)
        if (!samples[i].sample.is_idle
            && g_str_equal (modules[samples[i].functions[samples[i].depth - 1] % 3], cells[0].text))
          weights[i % 5 == 0] += (double) samples[i].sample.weight;
      g_assert_cmpfloat (cells[n_columns - 2].decimal, ==, weights[0]);
      g_assert_cmpfloat (cells[n_columns - 1].decimal, ==, weights[1]);
    }
}

/* Slices that do not nest lie on several stacks of rows, which the walk must tell apart. */
static void
test_overlaps (void)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (4);
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (LsCapture) capture = NULL;

  for (int i = 0; i < 3000; i++)
    g_string_append_printf (text, "{'ph':'X','name':'%s%d','ts':%d,'dur':%d},",
                            i % 4 ? "task" : "vkCmdDraw", i, g_rand_int_range (dice, 0, 5000),
                            g_rand_int_range (dice, 0, 1 << g_rand_int_range (dice, 1, 9)));
  capture = ls_test_load (text->str);
  for (guint round = 0; round < 12; round++)
    {
      g_autoptr (LsProfile) profile = new_profile (
          capture, "", round < 2 ? LS_RANGE_ALL : choose_range (dice, capture->duration_ns),
          (LsProfileOptions){ round % 2 });
      g_autoptr (LsRanking) quick = ls_ranking_new_quick (profile, NULL);
      g_autoptr (LsRanking) walked = ls_ranking_new (profile, NULL, NULL);

      g_assert_cmpuint (walked->rows->len, ==, quick->rows->len);
      for (guint i = 0; i < quick->rows->len; i++)
        {
          g_assert_cmpuint (ls_ranking_get_row (walked, i)->key, ==,
                            ls_ranking_get_row (quick, i)->key);
          g_assert_cmpint (ls_ranking_get_row (walked, i)->hotspot.self_ns, ==,
                           ls_ranking_get_row (quick, i)->hotspot.self_ns);
        }
    }
}

static const char game[] =
    "[{'ph':'X','name':'Step#1','cat':'loop','pid':1,'tid':1,'ts':0,'dur':10},"
    "{'ph':'X','name':'Step#2','cat':'loop','pid':1,'tid':1,'ts':10,'dur':20},"
    "{'ph':'X','name':'Draw','cat':'gfx','pid':1,'tid':1,'ts':11,'dur':9},"
    "{'ph':'X','name':'vkQueueSubmit','cat':'gfx','pid':1,'tid':1,'ts':12,'dur':4,'args':{'"
    "correlation':1}},"
    "{'ph':'X','name':'blur','cat':'kernel','pid':0,'tid':7,'ts':40,'dur':50,'args':{'correlation':"
    "1}},"
    "{'ph':'X','name':'Draw','cat':'gfx','pid':1,'tid':2,'ts':0,'dur':3}]";

static const struct RankingCase
{
  const char *path;
  LsProfileOptions options;
  const char *rows; /* "name self/total" in microseconds */
  const char *children;
} ranking_cases[] = {
  { "/profile/by-thread",
    { .grouping = LS_BY_THREAD },
    "Thread 1 · Process 1 30/30,Thread 2 · Process 1 3/3,",
    "Step#2 11/20,Step#1 10/10,Draw 5/9,vkQueueSubmit 4/4," },
  { "/profile/by-module",
    { .grouping = LS_BY_MODULE },
    "Process 1 29/33,Vulkan 4/4,",
    "Step#2 11/20,Step#1 10/10,Draw 8/12," },
  { "/profile/by-category",
    { .grouping = LS_BY_CATEGORY },
    "loop 21/30,gfx 12/12,",
    "Step#2 11/20,Step#1 10/10," },
  { "/profile/numbered",
    { .merges_numbered = TRUE },
    "Step#N 21/30,Draw 8/12,vkQueueSubmit 4/4,",
    "" },
  { "/profile/job-callers", { LS_SOURCE_GPU }, "blur 50/50,", "vkQueueSubmit 50/50," },
  { "/profile/jobs-of-my-code",
    { LS_SOURCE_GPU, .stack_mode = LS_STACKS_MINE },
    "Draw 50/50,",
    "Step#2 50/50," },
  { "/profile/calls-of-my-code",
    { LS_SOURCE_API, .stack_mode = LS_STACKS_MINE },
    "Draw 4/4,",
    "Step#2 4/4," },
};

static void
assert_rows (const LsRanking *ranking, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < ranking->rows->len; i++)
    {
      const LsHotspot *hotspot = &ls_ranking_get_row (ranking, i)->hotspot;

      g_string_append_printf (text, "%s %d/%d,", hotspot->name, (int) (hotspot->self_ns / 1000),
                              (int) (hotspot->total_ns / 1000));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

/* "Filter to This" must keep exactly the first row's own time. */
static void
test_ranking (gconstpointer data)
{
  const struct RankingCase *self = data;
  g_autoptr (LsCapture) capture = ls_test_load (game);
  g_autoptr (LsProfile) profile = new_profile (capture, "", LS_RANGE_ALL, self->options);
  g_autoptr (LsRanking) ranking = ls_ranking_new (profile, NULL, NULL);
  g_autoptr (LsRanking) children = ls_ranking_new_children (ranking, 0, NULL);
  g_autofree char *term =
      (ls_ranking_has_groups (ranking) ? ls_profile_dup_group_term : ls_profile_dup_function_term) (
          profile, ls_ranking_get_row (ranking, 0)->key);
  g_autoptr (LsProfile) narrowed = new_profile (capture, term, LS_RANGE_ALL, self->options);
  g_autoptr (LsRanking) rest = ls_ranking_new (narrowed, NULL, NULL);

  assert_rows (ranking, self->rows);
  assert_rows (children, self->children);
  if (self->options.stack_mode == LS_STACKS_ALL)
    g_assert_cmpfloat (rest->whole, ==, (double) ls_ranking_get_row (ranking, 0)->hotspot.self_ns);
}

static void
test_neighbours_and_search (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (game);
  g_autoptr (LsProfile) profile = new_profile (capture, "", LS_RANGE_ALL, (LsProfileOptions){ 0 });
  g_autoptr (LsRanking) ranking = ls_ranking_new (profile, NULL, NULL);
  g_autofree LsCallPath *path = ls_ranking_dup_path (ranking, 2);
  g_autoptr (LsInspection) draw = ls_inspection_new (profile, path, NULL);
  g_autoptr (LsCallTree) tree = ls_call_tree_new (profile, LS_CALL_TREE_MAX_NODES, NULL);
  g_autoptr (LsTreeSearch) search = ls_tree_search_new (tree, "DRAW", NULL);

  g_assert_cmpstr (ls_ranking_get_row (ranking, 2)->called_from, ==, "Step#2");
  g_assert_cmpuint (draw->callers->len + draw->callees->len, ==, 2);
  g_assert_cmpuint (g_array_index (draw->callers, LsNeighbourCall, 0).amount.value, ==, 9000);
  g_assert_cmpuint (g_array_index (draw->callees, LsNeighbourCall, 0).amount.value, ==, 4000);
  g_assert_cmpint (draw->longest.event.start_ns, ==, 11000);
  g_assert_cmpuint (draw->histogram.counts[0], ==, 1);
  g_assert_cmpuint (draw->histogram.counts[LS_HISTOGRAM_BINS - 1], ==, 1);
  g_assert_cmpuint (search->outermost->len, ==, 2);
  g_assert_cmpuint (search->total.value, ==, 12000);
  g_assert_cmpint (search->marks[1], ==, LS_TREE_ABOVE_MATCH);
}

static void
test_cancelled (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (game);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree LsCallPath *path = ls_call_path_new (LS_NO_KEY, 1);

  g_cancellable_cancel (cancellable);
  for (LsHotspotSource source = 0; source < LS_N_SOURCES; source++)
    {
      g_autoptr (LsProfile) profile =
          new_profile (capture, "", LS_RANGE_ALL, (LsProfileOptions){ source });

      g_assert_null (ls_ranking_new (profile, NULL, cancellable));
      g_assert_null (ls_call_tree_new (profile, LS_CALL_TREE_MAX_NODES, cancellable));
      g_assert_null (ls_inspection_new (profile, path, cancellable));
    }
}

static void
test_long_durations (void)
{
  g_auto (LsDurations) durations = { 0 };

  for (gint64 i = 0; i < 100; i++)
    ls_durations_add (&durations, (i * 37 % 100 + 1) * 60000000);
  for (guint percent = 1; percent <= 100; percent++)
    g_assert_cmpint (ls_durations_find_percentile (&durations, percent), ==,
                     percent * G_GINT64_CONSTANT (60000000));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/profile/slices", test_slices);
  g_test_add_func ("/profile/samples", test_samples);
  g_test_add_func ("/profile/event-columns", test_event_columns);
  g_test_add_func ("/profile/overlaps", test_overlaps);
  LS_TEST_ADD_CASES (ranking_cases, test_ranking);
  g_test_add_func ("/profile/neighbours-and-search", test_neighbours_and_search);
  g_test_add_func ("/profile/cancelled", test_cancelled);
  g_test_add_func ("/profile/long-durations", test_long_durations);
  return g_test_run ();
}
