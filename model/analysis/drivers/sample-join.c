/* Joins each sample with its stack and with the slices around it. */
#include "model/analysis/drivers/drivers-private.h"

#include <string.h>

#include "model/analysis/drivers/enclosing.h"
#include "model/analysis/drivers/stack-facts.h"
#include "model/analysis/modules.h"

/* No clock is sampled this often, so smaller weights are counts without a period. */
#define MIN_CLOCK_PERIOD_NS 1000

typedef struct
{
  LsDrivers *drivers;
  const LsSampledKinds *kinds;
  const char *const *own_modules;
  const LsStackFacts *facts;

  /* Doubles, which no damaged weight can overflow. */
  double by_owner[LS_N_OWNERS];
  double named;
  double cut;
  double *by_function;    /* by label */
  double *in_gpu_modules; /* these two by string */
  double *without_names;

  /* Of the thread that is being scanned. */
  LsLedger ledger;
  LsEnclosing *enclosing;
  gboolean is_software_worker;
  LsStackSum *thread_functions; /* by label */
  GArray *touched_functions;
} Join;

static const LsStackFacts *
get_facts (const Join *self, guint32 stack)
{
  return &self->facts[stack < self->drivers->capture->stacks->len ? stack : 0];
}

/* Judges by the whole capture, so that neither the range nor the filter makes a worker. */
static gboolean
is_worker (const Join *self, const LsRow *samples, GCancellable *cancellable)
{
  const LsLane *thread = samples->lane;
  LsScope scope = ls_scope_of_range (samples->capture, LS_RANGE_ALL);
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, samples);
  gboolean has_known_name = ls_driver_thread_classify (thread->name) != LS_MODULE_OTHER;
  guint64 n_in_driver = 0;

  if (!has_known_name
      && (ls_capture_get_api_lane (samples->capture, thread) != NULL
          || g_strcmp0 (thread->id, thread->group->id) == 0))
    return FALSE;
  while (!g_cancellable_is_cancelled (cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        const LsStackFacts *facts = get_facts (self, scan.block->stack[i]);
        if (has_known_name ? facts->own != 0 : facts->has_client)
          return FALSE;
        /* Without a root, the stack may have been cut short of the program's call. */
        n_in_driver += facts->driver != 0 && (facts->is_rooted || !facts->has_user_frame);
      }
  return has_known_name || n_in_driver * 2 > samples->n_events;
}

static gboolean
has_name (const Join *self, guint32 function)
{
  return ls_function_has_name (ls_capture_get_name (self->drivers->capture, function));
}

static LsOwner
find_owner (const Join *self, const LsStackFacts *facts, guint32 function, LsEnclosure around)
{
  const char *module = ls_capture_get_category (self->drivers->capture, function);
  if (facts->driver != 0 || facts->api_call != 0 || around.api_call != 0
      || self->ledger.thread.is_worker)
    return LS_OWNER_GPU_DRIVER;
  if (facts->is_kernel)
    return LS_OWNER_KERNEL;
  return *module == '\0' || strstr (module, "unknown") != NULL ? LS_OWNER_UNKNOWN
                                                               : LS_OWNER_LIBRARY;
}

static LsOwner
charge_sample (Join *self, const LsScannedSample *sample, const LsStackFacts *facts, guint32 leaf)
{
  LsEnclosure around = ls_enclosing_find (self->enclosing, sample->time_ns);
  LsOwner owner = find_owner (self, facts, leaf, around);
  LsStackSum sum = { sample->count, sample->weight };
  guint32 function = facts->driver ? facts->driver : leaf;
  guint32 module = ls_capture_get_label (self->drivers->capture, function)->category;
  guint32 call = around.api_call ? around.api_call : facts->api_call;
  guint32 caller = around.slice != 0 && !has_name (self, facts->own) ? around.slice : facts->own;
  LsCharge *charge;

  if (call == 0)
    call = facts->first_call;
  if (self->ledger.thread.is_worker)
    call = caller = 0;
  else if (call == 0 && caller == 0 && facts->has_user_frame && !facts->is_rooted)
    self->cut += (double) sum.weight;

  charge = ls_ledger_find (&self->ledger, module, call, caller, owner == LS_OWNER_GPU_DRIVER);
  if (charge->sum.count == 0)
    {
      charge->example = sample->id;
      charge->example_span = (LsRange){ sample->time_ns, sample->time_ns };
    }
  ls_ledger_add (&self->ledger, charge, sum);
  charge->named += has_name (self, function) ? sum.weight : 0;
  if (facts->driver != 0)
    self->in_gpu_modules[module] += (double) sum.weight;
  if (facts->driver_kind == LS_MODULE_SOFTWARE_RENDERER || self->is_software_worker)
    ls_stack_sum_add (&self->ledger.thread.software, sum);
  return owner;
}

