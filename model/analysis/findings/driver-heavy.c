/* A thread that spends much of its time in a graphics or compute driver, and a renderer that is no
 * GPU at all. Calls that can wait for the GPU are not the driver's work, even where it spins. */
#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/drivers/driver-tree.h"
#include "model/analysis/drivers/evidence.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/knowledge/call-kinds.h"
#include "model/analysis/knowledge/gpu-types.h"
#include "model/analysis/waits/thread-time.h"
#include "model/base/units.h"

#define MIN_THREAD_SHARE 0.3   /* of its samples */
#define MIN_RANGE_SHARE 0.2    /* or of all samples, where time is not known */
#define MIN_WORKER_SHARE 0.7   /* of the range */
#define MIN_SOFTWARE_SHARE 0.2 /* of all samples */
#define MIN_SOFTWARE_RANGE_SHARE 0.05
#define MIN_NAMED_SHARE 0.05
#define MAX_NAMED 3

typedef struct
{
  LsInquiry *inquiry;
  const LsDrivers *drivers;
  const LsDriverThread *thread;
  gboolean is_spinning; /* it is about the calls that may wait */
  LsStackSum sum;
  gint64 stake_ns;
  GPtrArray *charges;
} Case;

static double
get_range_share (const LsInquiry *inquiry, gint64 time_ns)
{
  return (double) time_ns / (double) MAX (ls_range_length (inquiry->scope.range), 1);
}

static gboolean
is_heavy (const Case *self)
{
  const LsDriverThread *thread = self->thread;

  if (self->drivers->basis == LS_BASIS_SAMPLES
      && (self->sum.count < LS_MIN_EVIDENCE_SAMPLES
          || ls_share_of (self->sum.weight, thread->all.weight) < MIN_THREAD_SHARE))
    return FALSE;
  if (thread->is_worker)
    return thread->software.count == 0
           && get_range_share (self->inquiry, self->stake_ns) >= MIN_WORKER_SHARE;
  if (self->stake_ns == LS_NO_STAKE)
    return ls_share_of (self->sum.weight, self->drivers->whole) >= MIN_RANGE_SHARE;
  return get_range_share (self->inquiry, self->stake_ns) >= MIN_RANGE_SHARE;
}

static Case
make_case (LsInquiry *inquiry, const LsDrivers *drivers, const LsDriverThread *thread)
{
  /* Where calls are recorded, the rules about waits have the better evidence. */
  gboolean is_spinning = thread->gpu_waiting.weight > thread->gpu.weight
                         && thread->software.count == 0
                         && ls_capture_get_api_lane (drivers->capture, thread->lane) == NULL;
  Case self = { inquiry, drivers, thread, is_spinning,
                is_spinning ? thread->gpu_waiting : thread->gpu };

  self.stake_ns = ls_evidence_find_stake (inquiry, thread, self.sum.weight);
  if (drivers->basis == LS_BASIS_CALLS)
    {
      LsThreadTime time = ls_thread_time_measure (thread->lane, inquiry->scope.range);

      self.stake_ns = MIN (self.stake_ns, time.running_ns + time.unknown_ns);
    }
  return self;
}

/* The largest groups that have a name, as "“a” (60 %), “b” (20 %)"; NULL if there are none. */
static char *
dup_leaders (const Case *self, LsDriverLevel level)
{
  g_autoptr (GArray) groups = ls_charges_group (self->charges, self->drivers->basis, level);
  GString *text = g_string_new (NULL);
  guint n_named = 0;

  for (guint i = 0; i < groups->len && n_named < MAX_NAMED; i++)
    {
      const LsChargeGroup *group = &g_array_index (groups, LsChargeGroup, i);
      g_autofree char *name = NULL, *share = NULL;

      if (group->name == NULL
          || !(ls_share_of (group->amount, self->sum.weight) >= MIN_NAMED_SHARE))
        continue;
      name = ls_finding_dup_name (group->name);
      share = ls_format_share (ls_share_of (group->amount, self->sum.weight));
      g_string_append_printf (text, "%s%s (%s)", n_named++ > 0 ? ", " : "", name, share);
    }
  return g_string_free (text, n_named == 0);
}

static LsChargeGroup
find_leader (const Case *self, LsDriverLevel level)
{
  g_autoptr (GArray) groups = ls_charges_group (self->charges, self->drivers->basis, level);

  return g_array_index (groups, LsChargeGroup, 0);
}

