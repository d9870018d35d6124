/* The merged call tree of a pair, and its picture. */
#include <math.h>

#include "model/analysis/compare/names.h"
#include "tests/support.h"
#include "tests/trace-generator.h"
#include "widgets/paint/flame.h"

#define SLICE(name, start, length)                                                                 \
  "{'ph':'X','tid':1,'name':'" name "','ts':" #start ",'dur':" #length "}"
#define PICTURE_WIDTH_PX 400

static const struct Case
{
  const char *path;
  const char *a;
  const char *b;
  LsNorm norm;
  guint32 max_nodes;
  const char *expected; /* each path with its microseconds on A and B */
} cases[] = {
  { "/tree-difference/new-and-gone", "[" SLICE ("run", 0, 100) "," SLICE ("old", 0, 60) "]",
    "[" SLICE ("run", 0, 100) "," SLICE ("young", 0, 70) "]", LS_PER_CAPTURE, 100,
    "run 100 100; run/young - 70; run/old 60 -" },
  { "/tree-difference/moved", "[" SLICE ("run", 0, 100) "," SLICE ("mix", 0, 60) "]",
    "[" SLICE ("run", 0, 40) "," SLICE ("mix", 40, 60) "]", LS_PER_CAPTURE, 100,
    "run 100 40; mix - 60; run/mix 60 -" },
  { "/tree-difference/numbered",
    "[" SLICE ("Step#1", 0, 10) "," SLICE ("Step#2", 10, 20) "," SLICE ("mix", 12, 5) "]",
    "[" SLICE ("Step#7", 0, 50) "," SLICE ("mix", 1, 9) "]", LS_PER_CAPTURE, 100,
    "Step#N 30 50; Step#N/mix 5 9" },
  { "/tree-difference/per-frame",
    "[" SLICE ("ProfilerStep#1", 0, 100) "," SLICE ("ProfilerStep#2", 100, 100) "," SLICE (
        "ProfilerStep#3", 200, 100) "," SLICE ("ProfilerStep#4", 300, 100) "," SLICE ("mix", 10,
                                                                                      80) "]",
    "[" SLICE ("ProfilerStep#5", 0, 120) "," SLICE ("ProfilerStep#6", 120, 120) "," SLICE (
        "ProfilerStep#7", 240, 120) "," SLICE ("mix", 10, 90) "]",
    LS_PER_FRAME, 100, "ProfilerStep#N 100 120; ProfilerStep#N/mix 20 30" },
  { "/tree-difference/cut-on-one-side",
    "[" SLICE ("run", 0, 100) "," SLICE ("p", 0, 10) "," SLICE ("q", 10, 10) "," SLICE (
        "r", 20, 10) "," SLICE ("s", 30, 10) "]",
    "[" SLICE ("run", 0, 90) "," SLICE ("p", 0, 10) "]", LS_PER_CAPTURE, 4, "run 100 90" },
};

static LsTreeDifference *
compare (LsCapture *a, LsCapture *b, LsNorm norm, guint32 max_nodes)
{
  LsPairWish wish = { { ls_scope_of_range (a, LS_RANGE_ALL), ls_scope_of_range (b, LS_RANGE_ALL) },
                      .source = LS_N_COMPARE_SOURCES,
                      .norm = norm };
  g_autoptr (LsPair) pair = ls_pair_new (&wish, NULL);
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();

  g_cancellable_cancel (cancelled);
  g_assert_null (ls_tree_difference_new (pair, max_nodes, cancelled));
  return ls_tree_difference_new (pair, max_nodes, NULL);
}

static LsTreeDifference *
compare_texts (const char *a_text, const char *b_text, LsNorm norm, guint32 max_nodes)
{
  g_autoptr (LsCapture) a = ls_test_load (a_text);
  g_autoptr (LsCapture) b = ls_test_load (b_text);

  return compare (a, b, norm, max_nodes);
}

static char *
dup_path (const LsCallTree *tree, guint32 node)
{
  GString *path = g_string_new (ls_call_tree_get_name (tree, tree->nodes[node].key));

  while ((node = tree->nodes[node].parent) != 0)
    g_string_prepend (g_string_prepend_c (path, '/'),
                      ls_call_tree_get_name (tree, tree->nodes[node].key));
  return g_string_free (path, FALSE);
}

