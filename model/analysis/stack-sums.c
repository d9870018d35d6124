#include "model/analysis/stack-sums.h"

static void
add_block (const LsRowScan *scan, guint32 event, LsStackSum *sums)
{
  const LsBlock *block = scan->block;
  guint n_stacks = scan->scope->capture->stacks->len;

  for (guint i = scan->first; i < scan->last; i++)
    if ((event == LS_ANY_SAMPLED_EVENT || block->parent_label[i] == event)
        && !(block->flags[i] & LS_EVENT_IDLE) && ls_row_scan_matches (scan, i))
      ls_stack_sum_add (&sums[block->stack[i] < n_stacks ? block->stack[i] : 0],
                        (LsStackSum){ block->flags[i] & LS_EVENT_REPEATED ? block->value[i] : 1,
                                      block->value[i] });
}

LsStackSum *
ls_stack_sums_scan (const LsScope *scope, guint32 event, GCancellable *cancellable)
{
  const LsCapture *capture = scope->capture;
  g_autofree LsStackSum *sums = g_new0 (LsStackSum, capture->stacks->len);

  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == LS_ROW_SAMPLES)
      {
        g_auto (LsRowScan) scan = ls_row_scan_start (scope, ls_capture_get_row (capture, id));

        while (!g_cancellable_is_cancelled (cancellable) && ls_row_scan_next (&scan))
          add_block (&scan, event, sums);
      }
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&sums);
}

typedef struct
{
  guint32 first_callee;
  guint32 next_sibling;
  LsStackSum total;
} Node;

/* Leaves out the stacks without samples. Callers come before their callees. */
static Node *
build_tree (const LsCapture *capture, const LsStackSum *sums)
{
  Node *nodes = g_new0 (Node, capture->stacks->len);

  for (guint32 id = capture->stacks->len - 1; id > 0; id--)
    {
      Node *caller = &nodes[ls_capture_get_stack (capture, id)->caller];

      ls_stack_sum_add (&nodes[id].total, sums[id]);
      if (nodes[id].total.count == 0)
        continue;
      ls_stack_sum_add (&caller->total, nodes[id].total);
      nodes[id].next_sibling = caller->first_callee;
      caller->first_callee = id;
    }
  return nodes;
}

/* A key takes the whole total of each stack in which it is the outermost of its kind. */
LsStackSum *
ls_stack_sums_total_by_key (const LsCapture *capture, const LsStackSum *sums, const guint32 *keys,
                            guint32 n_keys)
{
  g_autofree Node *nodes = build_tree (capture, sums);
  g_autofree guint32 *depths = g_new0 (guint32, n_keys);
  LsStackSum *totals = g_new0 (LsStackSum, n_keys);

  for (guint32 id = nodes[0].first_callee; id != 0;)
    {
      guint32 next = nodes[id].first_callee;

      if (depths[keys[id]]++ == 0)
        ls_stack_sum_add (&totals[keys[id]], nodes[id].total);
      for (; next == 0 && id != 0; id = ls_capture_get_stack (capture, id)->caller)
        {
          depths[keys[id]]--;
          next = nodes[id].next_sibling;
        }
      id = next;
    }
  return totals;
}
