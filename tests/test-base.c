#include <json-glib/json-glib.h>

#include "model/base/decimal.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "model/builder/api-names.h"
#include "model/builder/sorter.h"
#include "model/export/table-writer.h"
#include "model/query/viewport.h"
#include "tests/support.h"

#define REFUSED G_MININT64

static void
test_decimal (void)
{
  static const struct
  {
    const char *text;
    gint64 thousandths;
  } cases[] = {
    { "0", 0 },
    { "12", 12000 },
    { "1712195495519689.047", 1712195495519689047 },
    { "1.5", 1500 },
    { ".5", 500 },
    { "7.", 7000 },
    { "+2", 2000 },
    { "-1.25", -1250 },
    { "1e3", 1000000 },
    { "1.7E+15", 1700000000000000000 },
    { "25e-3", 25 },
    { "1e-9", 0 },
    { "0.0005", 1 },
    { "1234.5669999999998", 1234567 },
    { "-0.0004", 0 },
    { "00000000000000000000001", 1000 },
    { "0e999999999999999999999", 0 },
    { "", REFUSED },
    { "-", REFUSED },
    { ".", REFUSED },
    { "1e", REFUSED },
    { "1x", REFUSED },
    { "1.2.3", REFUSED },
    { "nan", REFUSED },
    { "1e16", REFUSED },
    { "9999999999999999", REFUSED },
    { "18446744073709551617", REFUSED },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      LsDecimal value;
      gboolean is_read = ls_decimal_parse (cases[i].text, strlen (cases[i].text), 3, &value);

      g_assert_cmpint (is_read ? ls_decimal_round (value) : REFUSED, ==, cases[i].thousandths);
    }
}

static void
assert_text (char *taken, const char *expected)
{
  g_assert_cmpstr (taken, ==, expected);
  g_free (taken);
}

static void
test_units (void)
{
  assert_text (ls_format_duration (0), "0 ns");
  assert_text (ls_format_duration (999), "999 ns");
  assert_text (ls_format_duration (12600000), "12.60 ms");
  assert_text (ls_format_duration (272895000), "272.9 ms");
  assert_text (ls_format_time (2848400000, 2848400000), "2.8484 s");
  assert_text (ls_format_time (1000001, 1000), "1000.001 µs");
  assert_text (ls_format_value (1.02e9), "1.02 G");
  assert_text (ls_format_share (0.001), "<1 %");
  assert_text (ls_format_share (0.999), "99 %");
  assert_text (ls_text_dup_line ("a\033[2J\n\xff\xe2\x80\xa8z", 0),
               "a\\x1b[2J\\x0a\xef\xbf\xbd\\u2028z");
  assert_text (ls_text_dup_line ("日本語です", 3), "日本語…");
}

/* Wraps @tail after as many letters as leave @room columns of the line. */
static void
assert_wraps (gsize room, const char *tail, const char *expected)
{
  g_autofree char *letters = g_strnfill (100 - room, 'a');
  g_autofree char *line = g_strconcat (letters, tail, NULL);
  g_autoptr (GString) out = g_string_new (NULL);

  ls_text_append_wrapped (out, line, 0, 2);
  g_assert_true (g_str_has_prefix (out->str, letters));
  g_assert_cmpstr (out->str + 100 - room, ==, expected);
}

static void
test_wrapping (void)
{
  assert_wraps (4, " one two", " one\n  two\n");
  assert_wraps (3, " one two", "\n  one two\n");
  assert_wraps (5, "没有空格", "没有\n  空格\n");
  assert_wraps (4, "句号。之后", "句\n  号。之后\n");
  assert_wraps (4, "左（括号）", "左\n  （括号）\n");
  assert_wraps (6, "用“--limit”", "用\n  “--limit”\n");
}

static void
test_range (void)
{
  static const char *const refused[] = { "",       "1s",       "1:2",   "2s:1s", "1s:1s",
                                         "-1s:2s", "1s:2s:3s", "1h:2h", "s:ms" };
  LsRange range;

  g_assert_true (ls_parse_range ("1.5s:1520ms", &range, NULL));
  g_assert_cmpint (range.start_ns, ==, 1500000000);
  g_assert_cmpint (range.end_ns, ==, 1520000000);
  g_assert_true (ls_parse_range ("0: 4 µs", &range, NULL));
  g_assert_cmpint (range.end_ns, ==, 4000);
  g_assert_true (ls_parse_range ("7ns:", &range, NULL));
  g_assert_cmpint (range.end_ns, ==, LS_RANGE_ALL.end_ns);
  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (ls_parse_range (refused[i], &range, NULL));
}

