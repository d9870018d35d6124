/* Sorting, outlines and exports. */
#include "model/export/outline-writer.h"
#include "tests/sample-table.h"
#include "tests/support.h"

#define N_ROWS 5000

typedef struct
{
  const LsTable *table;
  guint column;
  gboolean descends;
} PlainSort;

static int
compare_plainly (gconstpointer a, gconstpointer b, gpointer data)
{
  const PlainSort *sort = data;
  LsTableCell cells[2][LS_TABLE_MAX_COLUMNS];
  const LsTableCell *one = &cells[0][sort->column];
  const LsTableCell *other = &cells[1][sort->column];
  int order;

  ls_table_get_row (sort->table, *(const guint32 *) a, cells[0]);
  ls_table_get_row (sort->table, *(const guint32 *) b, cells[1]);
  if (one->is_unmeasured || other->is_unmeasured)
    return one->is_unmeasured - other->is_unmeasured;
  if (one->text != NULL)
    {
      order = g_ascii_strcasecmp (one->text, other->text);
      order = order != 0 ? order : strcmp (one->text, other->text);
    }
  else
    order = (one->number > other->number) - (one->number < other->number)
            + (one->decimal > other->decimal) - (one->decimal < other->decimal);
  return sort->descends ? -order : order;
}

static LsTable *
new_random_table (void)
{
  static const char *const names[] = { "beta", "Alpha", "alpha", "Gamma", "_start", "éclair" };
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autofree LsSampleRow *rows = g_new (LsSampleRow, N_ROWS);

  for (guint i = 0; i < N_ROWS; i++)
    rows[i] =
        (LsSampleRow){ names[g_rand_int (random) % G_N_ELEMENTS (names)],
                       g_rand_int_range (random, -300, 300) * G_GINT64_CONSTANT (1000000000000000),
                       i % 7 == 0 ? NAN
                                  : g_rand_int_range (random, -50, 50) * (i % 2 ? 1e-9 : -1e200) };
  return ls_sample_table_new (rows, N_ROWS, 0);
}

static void
test_sorting (void)
{
  g_autoptr (LsTable) table = new_random_table ();
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);

  for (guint i = 0; i < 2 * n_columns; i++)
    {
      gboolean is_reversed = i % 2 == 1;
      PlainSort plain = { table, i / 2, (columns[i / 2].type != LS_COLUMN_TEXT) != is_reversed };
      g_autoptr (LsOutline) outline =
          ls_outline_new (table, (LsTableSort){ columns[i / 2].key, is_reversed }, NULL, NULL);
      guint32 expected[N_ROWS];

      for (guint32 row = 0; row < N_ROWS; row++)
        expected[row] = row;
      g_qsort_with_data (expected, N_ROWS, sizeof *expected, compare_plainly, &plain);
      for (guint line = 0; line < N_ROWS; line++)
        g_assert_cmpuint (ls_outline_get_line (outline, line).index, ==, expected[line]);
      g_assert_cmpuint (ls_outline_find_row (outline, LS_NO_LINE, expected[77]), ==, 77);
    }
}

