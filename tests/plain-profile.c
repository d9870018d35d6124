#include "tests/plain-profile.h"

#include <string.h>

#include "model/analysis/profile/call-tree.h"
#include "model/analysis/profile/inspection.h"
#include "model/analysis/profile/ranking.h"

#define CALLER_LEVELS 3
#define FOREIGN "[outside my code]"

typedef struct
{
  gint64 self;
  gint64 total;
  GArray *durations;
} Sum;

typedef struct
{
  const LsPlainCall *calls;
  LsStackMode mode;
  gint64 *selves;
  GHashTable *bottom_up; /* Sum, by "name<caller<" */
  GHashTable *top_down;  /* by "caller>name>" */
} Plain;

static void
free_sum (gpointer sum)
{
  g_array_unref (((Sum *) sum)->durations);
  g_free (sum);
}

static Sum *
get_sum (GHashTable *sums, const char *key)
{
  if (!g_hash_table_contains (sums, key))
    g_hash_table_insert (
        sums, g_strdup (key),
        g_memdup2 (&(Sum){ .durations = g_array_new (FALSE, FALSE, sizeof (gint64)) },
                   sizeof (Sum)));
  return g_hash_table_lookup (sums, key);
}

static gboolean
is_folded (const Plain *self, int index)
{
  const LsPlainCall *call = &self->calls[index];

  return !call->is_own && call->caller >= 0
         && (self->mode == LS_STACKS_MINE
             || (self->mode == LS_STACKS_MINE_PLUS_ONE && !self->calls[call->caller].is_own));
}

static const char *
get_name (const Plain *self, int index)
{
  return self->mode == LS_STACKS_MINE && !self->calls[index].is_own ? FOREIGN
                                                                    : self->calls[index].name;
}

/* NULL if the stack has fewer than @n_names. */
static char *
dup_callers (const Plain *self, int index, guint n_names)
{
  g_autoptr (GString) key = g_string_new (NULL);

  for (; index >= 0 && n_names > 0; index = self->calls[index].caller)
    if (!is_folded (self, index))
      {
        g_string_append_printf (key, "%s<", get_name (self, index));
        n_names--;
      }
  return n_names == 0 ? g_strdup (key->str) : NULL;
}

static char *
dup_stack (const Plain *self, int index)
{
  GString *key = g_string_new (NULL);

  for (; index >= 0; index = self->calls[index].caller)
    if (!is_folded (self, index))
      g_string_prepend (g_string_prepend_c (key, '>'), get_name (self, index));
  return g_string_free (key, FALSE);
}

static void
add_own_figures (const Plain *self, int index, Sum *sum)
{
  const LsPlainCall *call = &self->calls[index];

  sum->self += self->selves[index];
  if (!is_folded (self, index) || !self->calls[call->caller].is_counted)
    g_array_append_val (sum->durations, call->amount);
}

static void
add_bottom_up (const Plain *self, int index, guint n_names)
{
  g_autofree char *key = dup_callers (self, index, n_names);

  if (key == NULL)
    return;
  add_own_figures (self, index, get_sum (self->bottom_up, key));
  for (int above = self->calls[index].caller; above >= 0; above = self->calls[above].caller)
    {
      g_autofree char *other = dup_callers (self, above, n_names);

      if (self->calls[above].is_counted && g_strcmp0 (key, other) == 0)
        return;
    }
  get_sum (self->bottom_up, key)->total += self->calls[index].amount;
}

/* It adds to the total of each node from its own up to the nearest counted caller's. */
static void
add_top_down (const Plain *self, int index)
{
  g_autofree char *own = dup_stack (self, index);

  add_own_figures (self, index, get_sum (self->top_down, own));
  for (int at = index; at >= 0 && (at == index || !self->calls[at].is_counted);
       at = self->calls[at].caller)
    {
      g_autofree char *key = dup_stack (self, at);

      if (!is_folded (self, at))
        get_sum (self->top_down, key)->total += self->calls[index].amount;
    }
}