static void
test_api_names (void)
{
  static const char *const cases[][3] = {
    { "vkQueueSubmit", "", "Vulkan" },
    { "glTexImage2D", "gpu", "OpenGL" },
    { "glXSwapBuffers", "", "OpenGL" },
    { "cuLaunchKernel", "", "CUDA" },
    { "hipGraphLaunch", "cuda_runtime", "HIP" },
    { "ID3D12CommandQueue::Signal", "", "Direct3D" },
    { "submit", "render,Vulkan", "Vulkan" },
    { "glTF", "", NULL },
    { "cuBLAS", "", NULL },
    { "close", "gpu", NULL },
    { "vkThing::update", "", NULL },
    { "global", "glue", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (ls_find_api (cases[i][0], cases[i][1]), ==, cases[i][2]);
}

static int
compare_records (gconstpointer first, gconstpointer second)
{
  const LsRecord *a = first;
  const LsRecord *b = second;

  if (a->key != b->key)
    return a->key < b->key ? -1 : 1;
  return a->subkey != b->subkey ? (int) (a->subkey - b->subkey) : a->rank - b->rank;
}

/* g_array_sort() is stable too, so ties must come out alike. */
static void
test_sorter (gconstpointer budget)
{
  g_autoptr (LsSortPool) pool = ls_sort_pool_new (GPOINTER_TO_SIZE (budget));
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (LsRecord));
  LsSorter *sorter = ls_sorter_new (pool);
  LsSorter *neighbour = ls_sorter_new (pool);
  LsRecord record;

  for (guint i = 0; i < 30000; i++)
    {
      record = (LsRecord){ g_rand_int_range (dice, -300, 300) * (G_MAXINT64 / 300),
                           g_rand_int_range (dice, -2, 2),
                           G_MAXUINT64 - i,
                           g_rand_int (dice),
                           i,
                           i + 1,
                           i + 2,
                           (guint16) (i % 3),
                           7 };
      g_array_append_val (expected, record);
      ls_sorter_push (sorter, &record);
    }
  g_array_sort (expected, compare_records);
  for (guint i = 0; i < expected->len; i++)
    {
      g_assert_true (ls_sorter_next (sorter, &record));
      g_assert_cmpmem (&record, sizeof record, &g_array_index (expected, LsRecord, i),
                       sizeof record);
      ls_sorter_push (neighbour, &record);
    }
  g_assert_false (ls_sorter_next (sorter, &record));
  g_assert_true (ls_sort_pool_check (pool, NULL));
}

static void
test_viewport (void)
{
  const gint64 year_ns = G_GINT64_CONSTANT (31536000000000000);
  LsViewport viewport = ls_viewport_make (year_ns, 1000);
  gint64 anchor_ns;

  ls_viewport_zoom (&viewport, 1e9, 750);
  anchor_ns = ls_viewport_to_time (&viewport, 250);
  for (int step = 0; step < 100; step++)
    ls_viewport_zoom (&viewport, 1.4, 250);
  g_assert_cmpfloat (viewport.span_ns, ==, LS_VIEWPORT_MIN_SPAN_NS);
  g_assert_cmpint (ls_viewport_to_time (&viewport, 250), ==, anchor_ns);
  g_assert_cmpfloat_with_epsilon (ls_viewport_to_x (&viewport, anchor_ns + 1)
                                      - ls_viewport_to_x (&viewport, anchor_ns),
                                  100, 1e-6);

  ls_viewport_pan (&viewport, 1e30);
  g_assert_cmpfloat_with_epsilon (ls_viewport_to_x (&viewport, year_ns), 1000, 1e-6);
  ls_viewport_zoom (&viewport, 1e-30, 10);
  g_assert_cmpint (viewport.start_ns, ==, 0);
  g_assert_cmpfloat (viewport.span_ns, ==, (double) year_ns);
}

static const char hostile[] = "=<b>|\"x\",\033[1m\x1f";

static char *
write_table (LsOutputFormat format)
{
  static const LsColumn columns[] = { { "time_ns", "Time", LS_COLUMN_DURATION },
                                      { "name", "Name", LS_COLUMN_TEXT } };
  g_autofree char *path = ls_test_path ("table");
  LsJsonWriter json = { .out = fopen (path, "w") };
  LsTableWriter *table = ls_table_writer_new (&json, format, NULL, columns, G_N_ELEMENTS (columns));
  char *text = NULL;

  ls_table_writer_add (table, (LsTableCell[]){ { .number = 1500 }, { hostile } });
  ls_table_writer_add (table, (LsTableCell[]){ { .is_unmeasured = TRUE }, { "b" } });
  ls_table_writer_finish (table);
  fclose (json.out);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
test_tables (void)
{
  g_autofree char *json = write_table (LS_OUTPUT_JSON);
  g_autoptr (JsonNode) rows = json_from_string (json, NULL);

  g_assert_cmpstr (json_object_get_string_member (
                       json_array_get_object_element (json_node_get_array (rows), 0), "name"),
                   ==, hostile);
  g_assert_true (json_object_get_null_member (
      json_array_get_object_element (json_node_get_array (rows), 1), "time_ns"));
  assert_text (write_table (LS_OUTPUT_CSV),
               "time_ns,name\n1500,\"'=<b>|\"\"x\"\",\\x1b[1m\\x1f\"\n,b\n");
  assert_text (write_table (LS_OUTPUT_TEXT),
               "        Time  Name\n     1.50 µs  =<b>|\"x\",\\x1b[1m\\x1f\nnot measured  b\n");
  assert_text (write_table (LS_OUTPUT_MARKDOWN),
               "| Time | Name |\n| ---: | --- |\n| 1.50 µs | =\\<b\\>\\|\"x\",\\\\x1b\\[1m\\\\x1f "
               "|\n| not measured | b |\n");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/base/decimal", test_decimal);
  g_test_add_func ("/base/units", test_units);
  g_test_add_func ("/base/wrapping", test_wrapping);
  g_test_add_func ("/base/range", test_range);
  g_test_add_func ("/base/api-names", test_api_names);
  g_test_add_data_func ("/base/sorter/in-memory", GSIZE_TO_POINTER (10000000), test_sorter);
  g_test_add_data_func ("/base/sorter/long-runs", GSIZE_TO_POINTER (400000), test_sorter);
  g_test_add_data_func ("/base/sorter/short-runs", GSIZE_TO_POINTER (1000), test_sorter);
  g_test_add_func ("/base/viewport", test_viewport);
  g_test_add_func ("/base/tables", test_tables);
  return g_test_run ();
}
