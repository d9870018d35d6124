#include "model/analysis/memory/memory.h"

/* The share of a function's misses at which traffic must be low, or high, to call it so. */
#define MIN_TRAFFIC_SHARE 0.7

#define MIN_BOUND_CYCLE_SHARE 0.1
#define MAX_BOUND_INSTRUCTIONS_PER_CYCLE 1.0
#define MIN_BOUND_MISSES_PER_1000 5
/* A miss costs a few hundred cycles, so rarer ones cannot be what stalls a function. */
#define MAX_BOUND_CYCLES_PER_MISS 400

typedef struct
{
  const LsLane *lane; /* that these two are of */
  guint64 time;
  guint64 faults;
  guint64 by_traffic[LS_N_TRAFFIC_LEVELS];
  double bandwidth_sum;
  guint64 n_bandwidths;
} Tally;

typedef struct
{
  LsMemory *memory;
  const LsSampledKinds *kinds;
  guint8 roles[LS_N_SAMPLED_KINDS]; /* a bit for each LsMemoryEvent that a kind counts as */
  LsBandwidth *bandwidth;
  guint *positions; /* among the functions and tallies, from 1, by label */
  GArray *tallies;
} Scan;

static void
assign (Scan *self, LsMemoryEvent event, LsSampledKind kind)
{
  if (self->kinds->names[kind] == NULL)
    return;
  self->roles[kind] |= (guint8) (1 << event);
  if (self->memory->events[event] == NULL)
    self->memory->events[event] = self->kinds->names[kind];
}

static void
assign_events (Scan *self)
{
  LsSampledKind misses = LS_SAMPLED_CACHE_MISSES;

  while (self->kinds->names[misses] == NULL && misses < LS_SAMPLED_FIRST_LEVEL_LOAD_MISSES)
    misses += LS_SAMPLED_LAST_LEVEL_LOAD_MISSES - LS_SAMPLED_CACHE_MISSES;
  assign (self, LS_MEMORY_TIME, ls_sampled_kinds_find_time (self->kinds));
  assign (self, LS_MEMORY_CYCLES, LS_SAMPLED_CYCLES);
  assign (self, LS_MEMORY_INSTRUCTIONS, LS_SAMPLED_INSTRUCTIONS);
  assign (self, LS_MEMORY_MISSES, misses);
  assign (self, LS_MEMORY_ACCESSES, misses + 1);
  assign (self, LS_MEMORY_FAULTS, LS_SAMPLED_PAGE_FAULTS);
  if (self->kinds->names[LS_SAMPLED_PAGE_FAULTS] == NULL)
    {
      assign (self, LS_MEMORY_FAULTS, LS_SAMPLED_MINOR_FAULTS);
      assign (self, LS_MEMORY_FAULTS, LS_SAMPLED_MAJOR_FAULTS);
    }
  self->memory->has_first_level_misses =
      misses == LS_SAMPLED_FIRST_LEVEL_LOAD_MISSES && self->kinds->names[misses] != NULL;
}

static void
add_to_thread (LsMainThread *main_thread, const LsLane *lane, guint64 *sum, guint64 weight)
{
  *sum += weight;
  if (*sum > main_thread->weight)
    *main_thread = (LsMainThread){ lane, *sum };
}

static void
add_traffic (Scan *self, Tally *tally, const LsScannedSample *sample)
{
  double value;

  tally->by_traffic[ls_bandwidth_judge (self->bandwidth, sample->time_ns, &value)] += sample->count;
  if (isfinite (value))
    {
      tally->bandwidth_sum += value;
      tally->n_bandwidths++;
    }
}

static void
add_sample (const LsScannedSample *sample, gpointer data)
{
  Scan *self = data;
  LsMemory *memory = self->memory;
  guint roles = self->roles[self->kinds->kinds[sample->event]];
  guint32 label = ls_capture_get_stack (memory->capture, sample->stack)->function;
  const LsLane *lane = ls_capture_get_row (memory->capture, ls_event_id_get_row (sample->id))->lane;
  LsMemoryFunction *function;
  Tally *tally;

  if (roles == 0 || sample->is_idle)
    return;
  if (self->positions[label] == 0)
    {
      g_array_append_vals (memory->functions, &(LsMemoryFunction){ label, .example = sample->id },
                           1);
      self->positions[label] = g_array_set_size (self->tallies, memory->functions->len)->len;
    }
  function = &g_array_index (memory->functions, LsMemoryFunction, self->positions[label] - 1);
  tally = &g_array_index (self->tallies, Tally, self->positions[label] - 1);
  for (LsMemoryEvent event = 0; event < LS_N_MEMORY_EVENTS; event++)
    if (roles & 1U << event)
      {
        ls_stack_sum_add (&function->sums[event], (LsStackSum){ sample->count, sample->weight });
        ls_stack_sum_add (&memory->sums[event], (LsStackSum){ sample->count, sample->weight });
        memory->is_counted[event] |= sample->weight > sample->count || event == LS_MEMORY_FAULTS;
      }
  if (tally->lane != lane)
    {
      tally->lane = lane;
      tally->time = tally->faults = 0;
    }
  if (roles & 1U << LS_MEMORY_TIME)
    add_to_thread (&function->time_thread, lane, &tally->time, sample->weight);
  if (roles & 1U << LS_MEMORY_FAULTS)
    add_to_thread (&function->fault_thread, lane, &tally->faults, sample->weight);
  if (roles & 1U << LS_MEMORY_MISSES)
    add_traffic (self, tally, sample);
}

