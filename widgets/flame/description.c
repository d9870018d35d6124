/* A box in words, for its tooltip and for screen readers. */
#include <glib/gi18n.h>

#include "model/analysis/compare/verdict.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/flame/flame-graph-private.h"

#define MAX_NAME_CHARACTERS 300

static char *
dup_for_one_capture (LsFlameGraph *self, guint32 index)
{
  const LsProfile *profile = self->tree->profile;
  const LsCallNode *node = &self->tree->nodes[index];
  const char *module = ls_profile_get_function_module (profile, node->key);
  g_autofree char *name =
      ls_text_dup_line (ls_profile_get_function_name (profile, node->key), MAX_NAME_CHARACTERS);
  g_autofree char *place = ls_text_dup_line (module ? module : "", MAX_NAME_CHARACTERS);
  g_autofree char *share = ls_format_share (ls_call_tree_get_share (self->tree, node->total));
  g_autofree char *total = module ? ls_format_count (node->total.samples)
                                  : ls_format_duration (ls_amount_to_figure (node->total));
  g_autofree char *own = module ? ls_format_count (node->self.samples)
                                : ls_format_duration (ls_amount_to_figure (node->self));
  g_autofree char *figures = NULL;

  if (module != NULL)
    figures = g_strdup_printf (ngettext ("%s · %s sample, %s in itself",
                                         "%s · %s samples, %s in itself", node->total.samples),
                               share, total, own);
  else if (node->is_counted)
    figures = g_strdup_printf (_ ("%s · %s, %s in itself"), share, total, own);
  else
    figures = g_strdup_printf (_ ("%s · %s in what it calls"), share, total);
  return g_strjoin ("\n", name, figures, *place ? place : NULL, NULL);
}

static char *
dup_side (const LsTreeDifference *difference, guint32 index, LsSide side)
{
  const LsCallChange *change = ls_tree_difference_get_change (difference, index);
  const char *letter = side == LS_SIDE_A ? "A" : "B";
  g_autofree char *total = ls_compare_dup_amount (change->totals[side], difference->is_time);
  g_autofree char *own = ls_compare_dup_amount (change->selves[side], difference->is_time);

  /* Translators: in these three, the first %s is "A" or "B". */
  if (!change->is_on[side])
    return g_strdup_printf (_ ("%s: not called here"), letter);
  if (!difference->tree->nodes[index].is_counted)
    return g_strdup_printf (_ ("%s: %s in what it calls"), letter, total);
  return g_strdup_printf (_ ("%s: %s, %s in itself"), letter, total, own);
}

static char *
dup_change (const LsTreeDifference *difference, const LsCallChange *change)
{
  const double *totals = change->totals;
  const char *norm = ls_norm_get_phrase (difference->norm);
  g_autofree char *delta = ls_tree_difference_format_delta (difference, change);

  /* Translators: in these four, the first %s is a change, and the second is like "per frame". */
  if (!change->is_on[LS_SIDE_A])
    return g_strdup_printf (_ ("New in B: %s %s"), delta, norm);
  if (!change->is_on[LS_SIDE_B])
    return g_strdup_printf (_ ("Gone in B: %s %s"), delta, norm);
  if (totals[LS_SIDE_A] <= 0)
    return g_strdup_printf (_ ("Change: %s %s"), delta, norm);
  return g_strdup_printf (_ ("Change: %s %s (%+.1f %%)"), delta, norm,
                          100 * (totals[LS_SIDE_B] / totals[LS_SIDE_A] - 1));
}

static char *
dup_for_difference (const LsTreeDifference *difference, guint32 index)
{
  const LsCallTree *tree = difference->tree;
  g_autofree char *name =
      ls_text_dup_line (ls_call_tree_get_name (tree, tree->nodes[index].key), MAX_NAME_CHARACTERS);
  g_autofree char *a = dup_side (difference, index, LS_SIDE_A);
  g_autofree char *b = dup_side (difference, index, LS_SIDE_B);
  g_autofree char *change =
      dup_change (difference, ls_tree_difference_get_change (difference, index));

  return g_strjoin ("\n", name, a, b, change, NULL);
}

char *
ls_flame_graph_dup_description (LsFlameGraph *self, guint32 index)
{
  return self->difference ? dup_for_difference (self->difference, index)
                          : dup_for_one_capture (self, index);
}
