#include "model/analysis/drivers/driver-tree.h"

static gboolean
is_workers (const LsCharge *charge, LsDriverLevel level)
{
  return charge->is_worker && level != LS_LEVEL_MODULE;
}

static const char *
get_name (const LsCharge *charge, LsDriverLevel level)
{
  if (level == LS_LEVEL_MODULE)
    return charge->module;
  return level == LS_LEVEL_CALL ? charge->call : charge->caller;
}

static int
compare_charges (gconstpointer first, gconstpointer second, gpointer data)
{
  const LsCharge *a = *(const LsCharge *const *) first, *b = *(const LsCharge *const *) second;
  LsDriverLevel level = *(const LsDriverLevel *) data;

  if (is_workers (a, level) != is_workers (b, level))
    return is_workers (a, level) ? 1 : -1;
  return g_strcmp0 (get_name (a, level), get_name (b, level));
}

static int
compare_groups (gconstpointer first, gconstpointer second)
{
  const LsChargeGroup *a = first, *b = second;

  if (a->amount != b->amount)
    return a->amount < b->amount ? 1 : -1;
  return (a->waiting < b->waiting) - (a->waiting > b->waiting);
}

static void
add (guint64 *sum, guint64 more)
{
  *sum = (guint64) ls_add_durations ((gint64) *sum, more);
}

GArray *
ls_charges_group (GPtrArray *charges, LsDriverBasis basis, LsDriverLevel level)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (LsChargeGroup));

  g_ptr_array_sort_with_data (charges, compare_charges, &level);
  for (guint i = 0; i < charges->len; i++)
    {
      const LsCharge *charge = g_ptr_array_index (charges, i);
      LsChargeGroup *group;

      if (i == 0 || compare_charges (&charges->pdata[i - 1], &charges->pdata[i], &level) != 0)
        g_array_append_vals (groups,
                             &(LsChargeGroup){ get_name (charge, level), charge, i,
                                               .is_workers = is_workers (charge, level) },
                             1);
      group = &g_array_index (groups, LsChargeGroup, groups->len - 1);
      group->n_charges++;
      add (&group->count, charge->sum.count);
      add (&group->named, charge->named);
      add (&group->waiting, charge->may_wait ? charge->sum.weight : 0);
      add (&group->amount, charge->may_wait && basis == LS_BASIS_CALLS ? 0 : charge->sum.weight);
      if (charge->sum.weight > group->largest->sum.weight)
        group->largest = charge;
    }
  g_array_sort (groups, compare_groups);
  return groups;
}
