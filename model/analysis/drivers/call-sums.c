/* Without samples, a driver's time is that of the outermost API calls. */
#include "model/analysis/drivers/drivers-private.h"

#include "model/analysis/drivers/enclosing.h"
#include "model/base/api-names.h"

static void
add_call (LsLedger *ledger, const LsRowScan *scan, guint index)
{
  const LsBlock *block = scan->block;
  const LsCapture *capture = scan->scope->capture;
  LsRange span = { block->start_ns[index], block->end_ns[index] };
  LsStackSum sum = { 1,
                     (guint64) ls_range_overlap (scan->scope->range, span.start_ns, span.end_ns) };
  LsCharge *charge =
      ls_ledger_find (ledger, 0, block->label[index], block->parent_label[index], TRUE);

  if (charge->sum.count == 0)
    {
      const char *api = ls_find_api (ls_capture_get_name (capture, block->label[index]),
                                     ls_capture_get_category (capture, block->label[index]));
      charge->module = api != NULL && *api != '\0' ? api : NULL;
    }
  if (charge->sum.count == 0 || ls_range_length (span) > ls_range_length (charge->example_span))
    {
      charge->example = ls_row_scan_get_id (scan, index);
      charge->example_span = span;
    }
  ls_ledger_add (ledger, charge, sum);
  ls_stack_sum_add (&ledger->thread.all, sum);
}

static void
add_thread (LsDrivers *self, const LsScope *scope, const LsLane *thread, const LsRow *calls,
            GCancellable *cancellable)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, calls);
  LsLedger ledger = ls_ledger_open (self, thread);

  while (scan.extent != LS_MATCH_NONE && !g_cancellable_is_cancelled (cancellable)
         && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      if (ls_row_scan_matches (&scan, i) && !(scan.block->flags[i] & LS_EVENT_INCOMPLETE))
        add_call (&ledger, &scan, i);
  ls_ledger_close (&ledger);
}

void
ls_drivers_sum_calls (LsDrivers *self, const LsScope *scope, GCancellable *cancellable)
{
  self->is_time = TRUE;
  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      const LsRow *calls = lane->kind == LS_LANE_THREAD
                               ? ls_thread_find_outermost_calls (self->capture, lane)
                               : NULL;
      if (calls != NULL)
        add_thread (self, scope, lane, calls, cancellable);
    }
}
