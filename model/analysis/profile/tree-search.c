#include "model/analysis/profile/tree-search.h"

#include <string.h>

enum
{
  UNKNOWN,
  NO,
  YES
};

static gboolean
name_matches (const LsCallTree *tree, guint32 key, const char *wanted, guint8 *verdicts)
{
  if (verdicts[key] == UNKNOWN)
    {
      g_autofree char *name = g_utf8_casefold (ls_call_tree_get_name (tree, key), -1);

      verdicts[key] = strstr (name, wanted) != NULL ? YES : NO;
    }
  return verdicts[key] == YES;
}

static int
compare_totals (gconstpointer first, gconstpointer second, gpointer data)
{
  const LsCallNode *nodes = data;
  guint64 a = nodes[*(const guint32 *) first].total.value;
  guint64 b = nodes[*(const guint32 *) second].total.value;

  return (a < b) - (a > b);
}

LsTreeSearch *
ls_tree_search_new (LsCallTree *tree, const char *text, GCancellable *cancellable)
{
  g_autoptr (LsTreeSearch) self = g_new (LsTreeSearch, 1);
  g_autofree char *wanted = g_utf8_casefold (text, -1);
  g_autofree guint8 *verdicts = g_new0 (guint8, ls_call_tree_count_keys (tree));
  g_autofree guint8 *is_covered = g_new0 (guint8, tree->n_nodes);

  *self = (LsTreeSearch){ ls_call_tree_ref (tree), g_new0 (guint8, tree->n_nodes),
                          g_array_new (FALSE, FALSE, sizeof (guint32)) };
  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const LsCallNode *node = &tree->nodes[i];

      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      is_covered[i] = is_covered[node->parent];
      if (!name_matches (tree, node->key, wanted, verdicts))
        continue;
      self->marks[i] = LS_TREE_MATCHED;
      for (guint32 above = node->parent; self->marks[above] == LS_TREE_UNMATCHED;
           above = tree->nodes[above].parent)
        self->marks[above] = LS_TREE_ABOVE_MATCH;
      if (!is_covered[i])
        {
          g_array_append_val (self->outermost, i);
          ls_amount_add (&self->total, node->total);
        }
      is_covered[i] = TRUE;
    }
  g_array_sort_with_data (self->outermost, compare_totals, tree->nodes);
  return g_steal_pointer (&self);
}

void
ls_tree_search_free (LsTreeSearch *self)
{
  ls_call_tree_unref (self->tree);
  g_free (self->marks);
  g_array_unref (self->outermost);
  g_free (self);
}
