/* Who is charged with the time in drivers and libraries. */
#include "model/analysis/drivers/driver-table.h"
#include "model/analysis/drivers/enclosing.h"
#include "tests/sampled-capture.h"
#include "tests/trace-generator.h"

static const char *const own_modules[] = { "game", NULL };

/* "name=count(children)". */
static void
dump_table (const LsTable *table, GString *text) /* NOLINT(misc-no-recursion): three levels */
{
  for (guint64 i = 0; i < ls_table_count_rows (table); i++)
    {
      g_autoptr (LsTable) children = ls_table_new_children (table, i, NULL);
      LsTableCell cells[LS_TABLE_MAX_COLUMNS];

      ls_table_get_row (table, i, cells);
      g_string_append_printf (text, "%s%s=%d", i > 0 ? " " : "", cells[0].text,
                              (int) cells[3].number);
      if (children == NULL)
        continue;
      dump_table (children, g_string_append_c (text, '('));
      g_string_append_c (text, ')');
    }
}

static LsDrivers *
finish (LsSketch *sketch)
{
  g_autoptr (LsCapture) capture = ls_sketch_finish (sketch);
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  return ls_drivers_new (&scope, LS_BASIS_ANY, own_modules, NULL);
}

static void
assert_tree (LsDrivers *drivers, LsDriverOrder order, const char *expected)
{
  g_autoptr (LsTable) table = ls_driver_table_new (drivers, order);
  g_autoptr (GString) text = g_string_new (NULL);

  dump_table (table, text);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_stacks (void)
{
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsDrivers) drivers = NULL;

  ls_sketch_run (&sketch, 0, 4, "game!main;game!draw;libGL.so.1!glDrawArrays;iris_dri.so!0x10");
  ls_sketch_run (
      &sketch, 4, 2,
      "game!main;game!draw;libGL.so.1!glDrawArrays;iris_dri.so!0x20;libdrm.so.2!drmIoctl;"
      "[kernel.kallsyms]!do_syscall_64");
  ls_sketch_run (&sketch, 6, 3, "game!main;game!load;libc.so.6!malloc;libc.so.6!_int_malloc");
  ls_sketch_run (&sketch, 9, 1, "game!main;iris_dri.so!0x30;game!on_debug_message");
  drivers = finish (&sketch);
  assert_tree (drivers, LS_DRIVERS_BY_MODULE,
               "iris_dri.so=6(glDrawArrays=6(draw=6)) libc.so.6=3(malloc=3(load=3))");
  assert_tree (drivers, LS_DRIVERS_BY_FUNCTION,
               "draw=6(glDrawArrays=6(iris_dri.so=6)) load=3(malloc=3(libc.so.6=3))");
  g_assert_cmpint (drivers->cpu_time_ns, ==, 10 * LS_MS);
  g_assert_cmpfloat_with_epsilon (drivers->shares[LS_OWNER_GPU_DRIVER], 0.6, 1e-9);
  g_assert_cmpfloat_with_epsilon (drivers->shares[LS_OWNER_PROGRAM], 0.1, 1e-9);
  g_assert_cmpfloat_with_epsilon (drivers->symbol_coverage, 0.6, 1e-9);
  g_assert_cmpstr (drivers->hottest, ==, "_int_malloc");
  g_assert_cmpstr (g_array_index (drivers->gpu_modules, LsModuleShare, 0).name, ==, "iris_dri.so");
}

static void
test_cut_stacks (void)
{
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsDrivers) drivers = NULL;

  ls_sketch_slice (&sketch, "Frame", 0, 7);
  ls_sketch_slice (&sketch, "Grass", 0, 5);
  ls_sketch_slice (&sketch, "IDirect3DDevice9::DrawPrimitive", 0, 4);
  ls_sketch_run (&sketch, 0, 3, "nvd3dum.dll!nvd3dum.dll+0x10");
  ls_sketch_run (&sketch, 3, 4, "game!game+0x40;nvd3dum.dll!nvd3dum.dll+0x10");
  ls_sketch_run (&sketch, 7, 3, "nvd3dum.dll!nvd3dum.dll+0x10");
  drivers = finish (&sketch);
  assert_tree (drivers, LS_DRIVERS_BY_MODULE,
               "nvd3dum.dll=10([unknown call]=6([not charged]=3 Frame=2 Grass=1) "
               "IDirect3DDevice9::DrawPrimitive=4(Grass=4))");
  g_assert_cmpfloat_with_epsilon (drivers->cut_share, 0.3, 1e-9);
}

