/* Each awkward shape keeps all its slices, imported and saved. benchmark-shapes.c measures them. */
#include "model/analysis/counts.h"
#include "tests/awkward-shapes.h"
#include "tests/support.h"

#define N_TALL_SLICES 400
#define N_TALL_FLOWS 1500
#define TALL_SPAN_US 3000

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
  { "/shapes/in-order", 10000, 1, 1 },       { "/shapes/reversed", 10000, 1, 1 },
  { "/shapes/random-order", 10000, 1, 1 },   { "/shapes/distinct-names", 10000, 1, 1 },
  { "/shapes/deep", 10000, 1, 10000 },       { "/shapes/overlapping", 10000, 1, 10000 },
  { "/shapes/huge-arguments", 1000, 1, 1 },  { "/shapes/links", 10000, 2, 2 },
  { "/shapes/deep-links", 10000, 2, 20000 }, { "/shapes/lanes", 10000, 10000, 10000 },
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

/* Lengths are distinct, so there are no ties. N_TALL_SLICES if no slice suits. */
static guint
bind_plainly (const LsRange *slices, gint64 time, gboolean joins_next)
{
  guint best = N_TALL_SLICES;
  gint64 best_cost = G_MAXINT64;

  for (guint i = 0; i < N_TALL_SLICES; i++)
    {
      gint64 length = ls_range_length (slices[i]);
      gint64 cost = joins_next ? slices[i].start_ns * TALL_SPAN_US - length
                               : (gint64) (slices[i].end_ns == time) * TALL_SPAN_US + length;
      gboolean suits = joins_next ? slices[i].start_ns >= time
                                  : slices[i].start_ns <= time && time <= slices[i].end_ns;

      if (suits && cost < best_cost)
        {
          best = i;
          best_cost = cost;
        }
    }
  return best;
}

/* Flow n starts in slice "fn" of one thread, and ends somewhere in another that has many rows. */
static char *
write_tall_trace (GString *expected)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  GString *trace = g_string_new ("[");
  LsRange slices[N_TALL_SLICES];

  for (int i = 0; i < N_TALL_SLICES; i++)
    {
      int start = g_rand_int_range (dice, 0, TALL_SPAN_US);

      slices[i] = (LsRange){ start, start + 1 + 3 * i };
      g_string_append_printf (trace, "{'ph':'X','name':'s%d','ts':%d,'dur':%d,'tid':2},", i, start,
                              1 + 3 * i);
    }
  for (int i = 0; i < N_TALL_FLOWS; i++)
    {
      int time = g_rand_int_range (dice, 0, TALL_SPAN_US * 3 / 2);
      guint target = bind_plainly (slices, time, i % 2);

      g_string_append_printf (
          trace,
          "{'ph':'X','name':'f%d','ts':%d,'dur':1,'tid':1},"
          "{'ph':'s','id':%d,'ts':%d,'tid':1},{'ph':'f',%s'id':%d,'ts':%d,'tid':2},",
          i, 2 * i, i, 2 * i, i % 2 ? "" : "'bp':'e',", i, time);
      if (target < N_TALL_SLICES)
        g_string_append_printf (expected, " f%d->s%u ", i, target);
    }
  trace->str[trace->len - 1] = ']';
  return g_string_free (trace, FALSE);
}

static void
test_flows_in_tall_lane (void)
{
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *trace = write_tall_trace (expected);
  g_autoptr (LsCapture) capture = ls_test_load (trace);
  g_autofree char *dump = ls_test_dump_links (capture);
  g_auto (GStrv) links = g_strsplit (dump, " ", -1);

  g_assert_cmpuint (capture->rows->len, >, 50);
  for (char **link = links; *link != NULL; link++)
    {
      g_autofree char *spaced = g_strconcat (" ", *link, " ", NULL);

      g_assert_cmpuint (g_string_replace (expected, spaced, "", 0), ==, 1);
    }
  g_assert_cmpstr (expected->str, ==, "");
}

static void
collect_link (const LsLink *link, gpointer links)
{
  g_array_append_vals (links, link, 1);
}

/* Across pages, and from the cache. */
static void
test_links_of_each_event (void)
{
  g_autoptr (GBytes) trace =
      ls_awkward_shape_generate (ls_awkward_shape_find ("overlapping-gpu"), 10000, NULL);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (trace);
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (LsLink));
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (LsLink));

  ls_capture_foreach_link (capture, LS_LINKS_INCOMING, 0, G_MAXUINT64, collect_link, all);
  g_assert_cmpuint (all->len, ==, 10000);
  for (guint i = 0; i < all->len; i++)
    {
      const LsLink *link = &g_array_index (all, LsLink, i);

      ls_capture_foreach_link (capture, LS_LINKS_INCOMING, link->own, link->own, collect_link,
                               found);
      g_assert_cmpuint (found->len, ==, i + 1);
      g_assert_cmpuint (g_array_index (found, LsLink, i).other, ==, link->other);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_shape);
  g_test_add_func ("/shapes/flows-in-tall-lane", test_flows_in_tall_lane);
  g_test_add_func ("/shapes/links-of-each-event", test_links_of_each_event);
  return g_test_run ();
}
