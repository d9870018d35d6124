#include "model/analysis/profile/call-tree-table.h"

#include <glib/gi18n.h>
#include <string.h>

static const LsColumn slice_columns[] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION,
    N_ ("Spent in it and in what it calls. For a paler row, which is only a caller, the time of "
        "what counts below it."),
    .has_bar = TRUE, .is_presorted = TRUE },
  { "total_share", N_ ("Share"), LS_COLUMN_SHARE, N_ ("Its total as a share of the whole tree"),
    .spare_rank = 3 },
  { "self_ns", N_ ("Self"), LS_COLUMN_DURATION,
    N_ ("Spent in it directly, without what it calls") },
  { "count", N_ ("Count"), LS_COLUMN_COUNT, N_ ("Slices that touch the range"), .spare_rank = 1 },
};

static const LsColumn sample_columns[] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
  { "module", N_ ("Module"), LS_COLUMN_TEXT, .spare_rank = 1 },
  { "total_share", N_ ("Total"), LS_COLUMN_SHARE,
    N_ ("The share of the weight that was sampled in it or in what it calls"), .has_bar = TRUE,
    .is_presorted = TRUE },
  { "self_share", N_ ("Self"), LS_COLUMN_SHARE,
    N_ ("The share of the weight that was sampled in it directly") },
  { "total_samples", N_ ("Samples"), LS_COLUMN_COUNT,
    N_ ("Samples taken in it or in what it calls"), .spare_rank = 2 },
  { "self_samples", NULL, LS_COLUMN_COUNT },
  { "self_weight", NULL, LS_COLUMN_COUNT },
  { "total_weight", NULL, LS_COLUMN_COUNT },
};

typedef struct
{
  LsCallTree *tree;
  guint32 first_node;
} Data;

static const LsCallNode *
get_node (const Data *self, guint64 index)
{
  return &self->tree->nodes[self->first_node + index];
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Data *self = data;
  const LsProfile *profile = self->tree->profile;
  const LsCallNode *node = get_node (self, index);
  const char *name = ls_profile_get_function_name (profile, node->key);
  double share = ls_call_tree_get_share (self->tree, node->total);
  const LsTableCell slice_cells[G_N_ELEMENTS (slice_columns)] = {
    { *name ? name : _ ("(no name)"), .is_muted = !node->is_counted },
    { .number = ls_amount_to_figure (node->total), .bar = share },
    { .decimal = share },
    { .number = ls_amount_to_figure (node->self), .is_unmeasured = !node->is_counted },
    { .number = (gint64) node->count, .is_unmeasured = !node->is_counted },
  };
  const LsTableCell sample_cells[G_N_ELEMENTS (sample_columns)] = {
    { name },
    { ls_profile_get_function_module (profile, node->key), .is_muted = TRUE },
    { .decimal = share, .bar = share },
    { .decimal = ls_call_tree_get_share (self->tree, node->self) },
    { .number = (gint64) node->total.samples },
    { .number = (gint64) node->self.samples },
    { .number = ls_amount_to_figure (node->self) },
    { .number = ls_amount_to_figure (node->total) },
  };

  if (profile->options.source == LS_SOURCE_SAMPLES)
    memcpy (cells, sample_cells, sizeof sample_cells);
  else
    memcpy (cells, slice_cells, sizeof slice_cells);
}

static void
free_data (gpointer data)
{
  ls_call_tree_unref (((Data *) data)->tree);
  g_free (data);
}

static gboolean
has_children (gconstpointer data, guint64 index)
{
  return get_node (data, index)->n_children > 0;
}

static LsTable *
new_children (gconstpointer data, guint64 index, GCancellable *cancellable)
{
  const Data *self = data;

  return ls_call_tree_table_new (self->tree, self->first_node + (guint32) index);
}

LsTable *
ls_call_tree_table_new (LsCallTree *tree, guint32 node)
{
  static const LsTableClass class = { get_row, free_data, has_children, new_children };
  Data data = { ls_call_tree_ref (tree), tree->nodes[node].first_child };
  gboolean has_samples = tree->profile->options.source == LS_SOURCE_SAMPLES;

  return ls_table_new (&class, has_samples ? sample_columns : slice_columns,
                       has_samples ? G_N_ELEMENTS (sample_columns) : G_N_ELEMENTS (slice_columns),
                       tree->nodes[node].n_children, g_memdup2 (&data, sizeof data));
}

LsCallPath *
ls_call_tree_table_dup_path (const LsTable *table, guint64 index)
{
  const Data *self = ls_table_get_data (table);

  return ls_call_tree_dup_path (self->tree, self->first_node + (guint32) index);
}