static void
test_workers (void)
{
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsDrivers) drivers = NULL;

  ls_sketch_run (&sketch, 0, 1, "game!main");
  ls_sketch_add_track (&sketch, LS_LANE_THREAD, "game:gdrv0");
  ls_sketch_run (&sketch, 0, 8, "libc.so.6!memcpy");
  ls_sketch_add_track (&sketch, LS_LANE_THREAD, "game");
  ls_sketch_run (&sketch, 0, 4, "libc.so.6!clone;libcuda.so.1!0x1");
  /* Neither of these is the driver's: one's stacks are cut, and a library drives the other. */
  ls_sketch_add_track (&sketch, LS_LANE_THREAD, "Render");
  ls_sketch_run (&sketch, 0, 2, "libcuda.so.1!0x1");
  ls_sketch_add_track (&sketch, LS_LANE_THREAD, "Engine");
  ls_sketch_run (&sketch, 0, 1, "libc.so.6!clone;libengine.so!0x2;libcuda.so.1!0x1");
  drivers = finish (&sketch);
  assert_tree (drivers, LS_DRIVERS_BY_FUNCTION,
               "[driver’s worker threads]=12(libc.so.6=8 libcuda.so.1=4) "
               "[not charged]=3([unknown call]=3(libcuda.so.1=3))");
}

static void
test_weights (void)
{
  LsSketch hybrid = ls_sketch_start (), old = ls_sketch_start ();
  g_autoptr (LsDrivers) cycles = NULL, counts = NULL;

  ls_sketch_sample (&hybrid, "cpu_core/cycles/", 9000, 0, 5, "game!main");
  ls_sketch_sample (&hybrid, "cpu_atom/cycles/", 9000, 5, 3, "game!main");
  ls_sketch_sample (&hybrid, "cpu_core/cycles/u", 9000, 0, 4, "game!main");
  ls_sketch_sample (&hybrid, "page-faults", 1, 0, 50, "game!main");
  cycles = finish (&hybrid);
  g_assert_cmpuint (cycles->n_samples, ==, 8);
  g_assert_cmpint (cycles->cpu_time_ns, ==, LS_NO_TIME);
  ls_sketch_sample (&old, "cpu-clock", 1, 0, 5, "game!main");
  counts = finish (&old);
  g_assert_false (counts->is_time);
}

static void
test_calls (void)
{
  LsSketch sketch = ls_sketch_start ();
  g_autoptr (LsDrivers) drivers = NULL;
  const LsDriverThread *thread;

  ls_sketch_slice (&sketch, "Step", 0, 20);
  ls_sketch_slice (&sketch, "cudaLaunchKernel", 1, 4);
  ls_sketch_slice (&sketch, "cuLaunchKernel", 2, 2);
  ls_sketch_slice (&sketch, "cudaDeviceSynchronize", 5, 10);
  ls_sketch_slice (&sketch, "cudaLaunchKernel", 20, 1);
  drivers = finish (&sketch);
  assert_tree (
      drivers, LS_DRIVERS_BY_MODULE,
      "CUDA=3(cudaLaunchKernel=2(Step=1 [outside any slice]=1) cudaDeviceSynchronize=1(Step=1))");
  thread = &g_array_index (drivers->threads, LsDriverThread, 0);
  g_assert_cmpuint (thread->gpu.weight, ==, 5 * LS_MS);
  g_assert_cmpuint (thread->gpu_waiting.weight, ==, 10 * LS_MS);
  g_assert_true (isnan (drivers->symbol_coverage));
}

/* Parents come before their children, and nothing inside the outermost call counts. */
static const char *
find_plainly (const GArray *slices, gint64 time_ns, LsTrueKind kind)
{
  const char *name = "";

  for (guint i = 0; i < slices->len; i++)
    {
      const LsTrueSlice *slice = &g_array_index (slices, LsTrueSlice, i);

      if (time_ns < slice->start_ns || time_ns >= slice->end_ns)
        continue;
      if (slice->kind == kind)
        name = slice->name;
      if (slice->kind == LS_TRUE_CALL)
        break;
    }
  return name;
}

static void
test_enclosing (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) bytes =
      ls_generate_trace_bytes (&(LsTraceShape){ 60000, 1, 40, 7, TRUE }, &truth);
  g_autoptr (GArray) slices = truth.slices;
  g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);
  g_autoptr (LsEnclosing) enclosing = NULL;
  guint n_calls = 0;

  for (guint i = 0; enclosing == NULL; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_THREAD)
      enclosing = ls_enclosing_new (capture, ls_capture_get_lane (capture, i));
  for (guint i = 0; i < slices->len; i += 199)
    {
      const LsTrueSlice *slice = &g_array_index (slices, LsTrueSlice, i);
      gint64 time_ns = i % 2 ? slice->start_ns : slice->end_ns;
      LsEnclosure found = ls_enclosing_find (enclosing, time_ns);

      g_assert_cmpstr (ls_capture_get_name (capture, found.api_call), ==,
                       find_plainly (slices, time_ns, LS_TRUE_CALL));
      g_assert_cmpstr (ls_capture_get_name (capture, found.slice), ==,
                       find_plainly (slices, time_ns, LS_TRUE_SLICE));
      n_calls += found.api_call != 0;
    }
  g_assert_cmpuint (n_calls, >, 0);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/drivers/stacks", test_stacks);
  g_test_add_func ("/drivers/cut-stacks", test_cut_stacks);
  g_test_add_func ("/drivers/workers", test_workers);
  g_test_add_func ("/drivers/weights", test_weights);
  g_test_add_func ("/drivers/calls", test_calls);
  g_test_add_func ("/drivers/enclosing", test_enclosing);
  return g_test_run ();
}