static void
test_example (gconstpointer data)
{
  const struct Case *example = data;
  g_autoptr (LsTreeDifference) difference =
      compare_texts (example->a, example->b, example->norm, example->max_nodes);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 1; i < difference->tree->n_nodes; i++)
    {
      const LsCallChange *change = ls_tree_difference_get_change (difference, i);
      g_autofree char *path = dup_path (difference->tree, i);

      g_string_append_printf (text, "%s%s", i > 1 ? "; " : "", path);
      for (LsSide side = 0; side < LS_N_SIDES; side++)
        if (change->is_on[side])
          g_string_append_printf (text, " %g", change->totals[side] / 1000);
        else
          g_string_append (text, " -");
    }
  g_assert_cmpstr (text->str, ==, example->expected);
}

static LsCallChange *
ensure_true_change (GHashTable *changes, const GArray *slices, int index)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (; index >= 0; index = g_array_index (slices, LsTrueSlice, index).parent)
    {
      g_autofree char *name =
          ls_compare_dup_name (g_array_index (slices, LsTrueSlice, index).name, NULL, FALSE);

      g_string_prepend (path->len > 0 ? g_string_prepend_c (path, '/') : path, name);
    }
  if (!g_hash_table_contains (changes, path->str))
    g_hash_table_insert (changes, g_strdup (path->str), g_new0 (LsCallChange, 1));
  return g_hash_table_lookup (changes, path->str);
}

static LsCapture *
generate_side (GHashTable *changes, LsSide side, guint32 seed)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) trace =
      ls_generate_trace_bytes (&(LsTraceShape){ 3000 + 2000 * side, 3, 12, seed, TRUE }, &truth);
  g_autoptr (GArray) slices = truth.slices;

  for (guint i = 0; i < slices->len; i++)
    {
      const LsTrueSlice *slice = &g_array_index (slices, LsTrueSlice, i);
      double length_ns = (double) (slice->end_ns - slice->start_ns);
      LsCallChange *change;

      if (slice->kind == LS_TRUE_JOB)
        continue;
      change = ensure_true_change (changes, slices, (int) i);
      change->is_on[side] = TRUE;
      change->totals[side] += length_ns;
      change->selves[side] += length_ns;
      if (slice->parent >= 0)
        ensure_true_change (changes, slices, slice->parent)->selves[side] -= length_ns;
    }
  return ls_test_load_bytes (trace);
}

/* Inside its parent, and in proportion to its larger side unless its children need more. */
static void
check_width (const LsTreeDifference *difference, guint32 index)
{
  const LsCallNode *nodes = difference->tree->nodes;
  const LsCallNode *parent = &nodes[nodes[index].parent];
  const double *totals = ls_tree_difference_get_change (difference, index)->totals;
  const double *last =
      ls_tree_difference_get_change (difference, difference->tree->n_nodes - 1)->totals;
  double scale = (double) nodes[difference->tree->n_nodes - 1].total.value / MAX (last[0], last[1]);
  double below = 0;

  for (guint32 i = 0; i < nodes[index].n_children; i++)
    below += (double) nodes[nodes[index].first_child + i].total.value;
  g_assert_cmpuint (nodes[index].offset, >=, parent->offset);
  g_assert_cmpuint (nodes[index].offset + nodes[index].total.value, <=,
                    parent->offset + parent->total.value);
  g_assert_cmpfloat_with_epsilon ((double) nodes[index].total.value
                                      / fmax (below, scale * MAX (totals[0], totals[1])),
                                  1, 1e-3);
}

static void
test_plain_loop (void)
{
  for (guint32 seed = 1; seed <= 4; seed++)
    {
      g_autoptr (GHashTable) changes =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
      g_autoptr (LsCapture) a = generate_side (changes, LS_SIDE_A, seed);
      g_autoptr (LsCapture) b = generate_side (changes, LS_SIDE_B, seed + 100);
      g_autoptr (LsTreeDifference) difference =
          compare (a, b, LS_PER_CAPTURE, LS_CALL_TREE_MAX_NODES);

      g_assert_cmpuint (g_hash_table_size (changes), >, 10);
      g_assert_cmpuint (difference->tree->n_nodes - 1, ==, g_hash_table_size (changes));
      for (guint32 i = 1; i < difference->tree->n_nodes; i++)
        {
          g_autofree char *path = dup_path (difference->tree, i);
          const LsCallChange *expected = g_hash_table_lookup (changes, path);
          const LsCallChange *change = ls_tree_difference_get_change (difference, i);

          g_assert_nonnull (expected);
          for (LsSide side = 0; side < LS_N_SIDES; side++)
            {
              g_assert_cmpint (change->is_on[side], ==, expected->is_on[side]);
              g_assert_cmpfloat (change->totals[side], ==, expected->totals[side]);
              g_assert_cmpfloat (change->selves[side], ==, expected->selves[side]);
            }
          check_width (difference, i);
        }
    }
}

