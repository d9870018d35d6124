/* A hot function that mostly stalls, with enough cache misses to explain that. */
#include <glib/gi18n.h>

#include "model/analysis/drivers/evidence.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/memory/memory-table.h"
#include "model/base/units.h"

#define MIN_RANGE_SHARE 0.03
#define MAX_FINDINGS 2

static char *
dup_traffic (const LsMemory *memory, const LsMemoryFunction *function)
{
  g_autofree char *counter = NULL, *value = NULL;

  if (isnan (function->bandwidth))
    return g_strdup (_ (
        "Memory bandwidth was not measured, so the capture cannot tell latency from bandwidth."));
  counter = ls_finding_dup_name (memory->bandwidth_counter->name);
  value = ls_format_value (function->bandwidth);
  if (function->traffic == LS_TRAFFIC_LOW)
    return g_strdup_printf (_ ("Meanwhile %s averages only %s, so it waits for each miss in turn."),
                            counter, value);
  if (function->traffic == LS_TRAFFIC_HIGH)
    return g_strdup_printf (_ ("Meanwhile %s averages %s, and the memory is near its limit."),
                            counter, value);
  return g_strdup_printf (
      _ ("Meanwhile %s averages %s, which does not tell latency from bandwidth."), counter, value);
}

static const char *
get_next_step (LsTrafficLevel traffic)
{
  if (traffic == LS_TRAFFIC_LOW)
    return _ (
        "Access memory in the order in which it lies: interchange nested loops so that the inner "
        "one takes neighbouring elements, work in cache-sized blocks, and prefer arrays to "
        "pointers.");
  if (traffic == LS_TRAFFIC_HIGH)
    return _ (
        "Move fewer bytes: use smaller types, keep unused fields apart, and merge passes over the "
        "same data. More threads will not help.");
  return _ ("Compare the traffic (“perf stat -a -M” with a memory bandwidth metric from “perf "
            "list”) with "
            "what the memory can carry. If it is far below, change the order of access, as by loop "
            "interchange; if it is close, move fewer bytes.");
}

static LsFinding
make_finding (LsInquiry *inquiry, const LsMemory *memory, const LsMemoryFunction *function,
              gint64 stake_ns)
{
  g_autofree char *name =
      ls_finding_dup_name (ls_capture_get_name (memory->capture, function->label));
  g_autofree char *share = ls_format_share (
      ls_share_of (function->sums[LS_MEMORY_CYCLES].weight, memory->sums[LS_MEMORY_CYCLES].weight));
  g_autofree char *traffic = dup_traffic (memory, function);
  g_autofree char *caller =
      function->time_thread.lane ? ls_evidence_dup_own_caller (
          inquiry, function->time_thread.lane, memory->events[LS_MEMORY_TIME], function->label)
                                 : g_strdup ("");
  LsFinding finding = { .stake_ns = stake_ns };

  if (function->traffic == LS_TRAFFIC_LOW)
    finding.title = g_strdup_printf (_ ("%s is bound by memory latency"), name);
  else if (function->traffic == LS_TRAFFIC_HIGH)
    finding.title = g_strdup_printf (_ ("%s is bound by memory bandwidth"), name);
  else
    finding.title = g_strdup_printf (_ ("%s is bound by memory access"), name);
  finding.evidence = g_strdup_printf (_ ("It takes %s of all cycles, at %.2f instructions per "
                                         "cycle and %.0f cache misses per thousand "
                                         "instructions.%s %s"),
                                      share, function->instructions_per_cycle,
                                      function->misses_per_1000_instructions, caller, traffic);
  finding.next_step = g_strdup (get_next_step (function->traffic));
  finding.pointer =
      (LsPointer){ .has_event = TRUE,
                   .event = function->example,
                   .highlight = ls_function_dup_term (memory->capture, function->label),
                   .pane = "memory" };
  return finding;
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsMemory *memory = ls_inquiry_get (inquiry, &ls_memory_analysis);
  guint n_found = 0;

  if (memory == NULL)
    return;
  for (guint i = 0; i < memory->functions->len && n_found < MAX_FINDINGS; i++)
    {
      const LsMemoryFunction *function = &g_array_index (memory->functions, LsMemoryFunction, i);
      const LsDrivers *drivers =
          function->is_memory_bound ? ls_inquiry_get (inquiry, &ls_drivers_analysis) : NULL;
      LsFinding finding;
      gint64 stake_ns;

      if (drivers == NULL)
        continue;
      stake_ns = ls_evidence_find_stake (
          inquiry, ls_drivers_find_thread (drivers, function->time_thread.lane),
          function->time_thread.weight);
      if (stake_ns != LS_NO_STAKE
          && (double) stake_ns < MIN_RANGE_SHARE * (double) ls_range_length (inquiry->scope.range))
        continue;
      finding = make_finding (inquiry, memory, function, stake_ns);
      g_array_append_val (findings, finding);
      n_found++;
    }
}

const LsRule ls_rule_memory_bound = { "memory-bound", check };
