#include "model/analysis/drivers/evidence.h"

#include <glib/gi18n.h>

#include "model/analysis/drivers/running.h"
#include "model/analysis/findings/finding.h"
#include "model/analysis/gpu/busy.h"
#include "model/analysis/modules.h"
#include "model/base/units.h"

typedef struct
{
  const LsInquiry *inquiry;
  const char *event;
  guint32 function;
  guint64 *by_stack;
} Callers;

char *
ls_evidence_dup_thread_name (const LsLane *thread)
{
  g_autofree char *title = ls_lane_dup_title (thread);

  return ls_finding_dup_name (title);
}

static gboolean
is_own (const LsInquiry *inquiry, guint32 function)
{
  return g_strv_contains ((const char *const *) inquiry->own_modules,
                          ls_capture_get_category (inquiry->scope.capture, function));
}

static void
add_sample (const LsScannedSample *sample, gpointer data)
{
  Callers *self = data;
  const LsCapture *capture = self->inquiry->scope.capture;

  if (!sample->is_idle && ls_capture_get_stack (capture, sample->stack)->function == self->function
      && g_str_equal (ls_capture_get_name (capture, sample->event), self->event))
    self->by_stack[sample->stack] += sample->weight;
}

char *
ls_evidence_dup_own_caller (LsInquiry *inquiry, const LsLane *thread, const char *event,
                            guint32 function)
{
  const LsCapture *capture = inquiry->scope.capture;
  g_autofree guint64 *by_stack = g_new0 (guint64, capture->stacks->len);
  g_autofree guint64 *by_caller = g_new0 (guint64, capture->labels->len);
  g_autofree char *name = NULL, *share = NULL;
  guint64 whole = 0;
  guint32 best = 0;

  if (!is_own (inquiry, function))
    ls_samples_scan_lane (&inquiry->scope, thread, add_sample,
                          &(Callers){ inquiry, event, function, by_stack }, inquiry->cancellable);
  /* Callees come after their callers, so each weight climbs until it meets own code. */
  for (guint32 id = capture->stacks->len - 1; id > 0; id--)
    {
      const LsStack *stack = ls_capture_get_stack (capture, id);

      if (by_stack[id] == 0)
        continue;
      if (!is_own (inquiry, stack->function))
        {
          by_stack[stack->caller] += by_stack[id];
          continue;
        }
      whole += by_stack[id];
      by_caller[stack->function] += by_stack[id];
      if (by_caller[stack->function] > by_caller[best])
        best = stack->function;
    }
  whole += by_stack[0];
  if (!ls_function_has_name (ls_capture_get_name (capture, best)) || by_caller[best] < whole / 2)
    return g_strdup ("");
  name = ls_finding_dup_name (ls_capture_get_name (capture, best));
  share = ls_format_share (ls_share_of (by_caller[best], whole));
  return g_strdup_printf (_ (" The own function %s leads to %s of that."), name, share);
}

gint64
ls_evidence_measure_gpu_idle (LsInquiry *inquiry)
{
  const LsScope *scope = &inquiry->scope;
  g_autoptr (GPtrArray) lanes = g_ptr_array_new ();
  g_autoptr (GArray) spans = NULL;

  for (guint i = 0; i < scope->capture->lanes->len; i++)
    if (ls_capture_get_lane (scope->capture, i)->kind == LS_LANE_GPU)
      g_ptr_array_add (lanes, g_ptr_array_index (scope->capture->lanes, i));
  spans = ls_gpu_dup_busy_spans ((const LsLane *const *) lanes->pdata, lanes->len, scope->range,
                                 inquiry->cancellable);
  return ls_range_length (scope->range) - (spans ? ls_spans_measure (spans, scope->range) : 0);
}

gint64
ls_evidence_find_stake (LsInquiry *inquiry, const LsDriverThread *thread, guint64 amount)
{
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);
  gint64 time_ns = drivers && thread
                       ? ls_drivers_estimate_time (drivers, thread, amount, inquiry->scope.range)
                       : LS_NO_TIME;
  const LsRunning *running = time_ns == LS_NO_TIME && thread != NULL
                                 ? ls_inquiry_get (inquiry, &ls_running_analysis)
                                 : NULL;

  if (running != NULL)
    time_ns = (gint64) MIN ((double) amount / running->weight_per_ns,
                            (double) ls_range_length (inquiry->scope.range));
  return time_ns == LS_NO_TIME || !ls_capture_has_time_axis (inquiry->scope.capture) ? LS_NO_STAKE
                                                                                     : time_ns;
}