static int
compare_durations (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static void
check_statistics (const LsRankedRow *row, GArray *durations)
{
  const gint64 *sorted = (const gint64 *) (gconstpointer) durations->data;
  gint64 sum = 0;

  g_array_sort (durations, compare_durations);
  for (guint i = 0; i < durations->len; i++)
    sum += sorted[i];
  g_assert_cmpuint (row->hotspot.count, ==, durations->len);
  g_assert_cmpint (row->mean_ns, ==, sum / MAX (durations->len, 1));
  g_assert_cmpint (row->median_ns, ==, sorted[(durations->len + 1) / 2 - 1]);
  g_assert_cmpint (row->p95_ns, ==, sorted[(durations->len * 95 + 99) / 100 - 1]);
  g_assert_cmpint (row->longest_ns, ==, sorted[durations->len - 1]);
}

static void
check_inspection (const LsRanking *ranking, guint index)
{
  const LsRankedRow *row = ls_ranking_get_row (ranking, index);
  g_autofree LsCallPath *path = ls_ranking_dup_path (ranking, index);
  g_autoptr (LsInspection) inspection = ls_inspection_new (ranking->profile, path, NULL);
  LsRange span = inspection->longest_span;

  g_assert_cmpuint (inspection->total.value, ==, row->hotspot.total_ns);
  g_assert_true (inspection->has_longest);
  g_assert_cmpuint (inspection->histogram.sum, ==,
                    ranking->has_statistics ? row->hotspot.count : row->hotspot.total_count);
  if (ranking->has_statistics)
    g_assert_cmpint (ls_range_overlap (ranking->profile->scope.range, span.start_ns, span.end_ns),
                     ==, row->longest_ns);
}

static guint
count_keys (GHashTable *sums, const char *prefix)
{
  GHashTableIter iter;
  const char *key;
  guint count = 0;

  g_hash_table_iter_init (&iter, sums);
  while (g_hash_table_iter_next (&iter, (gpointer *) &key, NULL))
    count += g_str_has_prefix (key, prefix)
             && strchr (key + strlen (prefix), '<') == key + strlen (key) - 1;
  return count;
}

/* Goes on into the middle row. */
static void
check_ranking (const Plain *self, const LsRanking *ranking, const char *prefix)
{
  g_assert_cmpuint (ranking->rows->len, ==, count_keys (self->bottom_up, prefix));
  for (guint i = 0; i < ranking->rows->len; i++)
    {
      const LsRankedRow *row = ls_ranking_get_row (ranking, i);
      g_autofree char *key = g_strconcat (prefix, row->hotspot.name, "<", NULL);
      const Sum *sum = get_sum (self->bottom_up, key);
      g_autoptr (LsRanking) callers = NULL;

      g_assert_cmpint (row->hotspot.self_ns, ==, sum->self);
      g_assert_cmpint (row->hotspot.total_ns, ==, sum->total);
      g_assert_true (i == 0 || row[-1].hotspot.self_ns >= row->hotspot.self_ns);
      if (ranking->has_statistics)
        check_statistics (row, sum->durations);
      if (i != ranking->rows->len / 2 || ranking->path->n_keys + 1 == CALLER_LEVELS)
        continue;
      check_inspection (ranking, i);
      callers = ls_ranking_new_children (ranking, i, NULL);
      g_assert_cmpint (row->has_children, ==, callers->rows->len > 0);
      check_ranking (self, callers, key);
    }
}

static void
check_node (const Plain *self, const LsCallTree *tree, guint32 index, const char *prefix)
{
  const LsCallNode *node = &tree->nodes[index];
  g_autofree char *key =
      g_strconcat (prefix, ls_profile_get_function_name (tree->profile, node->key), ">", NULL);
  g_autofree LsCallPath *path = ls_call_tree_dup_path (tree, index);
  const Sum *sum = g_hash_table_lookup (self->top_down, key);

  g_assert_nonnull (sum);
  g_assert_cmpuint (node->self.value, ==, sum->self);
  g_assert_cmpuint (node->total.value, ==, sum->total);
  g_assert_cmpuint (node->total.samples > 0 ? node->total.samples : node->count, ==,
                    sum->durations->len);
  g_assert_cmpuint (ls_call_tree_find (tree, path), ==, index);
  if (sum->total > 0)
    g_assert_cmpuint (ls_call_tree_find_at (tree, node->depth, (double) node->offset), ==, index);
  for (guint32 i = 0; i < node->n_children; i++)
    check_node (self, tree, node->first_child + i, key);
}

static void
check_tree (const Plain *self, LsProfile *profile, guint32 max_nodes)
{
  g_autoptr (LsCallTree) tree = ls_call_tree_new (profile, max_nodes, NULL);

  g_assert_cmpint (tree->is_cut, ==, tree->n_nodes - 1 < g_hash_table_size (self->top_down));
  g_assert_true (tree->n_nodes <= max_nodes || ls_call_tree_get_depth (tree) == 1);
  for (guint32 i = 0; i < tree->nodes[0].n_children; i++)
    check_node (self, tree, tree->nodes[0].first_child + i, "");
}

void
ls_test_check_profile (LsProfile *profile, const GArray *calls)
{
  g_autofree gint64 *selves = g_new0 (gint64, calls->len + 1);
  g_autoptr (GHashTable) bottom_up =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_sum);
  g_autoptr (GHashTable) top_down =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_sum);
  Plain self = { (const LsPlainCall *) (gconstpointer) calls->data, profile->options.stack_mode,
                 selves, bottom_up, top_down };
  g_autoptr (LsRanking) ranking = ls_ranking_new (profile, NULL, NULL);

  for (guint i = 0; i < calls->len; i++)
    {
      selves[i] += self.calls[i].amount;
      if (self.calls[i].caller >= 0)
        selves[self.calls[i].caller] -= self.calls[i].amount;
    }
  for (int i = 0; i < (int) calls->len; i++)
    if (self.calls[i].is_counted)
      {
        for (guint n_names = 1; n_names <= CALLER_LEVELS; n_names++)
          add_bottom_up (&self, i, n_names);
        add_top_down (&self, i);
      }
  check_ranking (&self, ranking, "");
  check_tree (&self, profile, LS_CALL_TREE_MAX_NODES);
  check_tree (&self, profile, 200);
}
