#include <glib/gi18n.h>

#include "app/cli/profile-options.h"
#include "model/analysis/profile/call-tree.h"
#include "model/base/messages.h"

/* Beyond this, the indentation would outgrow the names. */
#define MAX_INDENTED_LEVELS 60

static int max_depth;

static const GOptionEntry options[] = {
  { "depth", 0, 0, G_OPTION_ARG_INT, &max_depth, N_ ("Only the outer N levels"), "N" },
  { 0 },
};

static const LsColumn slice_columns[] = {
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION }, { "self_ns", N_ ("Self"), LS_COLUMN_DURATION },
  { "count", N_ ("Count"), LS_COLUMN_COUNT },       { "depth", NULL, LS_COLUMN_COUNT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
};

static const LsColumn sample_columns[] = {
  { "total_samples", N_ ("Total samples"), LS_COLUMN_COUNT },
  { "self_samples", N_ ("Self samples"), LS_COLUMN_COUNT },
  { "total_weight", NULL, LS_COLUMN_COUNT },
  { "self_weight", NULL, LS_COLUMN_COUNT },
  { "depth", NULL, LS_COLUMN_COUNT },
  { "module", N_ ("Module"), LS_COLUMN_TEXT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
};

static void
write_node (LsTableWriter *table, const LsProfile *profile, const LsCallNode *node,
            gboolean indents)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const char *module = ls_profile_get_function_module (profile, node->key);

  for (guint level = 1; indents && level < MIN (node->depth, MAX_INDENTED_LEVELS); level++)
    g_string_append (name, "· ");
  g_string_append (name, ls_profile_get_function_name (profile, node->key));
  if (module != NULL)
    ls_table_writer_add (table, (LsTableCell[]){ { .number = (gint64) node->total.samples },
                                                 { .number = (gint64) node->self.samples },
                                                 { .number = ls_amount_to_figure (node->total) },
                                                 { .number = ls_amount_to_figure (node->self) },
                                                 { .number = node->depth - 1 },
                                                 { module },
                                                 { name->str } });
  else
    ls_table_writer_add (table, (LsTableCell[]){ { .number = ls_amount_to_figure (node->total) },
                                                 { .number = ls_amount_to_figure (node->self),
                                                   .is_unmeasured = !node->is_counted },
                                                 { .number = (gint64) node->count,
                                                   .is_unmeasured = !node->is_counted },
                                                 { .number = node->depth - 1 },
                                                 { name->str } });
}

/* Depth first; 0 after the last. */
static guint32
find_next (const LsCallNode *nodes, guint32 index)
{
  if (nodes[index].n_children > 0 && (max_depth == 0 || nodes[index].depth < (guint) max_depth))
    return nodes[index].first_child;
  for (; index != 0; index = nodes[index].parent)
    if (index + 1 < nodes[nodes[index].parent].first_child + nodes[nodes[index].parent].n_children)
      return index + 1;
  return 0;
}

static gboolean
check_tree (const LsRequest *request, GError **error)
{
  return max_depth >= 0
         || ls_fail_usage (error, _ ("--depth takes a number of levels, or 0 for all."));
}

static gboolean
run_tree (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsProfile) profile = ls_request_new_profile (request, capture, LS_BY_FUNCTION, error);
  g_autoptr (LsCallTree) tree =
      profile ? ls_call_tree_new (profile, LS_CALL_TREE_MAX_NODES, NULL) : NULL;
  gboolean is_for_people =
      request->format == LS_OUTPUT_TEXT || request->format == LS_OUTPUT_MARKDOWN;
  gboolean lacks_levels;
  LsJsonWriter json;
  LsTableWriter *table;
  guint32 node;

  if (tree == NULL || !ls_request_check_filter (request, error))
    return FALSE;
  lacks_levels =
      tree->is_cut && (max_depth == 0 || (guint) max_depth > ls_call_tree_get_depth (tree));
  table = profile->options.source == LS_SOURCE_SAMPLES
              ? ls_report_start (request, &json, sample_columns, G_N_ELEMENTS (sample_columns))
              : ls_report_start (request, &json, slice_columns, G_N_ELEMENTS (slice_columns));
  node = find_next (tree->nodes, 0);
  for (guint64 count = 0; node != 0 && count < request->limit;
       count++, node = find_next (tree->nodes, node))
    write_node (table, profile, &tree->nodes[node], is_for_people);
  ls_report_finish (request, &json, table, node != 0 || (lacks_levels && !is_for_people));
  if (lacks_levels)
    ls_print_message (request->input_path, _ ("There are too many stacks to list the deeper calls. "
                                              "Use --range or --filter to see them."));
  ls_request_explain_profile (request, profile);
  return TRUE;
}

const LsCommand ls_command_tree = {
  .name = "tree",
  .summary = N_ ("List the calls top-down"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .shared_options = ls_profile_entries,
  .check = check_tree,
  .run = run_tree,
};
