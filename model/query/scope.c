#include "model/query/scope.h"

LsScope
ls_scope_copy (const LsScope *self)
{
  return (LsScope){ ls_capture_ref (self->capture), self->range,
                    self->lanes ? g_bytes_ref (self->lanes) : NULL,
                    self->matcher ? ls_matcher_ref (self->matcher) : NULL };
}

void
ls_scope_clear (LsScope *self)
{
  g_clear_pointer (&self->matcher, ls_matcher_unref);
  g_clear_pointer (&self->lanes, g_bytes_unref);
  g_clear_pointer (&self->capture, ls_capture_unref);
}

gboolean
ls_scope_has_lane (const LsScope *self, const LsLane *lane)
{
  return self->lanes == NULL
         || ((const guint8 *) g_bytes_get_data (self->lanes, NULL))[lane->index] != 0;
}

LsMatchExtent
ls_scope_judge_row (const LsScope *self, const LsRow *row)
{
  if (!ls_scope_has_lane (self, row->lane))
    return LS_MATCH_NONE;
  return self->matcher ? ls_matcher_judge_row (self->matcher, row) : LS_MATCH_ALL;
}

LsRowScan
ls_row_scan_start (const LsScope *scope, const LsRow *row)
{
  return (LsRowScan){ scope, row, ls_scope_judge_row (scope, row),
                      ls_row_find_block (row, scope->range.start_ns) };
}

gboolean
ls_row_scan_next (LsRowScan *self)
{
  LsRange range = self->scope->range;

  do
    {
      ls_row_scan_clear (self);
      if (self->next_block == ls_row_count_nodes (self->row, 0)
          || self->row->nodes[self->next_block].extent.start_ns >= range.end_ns)
        return FALSE;
      self->block = ls_row_acquire_block (self->row, self->next_block++);
      if (self->block != NULL)
        ls_block_find_range (self->block, range, &self->first, &self->last);
    }
  while (self->block == NULL || self->first >= self->last);

  if (self->extent == LS_MATCH_SOME)
    {
      self->matches = g_malloc (self->block->count);
      ls_matcher_test_block (self->scope->matcher, self->row, self->block, self->first, self->last,
                             self->matches);
    }
  return TRUE;
}

void
ls_row_scan_clear (LsRowScan *self)
{
  g_clear_pointer (&self->block, ls_block_release);
  g_clear_pointer (&self->matches, g_free);
}
