/* Every program takes page faults as it starts. They matter when the kernel's handler takes much of
 * a thread's time, or when they come so fast that it must. */
#include <glib/gi18n.h>

#include "model/analysis/drivers/evidence.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/memory/memory-table.h"
#include "model/base/units.h"

#define MIN_HANDLER_SHARE 0.2 /* of the range, or of all samples where time is not known */
#define MIN_FAULTS 50000
#define MIN_FAULTS_PER_S 100000 /* at about a microsecond each, a tenth of the time */
#define NS_PER_S 1e9

static const LsDriverThread *
find_faulting_thread (LsInquiry *inquiry, const LsDrivers *drivers, gint64 *stake_ns)
{
  const LsDriverThread *best = NULL;
  gint64 time_ns;

  for (guint i = 0; i < drivers->threads->len; i++)
    {
      const LsDriverThread *thread = &g_array_index (drivers->threads, LsDriverThread, i);

      if (thread->page_faults.count >= LS_MIN_EVIDENCE_SAMPLES
          && (best == NULL || thread->page_faults.weight > best->page_faults.weight))
        best = thread;
    }
  if (best == NULL)
    return NULL;
  time_ns = ls_evidence_find_stake (inquiry, best, best->page_faults.weight);
  if (!((time_ns == LS_NO_STAKE
             ? ls_share_of (best->page_faults.weight, drivers->whole)
             : ls_share_of ((guint64) time_ns, (guint64) ls_range_length (inquiry->scope.range)))
        >= MIN_HANDLER_SHARE))
    return NULL;
  *stake_ns = time_ns;
  return best;
}

static const LsMemoryFunction *
find_faulting_function (const LsInquiry *inquiry, const LsMemory *memory)
{
  const LsMemoryFunction *best = NULL;
  double length_s = (double) ls_range_length (inquiry->scope.range) / NS_PER_S;

  for (guint i = 0; i < memory->functions->len; i++)
    {
      const LsMemoryFunction *function = &g_array_index (memory->functions, LsMemoryFunction, i);

      if (function->label != 0 && function->sums[LS_MEMORY_FAULTS].count >= LS_MIN_EVIDENCE_SAMPLES
          && function->fault_thread.weight >= (best ? best->fault_thread.weight : MIN_FAULTS))
        best = function;
    }
  return best != NULL && memory->capture->duration_ns > 0
                 && (double) best->fault_thread.weight >= MIN_FAULTS_PER_S * length_s
             ? best
             : NULL;
}

static void
describe_function (LsInquiry *inquiry, const LsMemory *memory, const LsMemoryFunction *function,
                   GString *evidence)
{
  g_autofree char *name =
      ls_finding_dup_name (ls_capture_get_name (memory->capture, function->label));
  g_autofree char *count = ls_format_count (function->fault_thread.weight);
  g_autofree char *length = ls_format_duration (ls_range_length (inquiry->scope.range));
  g_autofree char *caller = ls_evidence_dup_own_caller (
      inquiry, function->fault_thread.lane, memory->events[LS_MEMORY_FAULTS], function->label);

  g_string_append_printf (evidence, _ ("%s takes %s page faults in %s.%s"), name, count, length,
                          caller);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);
  const LsMemory *memory = ls_inquiry_get (inquiry, &ls_memory_analysis);
  LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "hotspots" };
  const LsDriverThread *thread =
      drivers ? find_faulting_thread (inquiry, drivers, &finding.stake_ns) : NULL;
  const LsMemoryFunction *function = memory ? find_faulting_function (inquiry, memory) : NULL;
  g_autofree char *name = NULL, *share = NULL;
  GString *evidence;

  if (thread == NULL && function == NULL)
    return;
  name = ls_evidence_dup_thread_name (thread ? thread->lane : function->fault_thread.lane);
  evidence = g_string_new (NULL);
  if (thread != NULL)
    {
      share = ls_format_share (ls_share_of (thread->page_faults.weight, thread->all.weight));
      g_string_printf (evidence,
                       _ ("The kernel’s handler of page faults takes %s of its CPU time."), share);
    }
  if (function != NULL && (thread == NULL || thread->lane == function->fault_thread.lane))
    {
      describe_function (inquiry, memory, function, g_string_append (evidence, thread ? " " : ""));
      finding.pointer =
          (LsPointer){ .has_event = TRUE,
                       .event = function->example,
                       .highlight = ls_function_dup_term (memory->capture, function->label),
                       .pane = "memory" };
    }
  else
    finding.pointer.highlight = g_strdup ("/page_?fault|mm_fault/");
  finding.title = g_strdup_printf (_ ("Page faults slow down thread %s"), name);
  finding.evidence = g_string_free (evidence, FALSE);
  finding.next_step =
      g_strdup (_ ("Memory faults when it is first touched. Reuse large buffers instead of freeing "
                   "and allocating "
                   "them again, or map them at once (MAP_POPULATE) or with huge pages."));
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_page_faults = { "page-faults", check };
