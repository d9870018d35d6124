/* The frames, counters and systems of two captures, compared. */
#include "model/analysis/compare/counter-differences.h"
#include "model/analysis/compare/frame-differences.h"
#include "model/analysis/compare/system-differences.h"
#include "tests/frame-makers.h"
#include "tests/support.h"

typedef LsTable *(*NewTable) (const LsPair *pair, GCancellable *cancellable);

static LsTable *
compare (NewTable new_table, const char *text_a, const char *text_b, LsRange range_b)
{
  g_autoptr (LsCapture) a = ls_test_load (text_a);
  g_autoptr (LsCapture) b = ls_test_load (text_b);
  LsPairWish wish = { { ls_scope_of_range (a, LS_RANGE_ALL), ls_scope_of_range (b, range_b) },
                      .source = LS_N_COMPARE_SOURCES,
                      .norm = LS_N_NORMS };
  g_autoptr (LsPair) pair = ls_pair_new (&wish, NULL);

  return new_table (pair, NULL);
}

/* Asserts that the cells under @keys, with a semicolon after each row, contain @expected. */
static void
check_rows (const LsTable *table, const char *keys, const char *expected)
{
  g_autoptr (GString) text = g_string_new ("^");
  g_auto (GStrv) wanted = g_strsplit (keys, " ", 0);
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);

  for (guint64 row = 0; row < ls_table_count_rows (table); row++)
    {
      LsTableCell cells[LS_TABLE_MAX_COLUMNS];

      ls_table_get_row (table, row, cells);
      for (char **key = wanted; *key != NULL; key++)
        for (guint i = 0; i < n_columns; i++)
          if (g_str_equal (columns[i].key, *key))
            {
              g_autofree char *words = ls_table_cell_dup_words (&cells[i], columns[i].type);

              g_string_append_printf (text, "%s%s", cells[i].is_unmeasured ? "-" : words,
                                      key[1] ? " " : ";");
            }
    }
  if (strstr (g_string_append_c (text, '$')->str, expected) == NULL)
    g_assert_cmpstr (text->str, ==, expected);
}

static void
test_frame_figures (void)
{
  g_autofree char *a =
      ls_test_dup_frame_log ("game", (LsTestLogFrame){ 9, 1, 2 }, (LsTestLogFrame){ 0 });
  g_autofree char *b =
      ls_test_dup_frame_log ("game", (LsTestLogFrame){ 11, 1, 2 }, (LsTestLogFrame){ 39, 1, 2 });
  g_autoptr (LsTable) table = compare (ls_frame_difference_table_new, a, b, LS_RANGE_ALL);
  g_autoptr (LsTable) lacking = compare (ls_frame_difference_table_new, a,
                                         "[{'ph':'X','name':'x','ts':0,'dur':5}]", LS_RANGE_ALL);

  check_rows (table, "id a b delta delta_percent",
              ";median_ms 10 12 2 20.00;p90_ms 10 12 2 20.00;");
  check_rows (table, "id a b delta delta_percent", ";longest_ms 10 40 30 300.00;stutters 0 1 1 -;");
  check_rows (table, "id delta_text delta_percent_text", ";low1_fps −75.0 −75.0 %;");
  check_rows (lacking, "id a b delta", ";mean_ms 10 - -;");
}

static char *
dup_random_log (GRand *random, guint n_frames)
{
  GString *log =
      g_string_new ("Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,"
                    "Dropped,TimeInSeconds,MsBetweenPresents,MsInPresentAPI\n");
  guint now_us = 0;

  for (guint i = 0; i < n_frames; i++)
    {
      guint time_us = (guint) g_rand_int_range (random, 4000, i % 211 == 7 ? 300000 : 9000);

      now_us += time_us;
      g_string_append_printf (log, "game,1,0x1,DXGI,0,0,0,%u.%06u,%u.%03u,0.1\n", now_us / 1000000,
                              now_us % 1000000, time_us / 1000, time_us % 1000);
    }
  return g_string_free (log, FALSE);
}

static void
check_columns (const LsFrameOverlay *overlay, LsSide side, LsFrameAxis axis, guint n_columns)
{
  const LsFrameSeries *series = &overlay->sides[side];
  gint64 length = ls_frame_overlay_measure (overlay, axis);
  g_autofree guint *indexes = g_new0 (guint, n_columns);

  ls_frame_overlay_fill_columns (overlay, side, axis, indexes, n_columns);
  for (guint column = 0; column < n_columns; column++)
    {
      gint64 from = length * column / n_columns,
             to = MAX (length * (column + 1) / n_columns, from + 1);
      gint64 slowest_ns = -1;

      for (guint i = series->first; i < series->end; i++)
        {
          const LsFrame *frame = ls_frames_get (series->set->frames, i);
          gint64 start =
              axis == LS_AXIS_TIME ? frame->start_ns - series->origin_ns : i - series->first;
          gint64 end = axis == LS_AXIS_TIME ? frame->end_ns - series->origin_ns : start + 1;

          if (start < to && !ls_span_is_before (start, end, from))
            slowest_ns = MAX (slowest_ns, frame->frame_ns);
        }
      g_assert_cmpint (indexes[column] == LS_NO_FRAME
                           ? -1
                           : ls_frames_get (series->set->frames, indexes[column])->frame_ns,
                       ==, slowest_ns);
    }
}