static void
add_sample (const LsScannedSample *sample, gpointer data)
{
  Join *self = data;
  const LsCapture *capture = self->drivers->capture;
  const LsStack *stack = ls_capture_get_stack (capture, sample->stack);
  const LsStackFacts *facts = get_facts (self, sample->stack);
  LsStackSum sum = { sample->count, sample->weight };
  LsOwner owner;

  if (sample->is_idle || sample->count == 0
      || self->kinds->kinds[sample->event] != self->drivers->event_kind)
    return;
  owner = facts->is_own ? LS_OWNER_PROGRAM : charge_sample (self, sample, facts, stack->function);
  self->drivers->n_samples += sum.count;
  self->drivers->has_stacks |= stack->caller != 0;
  self->by_owner[owner] += (double) sum.weight;
  ls_stack_sum_add (&self->ledger.thread.all, sum);
  if (facts->is_in_page_fault && owner != LS_OWNER_GPU_DRIVER)
    ls_stack_sum_add (&self->ledger.thread.page_faults, sum);
  if (facts->is_named)
    {
      self->named += (double) sum.weight;
      self->by_function[stack->function] += (double) sum.weight;
    }
  if (owner == LS_OWNER_GPU_DRIVER)
    return;
  if (!facts->is_named)
    self->without_names[ls_capture_get_label (capture, stack->function)->category] +=
        (double) sum.weight;
  else if (!facts->is_in_page_fault)
    {
      if (self->thread_functions[stack->function].count == 0)
        g_array_append_vals (self->touched_functions, &stack->function, 1);
      ls_stack_sum_add (&self->thread_functions[stack->function], sum);
    }
}

static void
add_thread (Join *self, const LsScope *scope, const LsRow *samples, GCancellable *cancellable)
{
  g_autoptr (LsEnclosing) enclosing = ls_enclosing_new (scope->capture, samples->lane);
  LsDriverThread *thread = &self->ledger.thread;

  self->enclosing = enclosing;
  self->ledger = ls_ledger_open (self->drivers, samples->lane);
  thread->is_worker = is_worker (self, samples, cancellable);
  self->is_software_worker =
      thread->is_worker
      && ls_driver_thread_classify (samples->lane->name) == LS_MODULE_SOFTWARE_RENDERER;
  ls_samples_scan_lane (scope, samples->lane, add_sample, self, cancellable);
  for (guint i = 0; i < self->touched_functions->len; i++)
    {
      guint32 function = g_array_index (self->touched_functions, guint32, i);
      if (self->thread_functions[function].weight > thread->in_hottest.weight)
        {
          thread->hottest = function;
          thread->in_hottest = self->thread_functions[function];
        }
      self->thread_functions[function] = (LsStackSum){ 0 };
    }
  g_array_set_size (self->touched_functions, 0);
  ls_ledger_close (&self->ledger);
}

static int
compare_shares (gconstpointer first, gconstpointer second)
{
  const LsModuleShare *a = first, *b = second;
  return (a->share < b->share) - (a->share > b->share);
}

static void
list_modules (const Join *self, const double *weights, double whole, GArray *modules)
{
  const LsInterner *strings = self->drivers->capture->strings;
  for (guint32 id = 0; id < ls_interner_get_count (strings); id++)
    if (weights[id] > 0)
      {
        const char *name = ls_interner_get (strings, id);
        LsModuleShare module = { name, ls_module_note_find (name),
                                 self->own_modules != NULL
                                     && g_strv_contains (self->own_modules, name),
                                 weights[id] / whole };
        g_array_append_val (modules, module);
      }
  g_array_sort (modules, compare_shares);
}

static void
sum_up (const Join *self)
{
  LsDrivers *drivers = self->drivers;
  guint32 hottest = 0;
  double whole = 0;

  for (LsOwner owner = 0; owner < LS_N_OWNERS; owner++)
    whole += self->by_owner[owner];
  if (whole <= 0 || drivers->n_samples == 0)
    return;
  for (LsOwner owner = 0; owner < LS_N_OWNERS; owner++)
    drivers->shares[owner] = self->by_owner[owner] / whole;
  drivers->symbol_coverage = self->named / whole;
  drivers->cut_share = self->cut / whole;
  drivers->is_time = drivers->event_kind == LS_SAMPLED_CLOCK
                     && drivers->whole / drivers->n_samples >= MIN_CLOCK_PERIOD_NS;
  if (drivers->is_time)
    drivers->cpu_time_ns = (gint64) drivers->whole;
  list_modules (self, self->in_gpu_modules, whole, drivers->gpu_modules);
  list_modules (self, self->without_names, whole, drivers->nameless_modules);

  for (guint32 label = 1; label < drivers->capture->labels->len; label++)
    if (self->by_function[label] > self->by_function[hottest])
      hottest = label;
  if (hottest == 0)
    return;
  drivers->hottest = ls_capture_get_name (drivers->capture, hottest);
  drivers->hottest_module = ls_capture_get_category (drivers->capture, hottest);
  drivers->hottest_share = self->by_function[hottest] / whole;
}

void
ls_drivers_join_samples (LsDrivers *self, const LsScope *scope, const LsSampledKinds *kinds,
                         const char *const *own_modules, GCancellable *cancellable)
{
  const LsCapture *capture = self->capture;
  guint32 n_strings = ls_interner_get_count (capture->strings);
  g_autofree LsStackFacts *facts = ls_stack_facts_list (capture, own_modules, cancellable);
  g_autofree double *by_function = g_new0 (double, capture->labels->len);
  g_autofree double *in_gpu_modules = g_new0 (double, n_strings);
  g_autofree double *without_names = g_new0 (double, n_strings);
  g_autofree LsStackSum *thread_functions = g_new0 (LsStackSum, capture->labels->len);
  g_autoptr (GArray) touched = g_array_new (FALSE, FALSE, sizeof (guint32));
  Join join = { self,
                kinds,
                own_modules,
                facts,
                .by_function = by_function,
                .in_gpu_modules = in_gpu_modules,
                .without_names = without_names,
                .thread_functions = thread_functions,
                .touched_functions = touched };

  for (guint32 id = 0; facts != NULL && id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      if (row->role == LS_ROW_SAMPLES && ls_scope_judge_row (scope, row) != LS_MATCH_NONE)
        add_thread (&join, scope, row, cancellable);
    }
  sum_up (&join);
}