static double
divide (const LsMemory *self, const LsMemoryFunction *function, LsMemoryEvent above,
        LsMemoryEvent below)
{
  if (!self->is_counted[above] || !self->is_counted[below] || function->sums[below].weight == 0
      || MIN (function->sums[above].count, function->sums[below].count) < LS_MIN_RATIO_SAMPLES)
    return NAN;
  return (double) function->sums[above].weight / (double) function->sums[below].weight;
}

static gboolean
is_memory_bound (const LsMemory *self, const LsMemoryFunction *function)
{
  guint64 cycles = function->sums[LS_MEMORY_CYCLES].weight;

  return function->label != 0 && !self->has_first_level_misses
         && ls_share_of (cycles, self->sums[LS_MEMORY_CYCLES].weight) >= MIN_BOUND_CYCLE_SHARE
         && function->instructions_per_cycle < MAX_BOUND_INSTRUCTIONS_PER_CYCLE
         && function->misses_per_1000_instructions >= MIN_BOUND_MISSES_PER_1000
         && cycles / MAX_BOUND_CYCLES_PER_MISS <= function->sums[LS_MEMORY_MISSES].weight;
}

static void
finish_function (const LsMemory *self, LsMemoryFunction *function, const Tally *tally)
{
  guint64 n_misses = function->sums[LS_MEMORY_MISSES].count;
  double miss_ratio = divide (self, function, LS_MEMORY_MISSES, LS_MEMORY_ACCESSES);

  function->instructions_per_cycle =
      divide (self, function, LS_MEMORY_INSTRUCTIONS, LS_MEMORY_CYCLES);
  function->misses_per_1000_instructions =
      1000 * divide (self, function, LS_MEMORY_MISSES, LS_MEMORY_INSTRUCTIONS);
  /* Two events that are sampled apart can pass each other by chance. */
  function->miss_ratio = miss_ratio > 1 ? 1 : miss_ratio;
  function->is_memory_bound = is_memory_bound (self, function);
  function->bandwidth =
      tally->n_bandwidths > 0 ? tally->bandwidth_sum / (double) tally->n_bandwidths : NAN;
  for (LsTrafficLevel level = 0; level < LS_N_TRAFFIC_LEVELS; level++)
    if (n_misses >= LS_MIN_RATIO_SAMPLES
        && ls_share_of (tally->by_traffic[level], n_misses) >= MIN_TRAFFIC_SHARE)
      function->traffic = level;
}

static int
compare_functions (gconstpointer first, gconstpointer second)
{
  static const LsMemoryEvent order[] = { LS_MEMORY_MISSES, LS_MEMORY_FAULTS, LS_MEMORY_TIME,
                                         LS_MEMORY_INSTRUCTIONS };
  const LsMemoryFunction *a = first, *b = second;

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    if (a->sums[order[i]].weight != b->sums[order[i]].weight)
      return a->sums[order[i]].weight < b->sums[order[i]].weight ? 1 : -1;
  return 0;
}

gboolean
ls_memory_has_events (const LsCapture *capture, const GArray *events)
{
  for (guint i = 0; i < events->len; i++)
    if (ls_sampled_kind_of_name (
            ls_capture_get_name (capture, g_array_index (events, LsSampledEvent, i).label))
        >= LS_SAMPLED_INSTRUCTIONS)
      return TRUE;
  return FALSE;
}

LsMemory *
ls_memory_new (const LsScope *scope, GCancellable *cancellable)
{
  g_autoptr (LsMemory) self = g_atomic_rc_box_new0 (LsMemory);
  g_autoptr (GArray) events = ls_sampled_events_list (scope->capture);
  g_auto (LsSampledKinds) kinds = ls_sampled_kinds_sort_out (scope->capture, events);
  g_autoptr (LsBandwidth) bandwidth = ls_bandwidth_new (scope->capture);
  g_autofree guint *positions = g_new0 (guint, scope->capture->labels->len);
  g_autoptr (GArray) tallies = g_array_new (FALSE, TRUE, sizeof (Tally));
  Scan scan = { self, &kinds, .bandwidth = bandwidth, .positions = positions, .tallies = tallies };

  self->capture = ls_capture_ref (scope->capture);
  self->functions = g_array_new (FALSE, FALSE, sizeof (LsMemoryFunction));
  self->bandwidth_counter = ls_bandwidth_get_counter (bandwidth);
  if (ls_memory_has_events (scope->capture, events))
    {
      assign_events (&scan);
      ls_samples_scan (scope, add_sample, &scan, cancellable);
    }
  for (guint i = 0; i < tallies->len; i++)
    finish_function (self, &g_array_index (self->functions, LsMemoryFunction, i),
                     &g_array_index (tallies, Tally, i));
  g_array_sort (self->functions, compare_functions);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsMemory *
ls_memory_ref (LsMemory *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_memory (gpointer data)
{
  LsMemory *self = data;

  g_array_unref (self->functions);
  ls_capture_unref (self->capture);
}

void
ls_memory_unref (LsMemory *self)
{
  g_atomic_rc_box_release_full (self, clear_memory);
}

static gpointer
compute (LsInquiry *inquiry)
{
  return ls_memory_new (&inquiry->scope, inquiry->cancellable);
}

const LsAnalysis ls_memory_analysis = { compute, (GDestroyNotify) ls_memory_unref };