static char *
dup_evidence (const Case *self)
{
  const char *module = find_leader (self, LS_LEVEL_MODULE).name;
  const char *explanation = module ? ls_module_note_find (module).explanation : NULL;
  g_autofree char *module_name = ls_finding_dup_name (module ? module : "");
  g_autofree char *calls = dup_leaders (self, LS_LEVEL_CALL);
  g_autofree char *callers = dup_leaders (self, LS_LEVEL_CALLER);
  g_autofree char *time = ls_format_duration ((gint64) self->sum.weight);
  g_autofree char *count = ls_format_count (self->sum.count);
  g_autofree char *all = ls_format_count (self->thread->all.count);
  GString *text = g_string_new (NULL);

  if (self->drivers->basis == LS_BASIS_CALLS)
    g_string_printf (text,
                     ngettext ("%s call that is not known to wait takes %s of elapsed time.",
                               "%s calls that are not known to wait take %s of elapsed time.",
                               self->sum.count),
                     count, time);
  else if (explanation != NULL)
    g_string_printf (text, _ ("%s of its %s samples are there, the most in %s: %s."), count, all,
                     module_name, explanation);
  else
    g_string_printf (text, _ ("%s of its %s samples are there."), count, all);
  if (self->drivers->basis == LS_BASIS_SAMPLES && !self->drivers->has_stacks)
    g_string_append (text, _ (" Without stacks, the libraries that it calls are not included."));
  if (calls != NULL)
    g_string_append_printf (text, _ (" Costliest calls: %s."), calls);
  if (callers != NULL)
    g_string_append_printf (text, _ (" Caused by: %s."), callers);
  return g_string_free (text, FALSE);
}

static const char *
get_next_step (const Case *self, const LsChargeGroup *call)
{
  LsCallKind kind = call->name ? ls_call_kind_of_name (call->name) : LS_CALL_OTHER;

  if (self->is_spinning)
    return _ (
        "The driver is probably spinning until the GPU or the display is ready. Check whether the "
        "GPU is fully busy or vsync is on; if neither, use the results a frame later.");
  if (self->thread->is_worker)
    return _ ("This thread carries out the calls that your threads queue, so fewer draws and state "
              "changes relieve it. To see which calls cost most, record with the driver’s "
              "threading turned off.");
  if ((guint64) ls_range_length (call->largest->example_span) > call->amount / 2)
    return _ (
        "The costliest call was slow mainly once, as when a driver starts up or loads code on "
        "first use. Warm up before measuring, or select a later range.");
  if (kind == LS_CALL_DRAW || kind == LS_CALL_LAUNCH || kind == LS_CALL_SUBMIT)
    return _ (
        "Make fewer and larger calls: batch or instance draws, fuse kernels, or record the work "
        "once and replay it.");
  if (kind == LS_CALL_COMPILE)
    return _ ("Compile ahead of time or on another thread, and keep a cache of the results.");
  if (kind == LS_CALL_ALLOCATE)
    return _ ("Allocate once and reuse the memory, for instance from a pool.");
  if (kind == LS_CALL_UPLOAD)
    return _ (
        "Upload only what has changed, in the format that the GPU uses, and in few large pieces.");
  if (call->name == NULL && find_leader (self, LS_LEVEL_CALLER).name == NULL)
    return ls_advise (self->drivers->capture, LS_LACKS_STACKS,
                      _ ("Record with whole stacks (“perf record "
                         "--call-graph dwarf”) or with API calls to see who called the driver, and "
                         "check that My Code has your modules."));
  return _ (
      "Make fewer API calls there: skip state changes that change nothing, and batch the rest. "
      "First check that the GPU is not fully busy, since a driver may also spin while it waits.");
}

static void
report (Case *self, GArray *findings)
{
  g_autoptr (GPtrArray) charges = self->charges = g_ptr_array_new ();
  g_autofree char *thread = ls_evidence_dup_thread_name (self->thread->lane);
  gboolean has_samples = self->drivers->basis == LS_BASIS_SAMPLES;
  g_autofree char *share = ls_format_share (
      has_samples && !self->thread->is_worker
          ? ls_share_of (self->sum.weight, self->thread->all.weight)
          : get_range_share (self->inquiry, ls_evidence_find_stake (self->inquiry, self->thread,
                                                                    self->sum.weight)));
  LsFinding finding = { .stake_ns = self->stake_ns, .pointer.pane = "drivers" };
  LsChargeGroup call;

  for (guint i = 0; i < self->drivers->charges->len; i++)
    {
      LsCharge *charge = &g_array_index (self->drivers->charges, LsCharge, i);

      if (charge->thread == self->thread->lane && charge->is_gpu
          && charge->may_wait == self->is_spinning)
        g_ptr_array_add (charges, charge);
    }
  call = find_leader (self, LS_LEVEL_CALL);
  if (self->thread->is_worker)
    finding.title =
        g_strdup_printf (_ ("The driver’s thread %s is busy for %s of the time"), thread, share);
  else if (self->is_spinning)
    finding.title = g_strdup_printf (
        _ ("Thread %s spends %s of its CPU time in driver calls that can wait for the GPU"), thread,
        share);
  else if (has_samples)
    finding.title = g_strdup_printf (_ ("Thread %s spends %s of its CPU time in the GPU driver"),
                                     thread, share);
  else
    finding.title =
        g_strdup_printf (_ ("Thread %s spends %s of the time in GPU API calls"), thread, share);
  finding.evidence = dup_evidence (self);
  finding.next_step = g_strdup (get_next_step (self, &call));
  finding.pointer =
      (LsPointer){ .has_event = TRUE, .event = call.largest->example, .pane = "drivers" };
  if (has_samples ? call.largest->module != NULL : call.name != NULL)
    finding.pointer.highlight = has_samples ? ls_filter_dup_term ("module", call.largest->module)
                                            : ls_filter_dup_term ("name", call.name);
  g_array_append_val (findings, finding);
}

