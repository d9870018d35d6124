/* Memory events by function, memory in use, and the rules about them. */
#include "model/analysis/memory/memory.h"
#include "model/analysis/memory/regions.h"
#include "tests/rule-checks.h"
#include "tests/sampled-capture.h"

#define SHARE "Memory bandwidth (%)"
#define RATE "Memory bandwidth (GB/s)"

/* The periods of 100 samples each of cycles and instructions, and of @n_misses of misses. */
static const struct BoundCase
{
  const char *path;
  const char *words;
  guint64 cycles, instructions, misses;
  guint n_misses;
  const char *counter;
  double value, later_value;
  const char *miss_event;
} bound_cases[] = {
  { "/memory-bound/no-counter", "cannot tell latency", 10000, 2000, 100, 100 },
  { "/memory-bound/latency", "memory latency", 10000, 2000, 100, 100, SHARE, 10, 90 },
  { "/memory-bound/bandwidth", "memory bandwidth", 10000, 2000, 100, 100, SHARE, 90, 10 },
  { "/memory-bound/between", "does not tell", 10000, 2000, 100, 100, SHARE, 50, 50 },
  { "/memory-bound/low-rate", "memory latency", 10000, 2000, 100, 100, RATE, 1, 1 },
  { "/memory-bound/below-peak", "memory latency", 10000, 2000, 100, 100, RATE, 8, 40 },
  { "/memory-bound/unknown-peak", "does not tell", 10000, 2000, 100, 100, RATE, 20, 20 },
  { "/memory-bound/dead-counter", "cannot tell latency", 10000, 2000, 100, 100, SHARE, 0, 0 },
  { "/memory-bound/hidden-misses", NULL, 10000, 25000, 200, 100 },
  { "/memory-bound/divides", NULL, 10000, 500, 4, 100 },
  { "/memory-bound/few-samples", NULL, 10000, 2000, 1000, 10 },
  { "/memory-bound/no-periods", NULL, 10000, 1, 1, 100 },
  { "/memory-bound/first-level", NULL, 10000, 2000, 100, 100,
    .miss_event = "L1-dcache-load-misses" },
};

static LsCapture *
new_capture (const struct BoundCase *c)
{
  LsSketch sketch = ls_sketch_start ();

  ls_sketch_sample (&sketch, "cycles:u", c->cycles, 0, 100, "game!main;game!multiply");
  ls_sketch_sample (&sketch, "instructions:u", c->instructions, 0, 100, "game!main;game!multiply");
  ls_sketch_sample (&sketch, c->miss_event ? c->miss_event : "cache-misses:u", c->misses, 0,
                    c->n_misses, "game!main;game!multiply");
  ls_sketch_sample (&sketch, "cache-references:u", 400, 0, 100, "game!main;game!multiply");
  ls_sketch_sample (&sketch, "cycles:u", 10000, 100, 25, "game!main");
  if (c->counter != NULL)
    {
      ls_sketch_add_track (&sketch, LS_LANE_COUNTER, c->counter);
      ls_sketch_value (&sketch, 0, c->value);
      ls_sketch_value (&sketch, 100, c->later_value);
    }
  return ls_sketch_finish (&sketch);
}

static void
test_bound (gconstpointer data)
{
  const struct BoundCase *c = data;
  g_autoptr (LsCapture) capture = new_capture (c);

  if (c->words == NULL)
    {
      ls_test_assert_silent (&ls_rule_memory_bound, capture);
      ls_test_assert_fires (&ls_rule_hot_function, capture, "multiply");
      return;
    }
  ls_test_assert_fires (&ls_rule_memory_bound, capture, c->words);
  ls_test_assert_silent (&ls_rule_hot_function, capture);
}

static void
test_figures (void)
{
  g_autoptr (LsCapture) capture = new_capture (&bound_cases[1]);
  LsScope scope = ls_scope_of_range (capture, (LsRange){ 50 * LS_MS, 200 * LS_MS });
  g_autoptr (LsMemory) memory = ls_memory_new (&scope, NULL);
  const LsMemoryFunction *functions = &g_array_index (memory->functions, LsMemoryFunction, 0);

  g_assert_cmpuint (memory->functions->len, ==, 2);
  g_assert_cmpuint (functions[0].sums[LS_MEMORY_MISSES].weight, ==, 5000);
  g_assert_cmpfloat_with_epsilon (functions[0].instructions_per_cycle, 0.2, 1e-9);
  g_assert_cmpfloat_with_epsilon (functions[0].misses_per_1000_instructions, 50, 1e-9);
  g_assert_cmpfloat_with_epsilon (functions[0].miss_ratio, 0.25, 1e-9);
  g_assert_cmpfloat_with_epsilon (functions[0].bandwidth, 10, 1e-9);
  g_assert_true (isnan (functions[1].instructions_per_cycle) && isnan (functions[1].bandwidth));
  g_assert_null (memory->events[LS_MEMORY_FAULTS]);
}

static LsCapture *
new_faults (guint64 period, gint64 length_ms)
{
  LsSketch sketch = ls_sketch_start ();

  ls_sketch_sample (&sketch, "page-faults", period, 0, 100, "game!grow;libc.so.6!memset");
  ls_sketch_run (&sketch, length_ms, 1, "game!main");
  return ls_sketch_finish (&sketch);
}

static void
test_page_faults (void)
{
  g_autoptr (LsCapture) storm = new_faults (1000, 200);
  g_autoptr (LsCapture) start_up = new_faults (200, 100);
  g_autoptr (LsCapture) trickle = new_faults (1000, 60000);

  g_assert_cmpint (ls_test_assert_fires (&ls_rule_page_faults, storm, "“grow” leads to"), ==,
                   LS_NO_STAKE);
  ls_test_assert_silent (&ls_rule_page_faults, start_up);
  ls_test_assert_silent (&ls_rule_page_faults, trickle);
}

static void
test_regions (void)
{
  static const char *const names[] = { "GpuMemoryUsage", "Resident memory (KiB)", SHARE,
                                       "S5S_VDDQ_MEM",   "Memory clock",          "Frame params",
                                       "Swap interval" };
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsTable) table = NULL;
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
  LsScope scope;

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      ls_sketch_add_track (&sketch, LS_LANE_COUNTER, names[i]);
      ls_sketch_value (&sketch, 0, 2);
      ls_sketch_value (&sketch, 1, 9);
      ls_sketch_value (&sketch, 2, 5);
    }
  capture = ls_sketch_finish (&sketch);
  scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  table = ls_region_table_new (&scope, NULL);
  g_assert_cmpuint (ls_table_count_rows (table), ==, 2);
  ls_table_get_row (table, 0, cells);
  g_assert_cmpstr (cells[0].text, ==, "Resident memory");
  g_assert_cmpfloat (cells[3].decimal, ==, 9 * 1024);
  g_assert_cmpfloat (cells[4].decimal, ==, 3 * 1024);
  ls_table_get_row (table, 1, cells);
  g_assert_cmpfloat (cells[4].decimal, ==, 3);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (bound_cases, test_bound);
  g_test_add_func ("/memory/figures", test_figures);
  g_test_add_func ("/memory/regions", test_regions);
  g_test_add_func ("/page-faults/events", test_page_faults);
  return g_test_run ();
}