static void
test_spellings (void)
{
  g_autoptr (LsTreeDifference) difference =
      compare_texts ("game 7 1.0: 1000 cache-misses:\n\t1 draw.isra.0 (/bin/game)\n\ngame 7 1.1: "
                     "500 cache-misses:\n\t2 draw.cold (/bin/game)\n\n",
                     "game2 9 1.0: 4000 cache-misses:\n\t5 draw (/bin/game2)\n\ngame2 9 1.1: 100 "
                     "cache-misses:\n\t6 mix (/bin/game2)\n\n",
                     LS_PER_CAPTURE, 100);
  guint32 function;
  g_autofree char *a = ls_tree_difference_dup_term (difference, 1, LS_SIDE_A, &function);
  g_autofree char *b = ls_tree_difference_dup_term (difference, 1, LS_SIDE_B, &function);
  g_autofree char *delta =
      ls_tree_difference_format_delta (difference, ls_tree_difference_get_change (difference, 1));

  g_assert_cmpstr (a, ==, "name=draw.isra.0 or name=draw.cold");
  g_assert_cmpstr (b, ==, "name=draw");
  g_assert_cmpstr (ls_capture_get_name (difference->profiles[LS_SIDE_B]->scope.capture, function),
                   ==, "draw");
  g_assert_cmpstr (delta, ==, "+2500");
  g_assert_null (ls_tree_difference_dup_term (difference, 2, LS_SIDE_A, &function));
  g_assert_cmpuint (function, ==, 0);
}

/* Red less blue, at the top of a box, where there is no text. */
static int
measure_warmth (const LsFlame *flame, cairo_surface_t *picture, guint32 node)
{
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (picture);
  LsColor color = pixels[(int) ls_flame_get_box (flame, node).x + 1];

  return (int) (color >> 16 & 0xff) - (int) (color & 0xff);
}

static void
test_colors (void)
{
  g_autoptr (LsTreeDifference) difference = compare_texts (
      "[" SLICE ("slower", 0, 400) "," SLICE ("same", 500, 300) "," SLICE ("faster", 900, 200) "]",
      "[" SLICE ("slower", 0, 420) "," SLICE ("same", 500, 301) "," SLICE ("faster", 900, 100) "]",
      LS_PER_CAPTURE, 100);
  cairo_surface_t *picture =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, PICTURE_WIDTH_PX, LS_FLAME_ROW_PX);
  cairo_t *cr = cairo_create (picture);
  LsLettering *lettering = ls_lettering_new ("sans");

  for (int is_dark = 0; is_dark < 2; is_dark++)
    {
      LsFlame flame = {
        difference->tree,        NULL,
        ls_theme_get (is_dark),  PICTURE_WIDTH_PX,
        LS_FLAME_ROW_PX,         .span = (double) difference->tree->nodes[0].total.value,
        .difference = difference
      };

      ls_flame_paint (&flame, cr, lettering);
      cairo_surface_flush (picture);
      g_assert_cmpint (measure_warmth (&flame, picture, 1), >, 30);
      g_assert_cmpint (ABS (measure_warmth (&flame, picture, 2)), <, 5);
      g_assert_cmpint (measure_warmth (&flame, picture, 3), <, -60);
    }
  ls_lettering_free (lettering);
  cairo_destroy (cr);
  cairo_surface_destroy (picture);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_example);
  g_test_add_func ("/tree-difference/plain-loop", test_plain_loop);
  g_test_add_func ("/tree-difference/spellings", test_spellings);
  g_test_add_func ("/tree-difference/colors", test_colors);
  return g_test_run ();
}