static void
test_cancelled (void)
{
  g_autoptr (LsTable) table = new_random_table ();
  g_autoptr (LsOutline) outline = ls_outline_new (table, (LsTableSort){ NULL }, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GBytes) old = g_bytes_new_static ("old", 3);
  g_autofree char *path = ls_test_write_file ("kept.csv", old);
  g_autoptr (GBytes) kept = NULL;
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (ls_outline_new (table, (LsTableSort){ "name" }, NULL, cancellable));
  g_assert_false (ls_outline_export (outline, LS_OUTPUT_CSV, path, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  kept = ls_test_read_file (path);
  g_assert_true (g_bytes_equal (kept, old));
}

static const LsSampleRow fruit[] = { { "fig", 2, 0.5 }, { "apple", 3, NAN }, { "lime", 1, 2500 } };

/* "fig fig/apple ...": the path of each line. */
static char *
dup_path (const LsOutline *outline, guint64 line)
{
  GString *path = g_string_new (NULL);

  for (; line != LS_NO_LINE; line = ls_outline_get_line (outline, line).parent)
    {
      LsLine row = ls_outline_get_line (outline, line);
      LsTableCell cells[LS_TABLE_MAX_COLUMNS];

      ls_table_get_row (row.table, row.index, cells);
      g_string_prepend (path, cells[0].text);
      g_string_prepend_c (path, '/');
    }
  return g_string_free (path, FALSE);
}

/* The lines as a plain list of paths, in which expanding inserts and collapsing removes. */
static void
toggle_plainly (GPtrArray *paths, guint line, gboolean expands)
{
  static const char *const by_count[] = { "apple", "fig", "lime" };
  g_autofree char *prefix = g_strconcat (paths->pdata[line], "/", NULL);

  while (line + 1 < paths->len && g_str_has_prefix (paths->pdata[line + 1], prefix))
    g_ptr_array_remove_index (paths, line + 1);
  for (guint i = 0; expands && i < G_N_ELEMENTS (by_count); i++)
    g_ptr_array_insert (paths, (int) (line + 1 + i), g_strconcat (prefix, by_count[i], NULL));
}

static void
check_carry_over (const LsOutline *outline)
{
  const LsSampleRow others[] = { fruit[2], fruit[1], { "plum" } };
  g_autoptr (LsTable) table = ls_sample_table_new (others, G_N_ELEMENTS (others), G_MAXUINT);
  g_autoptr (LsOutline) next = ls_outline_new (table, (LsTableSort){ "name", TRUE }, outline, NULL);

  for (guint64 line = 0; line < ls_outline_count_lines (outline); line++)
    {
      g_autofree char *path = dup_path (outline, line);
      g_autofree char *followed = dup_path (next, ls_outline_follow (next, outline, line, NULL));

      g_assert_cmpstr (followed, ==, strstr (path, "fig") ? "" : path);
    }
}

static void
test_outline (void)
{
  g_autoptr (LsTable) table = ls_sample_table_new (fruit, G_N_ELEMENTS (fruit), G_MAXUINT);
  g_autoptr (LsOutline) outline = ls_outline_new (table, (LsTableSort){ "count" }, NULL, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GRand) random = g_rand_new_with_seed (9);

  g_ptr_array_add (paths, g_strdup (""));
  toggle_plainly (paths, 0, TRUE);
  g_ptr_array_remove_index (paths, 0);
  for (guint step = 0; step < 150; step++)
    {
      g_autoptr (LsOutline) before = outline;
      guint line = (guint) g_rand_int_range (random, 0, (int) paths->len);
      gboolean expands = !ls_outline_get_line (before, line).is_expanded;

      outline =
          expands ? ls_outline_expand (before, line, NULL) : ls_outline_collapse (before, line);
      toggle_plainly (paths, line, expands);
      g_assert_cmpuint (ls_outline_count_lines (outline), ==, paths->len);
      for (guint i = 0; i < paths->len; i++)
        {
          g_autofree char *path = dup_path (outline, i);

          g_assert_cmpstr (path, ==, paths->pdata[i]);
        }
      check_carry_over (outline);
    }
}

static const struct CopyCase
{
  const char *path;
  LsOutputFormat format;
  const char *expected;
} copy_cases[] = {
  { "/tables/copy/text", LS_OUTPUT_TEXT,
    "Name     Count         Level\n"
    "apple        3  not measured\n"
    "  apple      3  not measured\n"
    "  fig        2           0.5\n" },
  { "/tables/copy/markdown", LS_OUTPUT_MARKDOWN,
    "| Name | Count | Level |\n| --- | ---: | ---: |\n| apple | 3 | not measured |\n"
    "| \u2003apple | 3 | not measured |\n| \u2003fig | 2 | 0.5 |\n" },
  { "/tables/copy/csv", LS_OUTPUT_CSV,
    "name,count,level,length,depth\napple,3,,5,0\napple,3,,5,1\nfig,2,0.5,3,1\n" },
};

static void
test_copy (gconstpointer data)
{
  const struct CopyCase *copy = data;
  g_autoptr (LsTable) table = ls_sample_table_new (fruit, G_N_ELEMENTS (fruit), 1);
  g_autoptr (LsOutline) sorted = ls_outline_new (table, (LsTableSort){ "name" }, NULL, NULL);
  g_autoptr (LsOutline) outline = ls_outline_expand (sorted, 0, NULL);
  g_autofree char *text = ls_outline_dup_text (outline, copy->format, 0, 3, NULL);

  g_assert_cmpstr (text, ==, copy->expected);
}

static void
test_hostile_text (void)
{
  static const LsSampleRow rows[] = { { "=SUM(A1)" }, { "a\",\n<b>|[x](y)" }, { "\x1b[2J" } };
  g_autoptr (LsTable) table = ls_sample_table_new (rows, G_N_ELEMENTS (rows), 0);
  g_autoptr (LsOutline) outline = ls_outline_new (table, (LsTableSort){ NULL }, NULL, NULL);
  g_autofree char *csv = ls_outline_dup_text (outline, LS_OUTPUT_CSV, 0, 3, NULL);
  g_autofree char *markdown = ls_outline_dup_text (outline, LS_OUTPUT_MARKDOWN, 0, 3, NULL);
  g_autofree char *text = ls_outline_dup_text (outline, LS_OUTPUT_TEXT, 0, 3, NULL);
  g_autofree char *path = ls_test_path ("rows.json");
  g_autofree char *json = NULL;

  g_assert_nonnull (strstr (csv, "\n'=SUM(A1),"));
  g_assert_nonnull (strstr (csv, "\n\"a\"\",\n<b>|[x](y)\","));
  g_assert_nonnull (strstr (markdown, "\\<b\\>\\|\\[x\\](y)"));
  g_assert_null (strchr (csv, '\x1b'));
  g_assert_null (strchr (text, '\x1b'));

  g_assert_true (ls_outline_export (outline, LS_OUTPUT_JSON, path, NULL, NULL));
  g_assert_true (g_file_get_contents (path, &json, NULL, NULL));
  g_assert_nonnull (strstr (json, "\"=SUM(A1)\""));
  g_assert_nonnull (strstr (json, "\"\\u001b[2J\""));
  g_assert_nonnull (strstr (json, "\"a\\\",\\"));
}

static void
test_shares (void)
{
  static const struct
  {
    double share;
    const char *words;
  } cases[] = { { 0, "0.0 %" },
                { 0.0001, "<0.1 %" },
                { 0.007, "0.7 %" },
                { 0.99999, "99.9 %" },
                { 1, "100.0 %" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *words =
          ls_table_cell_dup_words (&(LsTableCell){ .decimal = cases[i].share }, LS_COLUMN_SHARE);

      g_assert_cmpstr (words, ==, cases[i].words);
    }
}

static void
test_failed_export (void)
{
  g_autoptr (LsTable) table = ls_sample_table_new (fruit, G_N_ELEMENTS (fruit), 0);
  g_autoptr (LsOutline) outline = ls_outline_new (table, (LsTableSort){ NULL }, NULL, NULL);
  g_autofree char *path = ls_test_path ("missing/rows.csv");
  g_autoptr (GError) error = NULL;

  g_assert_false (ls_outline_export (outline, LS_OUTPUT_CSV, path, NULL, &error));
  g_assert_nonnull (error);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/tables/sorting", test_sorting);
  g_test_add_func ("/tables/cancelled", test_cancelled);
  g_test_add_func ("/tables/outline", test_outline);
  LS_TEST_ADD_CASES (copy_cases, test_copy);
  g_test_add_func ("/tables/hostile-text", test_hostile_text);
  g_test_add_func ("/tables/shares", test_shares);
  g_test_add_func ("/tables/failed-export", test_failed_export);
  return g_test_run ();
}
