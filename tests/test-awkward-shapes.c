/* Each awkward shape keeps all its slices, imported and saved. benchmark-shapes.c measures them. */
#include "model/analysis/counts.h"
#include "tests/awkward-shapes.h"
#include "tests/support.h"

static void
check (const LsAwkwardShape *shape, guint size, guint *n_lanes, guint *n_rows)
{
  guint64 n_slices;
  g_autoptr (GBytes) trace = ls_awkward_shape_generate (shape, size, &n_slices);
  g_autoptr (LsCapture) imported = ls_test_load_bytes (trace);
  g_autoptr (LsCapture) saved = ls_test_reopen (imported);
  guint64 n_read = 0;

  for (guint32 id = 0; id < saved->rows->len; id++)
    {
      g_autoptr (GArray) events = ls_test_list_events (ls_capture_get_row (saved, id));

      n_read += events->len;
    }
  g_assert_cmpuint (n_read, ==, n_slices);
  g_assert_cmpuint (ls_counts_compute (saved, LS_RANGE_ALL).slices, ==, n_slices);
  g_assert_null (ls_problems_find_loss (saved->problems));
  *n_lanes = saved->lanes->len;
  *n_rows = saved->rows->len;
}

static const struct Case
{
  const char *path;
  guint size, n_lanes, n_rows;
} cases[] = {
  { "/shapes/in-order", 10000, 1, 1 },      { "/shapes/reversed", 10000, 1, 1 },
  { "/shapes/random-order", 10000, 1, 1 },  { "/shapes/distinct-names", 10000, 1, 1 },
  { "/shapes/deep", 10000, 1, 10000 },      { "/shapes/overlapping", 10000, 1, 10000 },
  { "/shapes/huge-arguments", 1000, 1, 1 }, { "/shapes/links", 10000, 2, 2 },
  { "/shapes/lanes", 10000, 10000, 10000 },
};

static void
test_shape (gconstpointer data)
{
  const struct Case *expected = data;
  g_autofree char *name = g_path_get_basename (expected->path);
  guint n_lanes, n_rows;

  check (ls_awkward_shape_find (name), expected->size, &n_lanes, &n_rows);
  g_assert_cmpuint (n_lanes, ==, expected->n_lanes);
  g_assert_cmpuint (n_rows, ==, expected->n_rows);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_shape);
  return g_test_run ();
}
