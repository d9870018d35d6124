#include "model/analysis/compare/tree-difference.h"

#include <math.h>

#include "model/analysis/compare/names.h"
#include "model/analysis/compare/verdict.h"

#define SAME_EXTENT 0.02
/* Values per frame are fractions, so widths are scaled to make both sides together this wide. */
#define WHOLE_WIDTH 0x1p44
/* Each one lengthens the scan for what to highlight. */
#define MAX_SPELLINGS 64

typedef struct
{
  LsTreeDifference *result;
  LsGrowingTree *growing;
  GPtrArray *names;
  GHashTable *keys_by_name;
  guint max_depth;
} Merging;

static guint32
add_function (Merging *self, LsSide side, guint32 key)
{
  const LsProfile *profile = self->result->profiles[side];
  const char *module = ls_profile_get_function_module (profile, key);
  g_autofree char *name =
      ls_compare_dup_name (ls_profile_get_function_name (profile, key), module,
                           module != NULL && ls_profile_options_own (&profile->options, module));
  gpointer merged_key;
  guint32 *first_key;

  if (!g_hash_table_lookup_extended (self->keys_by_name, name, NULL, &merged_key))
    {
      merged_key = GUINT_TO_POINTER (self->names->len);
      g_hash_table_insert (self->keys_by_name, name, merged_key);
      g_ptr_array_add (self->names, g_steal_pointer (&name));
      for (LsSide each = 0; each < LS_N_SIDES; each++)
        g_array_append_vals (self->result->first_keys[each], &(guint32){ LS_NO_KEY }, 1);
    }
  first_key =
      &g_array_index (self->result->first_keys[side], guint32, GPOINTER_TO_UINT (merged_key));
  /* The first stays first: it is the outermost and largest, and stands for the others. */
  if (*first_key != LS_NO_KEY)
    first_key = &self->result->next_keys[side][*first_key];
  self->result->next_keys[side][key] = *first_key;
  *first_key = key;
  return GPOINTER_TO_UINT (merged_key);
}

static gboolean
add_side (Merging *self, const LsPair *pair, LsSide side, const LsCallTree *tree,
          GCancellable *cancellable)
{
  GArray *changes = self->result->changes;
  g_autofree guint32 *ids = g_new0 (guint32, tree->n_nodes);
  /* One more than the merged key, or 0 before a function is first met. */
  g_autofree guint32 *merged_keys = g_new0 (guint32, ls_call_tree_count_keys (tree));

  self->result->profiles[side] = ls_profile_ref (tree->profile);
  self->result->next_keys[side] = g_new0 (guint32, ls_call_tree_count_keys (tree));
  for (guint32 i = 0; i < tree->n_nodes && tree->nodes[i].depth <= self->max_depth; i++)
    {
      const LsCallNode *node = &tree->nodes[i];
      LsCallChange *change;

      if (g_cancellable_is_cancelled (cancellable))
        return FALSE;
      if (i > 0 && merged_keys[node->key] == 0)
        merged_keys[node->key] = add_function (self, side, node->key) + 1;
      if (i > 0)
        ids[i] = ls_growing_tree_ensure_child (self->growing, ids[node->parent],
                                               merged_keys[node->key] - 1);
      ls_growing_tree_get_node (self->growing, ids[i])->is_counted |= node->is_counted;
      g_array_set_size (changes, MAX (changes->len, ids[i] + 1));
      change = &g_array_index (changes, LsCallChange, ids[i]);
      change->is_on[side] = TRUE;
      change->totals[side] +=
          ls_pair_normalize (pair, side, (double) ls_amount_to_figure (node->total));
      change->selves[side] +=
          ls_pair_normalize (pair, side, (double) ls_amount_to_figure (node->self));
    }
  return TRUE;
}

/* Children come after their parent, so at its turn a node holds the sum of their widths. */
static void
set_widths (Merging *self)
{
  const GArray *changes = self->result->changes;
  const double *wholes = g_array_index (changes, LsCallChange, 0).totals;
  double whole = wholes[LS_SIDE_A] + wholes[LS_SIDE_B];

  for (guint32 id = changes->len - 1; id > 0 && whole > 0; id--)
    {
      const double *totals = g_array_index (changes, LsCallChange, id).totals;
      LsCallNode *node = ls_growing_tree_get_node (self->growing, id);
      double share = fmin (MAX (totals[LS_SIDE_A], totals[LS_SIDE_B]) / whole, 1);

      node->total.value = MAX (node->total.value, (guint64) (share * WHOLE_WIDTH));
      ls_growing_tree_get_node (self->growing, node->parent)->total.value += node->total.value;
    }
}