static void
check_bins (const LsFrameOverlay *overlay, LsSide side)
{
  const LsFrameSeries *series = &overlay->sides[side];
  double sum = 0;

  for (guint bin = 0; bin < overlay->n_bins; bin++)
    {
      gint64 low_ns = overlay->low_ns + bin * overlay->bin_ns;
      gint64 high_ns =
          overlay->is_open && bin + 1 == overlay->n_bins ? G_MAXINT64 : low_ns + overlay->bin_ns;
      guint count = 0;

      for (guint i = series->first; i < series->end; i++)
        count += ls_frames_get (series->set->frames, i)->frame_ns >= low_ns
                 && ls_frames_get (series->set->frames, i)->frame_ns < high_ns;
      g_assert_cmpuint (series->counts[bin], ==, count);
      sum += ls_frame_overlay_get_share (overlay, side, bin);
    }
  g_assert_cmpfloat_with_epsilon (sum, 1, 1e-9);
}

static void
test_frame_overlay (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  g_autofree char *a = dup_random_log (random, 3000);
  g_autofree char *b = dup_random_log (random, 900);
  g_autoptr (LsTable) table =
      compare (ls_frame_difference_table_new, a, b, (LsRange){ 1000000000, 4000000000 });
  const LsFrameOverlay *overlay = ls_frame_difference_table_get_overlay (table);

  g_assert_cmpuint (overlay->sides[LS_SIDE_B].first, >, 0);
  g_assert_true (overlay->is_open);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      check_bins (overlay, side);
      for (guint n_columns = 1; n_columns < 5000; n_columns *= 17)
        {
          check_columns (overlay, side, LS_AXIS_NUMBER, n_columns);
          check_columns (overlay, side, LS_AXIS_TIME, n_columns);
        }
    }
}

#define POINT(pid, name, time, value)                                                              \
  "{'ph':'C','pid':" #pid ",'name':'" name "','ts':" #time ",'args':{'value':" #value "}},"
#define PROCESS(pid)                                                                               \
  "{'ph':'M','pid':" #pid ",'name':'process_name','args':{'name':'game'}},{'ph':'X','pid':" #pid   \
  ",'name':'x','ts':0,'dur':100}]"

static void
test_counters (void)
{
  const char *a = "[" POINT (1, "heap", 0, 10) POINT (1, "heap", 100, 10) POINT (1, "same", 0, 5)
      POINT (1, "gone", 0, 1) POINT (1, "draws", 0, 200) POINT (1, "misses", 0, 0) PROCESS (1);
  const char *b = "[" POINT (2, "heap", 0, 10) POINT (2, "heap", 50, 20) POINT (2, "heap", 100, 20)
      POINT (2, "same", 0, 5) POINT (2, "new", 0, 2) POINT (2, "draws", 0, 50)
          POINT (2, "misses", 0, 3) PROCESS (2);
  g_autoptr (LsTable) table = compare (ls_counter_difference_table_new, a, b, LS_RANGE_ALL);
  g_autoptr (LsTable) late =
      compare (ls_counter_difference_table_new, a, b, (LsRange){ 60000, 90000 });
  g_autoptr (LsTable) lacking =
      compare (ls_counter_difference_table_new, a, "[" PROCESS (2), LS_RANGE_ALL);

  check_rows (
      table, "name a_mean b_mean delta_percent",
      "^misses 0 3 -;draws 200 50 -75.00;heap 10 15 50.00;same 5 5 0.00;gone 1 - -;new - 2 -;$");
  check_rows (table, "name b_minimum b_maximum state",
              ";heap 10 20 both;same 5 5 both;gone - - only_a;");
  check_rows (late, "name a_mean b_mean", ";heap 10 20;");
  g_assert_true (ls_counter_difference_table_has_side (lacking, LS_SIDE_A));
  g_assert_false (ls_counter_difference_table_has_side (lacking, LS_SIDE_B));
}

#define NOTES(notes)                                                                               \
  "{'otherData':{" notes "},'traceEvents':[{'ph':'X','name':'x','ts':0,'dur':5}]}"

static void
test_system (void)
{
  g_autoptr (LsTable) table = compare (
      ls_system_difference_table_new,
      NOTES ("'trace_id':'1','rank':3,'cuda_driver_version':12040,'command_line':'/tmp/"
             "a','OS':'Plan','cpu-brand':'Z','num-cpus':4"),
      NOTES ("'trace_id':'2','rank':3,'cuda_driver_version':12090,'Command':'/tmp/b','num-cpus':4"),
      LS_RANGE_ALL);

  check_rows (table, "id a b state",
              "^gpu_driver CUDA 12.4 CUDA 12.9 differs;command_line /tmp/a /tmp/b differs;cpu Z, 4 "
              "logical cores 4 logical cores partial;os Plan - only_a;");
  check_rows (table, "id state",
              ";format same;duration same;noted:rank same;noted:trace_id incidental;$");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/pair-tables/frame-figures", test_frame_figures);
  g_test_add_func ("/pair-tables/frame-overlay", test_frame_overlay);
  g_test_add_func ("/pair-tables/counters", test_counters);
  g_test_add_func ("/pair-tables/system", test_system);
  return g_test_run ();
}