static void
check_threads (LsInquiry *inquiry, const LsDrivers *drivers, GArray *findings)
{
  Case best = { 0 };
  gint64 idle_ns;

  for (guint i = 0; i < drivers->threads->len; i++)
    {
      const LsDriverThread *thread = &g_array_index (drivers->threads, LsDriverThread, i);
      Case candidate = thread->gpu.weight > 0 || thread->gpu_waiting.weight > 0
                           ? make_case (inquiry, drivers, thread)
                           : (Case){ 0 };

      if (candidate.sum.weight > best.sum.weight && is_heavy (&candidate))
        best = candidate;
    }
  if (best.thread == NULL)
    return;
  idle_ns = ls_evidence_measure_gpu_idle (inquiry);
  if (get_range_share (inquiry, idle_ns) < LS_MIN_GPU_IDLE_SHARE)
    return;
  best.stake_ns = best.is_spinning ? LS_NO_STAKE : MIN (best.stake_ns, idle_ns);
  report (&best, findings);
}

static void
check_software (LsInquiry *inquiry, const LsDrivers *drivers, GArray *findings)
{
  LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "drivers" };
  g_autofree char *share = NULL;
  LsStackSum sum = { 0 };

  for (guint i = 0; i < drivers->threads->len; i++)
    {
      const LsDriverThread *thread = &g_array_index (drivers->threads, LsDriverThread, i);
      guint64 amount = thread->gpu.weight + thread->gpu_waiting.weight;
      gint64 stake_ns = thread->software.count > 0
                            ? ls_evidence_find_stake (inquiry, thread, amount)
                            : LS_NO_STAKE;

      ls_stack_sum_add (&sum, thread->software);
      finding.stake_ns = MAX (finding.stake_ns, stake_ns);
    }
  if (sum.count < LS_MIN_EVIDENCE_SAMPLES
      || !(ls_share_of (sum.weight, drivers->whole) >= MIN_SOFTWARE_SHARE)
      || (finding.stake_ns != LS_NO_STAKE
          && get_range_share (inquiry, finding.stake_ns) < MIN_SOFTWARE_RANGE_SHARE))
    return;
  share = ls_format_share (ls_share_of (sum.weight, drivers->whole));
  for (guint i = 0; i < drivers->gpu_modules->len && finding.evidence == NULL; i++)
    {
      const LsModuleShare *module = &g_array_index (drivers->gpu_modules, LsModuleShare, i);
      g_autofree char *name = ls_finding_dup_name (module->name);

      if (module->note.kind != LS_MODULE_SOFTWARE_RENDERER)
        continue;
      finding.evidence = g_strdup_printf (_ ("%s of all samples are in %s and its threads: %s."),
                                          share, name, module->note.explanation);
      finding.pointer.highlight = ls_filter_dup_term ("module", module->name);
    }
  if (finding.evidence == NULL)
    finding.evidence =
        g_strdup_printf (_ ("%s of all samples are on the threads of a software renderer."), share);
  finding.title = g_strdup (_ ("A software renderer draws on the CPU instead of a GPU"));
  finding.next_step = g_strdup (
      _ ("If the machine has a GPU, install its driver and check that the program picks it "
         "(“glxinfo -B” or “vulkaninfo --summary”). Until then, the timings say little about a "
         "real GPU."));
  g_array_append_val (findings, finding);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsDrivers *drivers = ls_inquiry_get (inquiry, &ls_drivers_analysis);

  if (drivers == NULL)
    return;
  /* Where the recorder noted the driver, "wrong-gpu" tells of it. */
  if (ls_capture_find_software_gpu (inquiry->scope.capture).name == NULL)
    check_software (inquiry, drivers, findings);
  check_threads (inquiry, drivers, findings);
}

const LsRule ls_rule_driver_heavy = { "driver-heavy", check };