static LsTreeDifference *
merge (const LsPair *pair, const LsCallTree *a, const LsCallTree *b, GCancellable *cancellable)
{
  g_autoptr (LsTreeDifference) self = g_atomic_rc_box_new0 (LsTreeDifference);
  g_autoptr (LsGrowingTree) growing = ls_growing_tree_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) keys_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  Merging merging = { self, growing, names, keys_by_name,
                      MIN (a->is_cut ? ls_call_tree_get_depth (a) : G_MAXUINT,
                           b->is_cut ? ls_call_tree_get_depth (b) : G_MAXUINT) };

  self->changes = g_array_new (FALSE, TRUE, sizeof (LsCallChange));
  self->source = pair->source;
  self->norm = pair->norm;
  self->is_time = pair->is_time;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    self->first_keys[side] = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (!add_side (&merging, pair, LS_SIDE_A, a, cancellable)
      || !add_side (&merging, pair, LS_SIDE_B, b, cancellable))
    return NULL;
  set_widths (&merging);
  self->tree = ls_growing_tree_finish (growing, names);
  self->tree->is_cut = a->is_cut || b->is_cut;
  return g_steal_pointer (&self);
}

static LsCallTree *
grow_side (const LsPair *pair, LsSide side, guint32 max_nodes, GCancellable *cancellable)
{
  g_autoptr (LsProfile) plain = ls_pair_new_profile (pair, side);
  g_autoptr (LsProfile) profile = NULL;
  LsProfileOptions options = plain->options;

  /* A node for each numbered frame would use up the nodes, only to be merged afterwards. */
  options.merges_numbered = TRUE;
  profile = ls_profile_new (&plain->scope, &options);
  return ls_call_tree_new (profile, max_nodes, cancellable);
}

LsTreeDifference *
ls_tree_difference_new (const LsPair *pair, guint32 max_nodes, GCancellable *cancellable)
{
  g_autoptr (LsCallTree) a = grow_side (pair, LS_SIDE_A, max_nodes, cancellable);
  g_autoptr (LsCallTree) b = a ? grow_side (pair, LS_SIDE_B, max_nodes, cancellable) : NULL;

  return b ? merge (pair, a, b, cancellable) : NULL;
}

LsTreeDifference *
ls_tree_difference_ref (LsTreeDifference *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_difference (gpointer data)
{
  LsTreeDifference *self = data;

  g_clear_pointer (&self->tree, ls_call_tree_unref);
  g_array_unref (self->changes);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_clear_pointer (&self->profiles[side], ls_profile_unref);
      g_array_unref (self->first_keys[side]);
      g_free (self->next_keys[side]);
    }
}

void
ls_tree_difference_unref (LsTreeDifference *self)
{
  g_atomic_rc_box_release_full (self, clear_difference);
}

LsCallChange
ls_tree_difference_sum (const LsTreeDifference *self, const GArray *nodes)
{
  LsCallChange sum = { .is_on = { TRUE, TRUE } };

  for (guint i = 0; i < nodes->len; i++)
    for (LsSide side = 0; side < LS_N_SIDES; side++)
      sum.totals[side] +=
          ls_tree_difference_get_change (self, g_array_index (nodes, guint32, i))->totals[side];
  return sum;
}

char *
ls_tree_difference_dup_term (const LsTreeDifference *self, guint32 node, LsSide side,
                             guint32 *function)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  guint32 key = g_array_index (self->first_keys[side], guint32, self->tree->nodes[node].key);

  *function = key != LS_NO_KEY ? ls_profile_get_function_label (self->profiles[side], key) : 0;
  for (; key != LS_NO_KEY && terms->len < MAX_SPELLINGS; key = self->next_keys[side][key])
    {
      char *term = ls_profile_dup_function_term (self->profiles[side], key);

      if (term != NULL)
        g_ptr_array_add (terms, term);
    }
  return terms->len > 0 ? g_strjoinv (" or ", (char **) terms->pdata) : NULL;
}

char *
ls_tree_difference_format_delta (const LsTreeDifference *self, const LsCallChange *change)
{
  double delta = change->totals[LS_SIDE_B] - change->totals[LS_SIDE_A];
  g_autofree char *size = ls_compare_dup_amount (delta, self->is_time);

  return g_strconcat (delta < 0 ? "−" : delta > 0 ? "+" : "", size, NULL);
}

double
ls_call_change_get_extent (const LsCallChange *self)
{
  double larger = MAX (self->totals[LS_SIDE_A], self->totals[LS_SIDE_B]);

  return larger > 0 ? fabs (self->totals[LS_SIDE_B] - self->totals[LS_SIDE_A]) / larger : 0;
}

LsTrend
ls_call_change_get_trend (const LsCallChange *self)
{
  if (!self->is_on[LS_SIDE_A])
    return LS_TREND_NEW;
  if (!self->is_on[LS_SIDE_B])
    return LS_TREND_GONE;
  if (ls_call_change_get_extent (self) < SAME_EXTENT)
    return LS_TREND_SAME;
  return self->totals[LS_SIDE_B] > self->totals[LS_SIDE_A] ? LS_TREND_MORE : LS_TREND_LESS;
}
