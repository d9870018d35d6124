#include "model/analysis/drivers/drivers-private.h"

#include "model/analysis/waits/thread-time.h"

LsDrivers *
ls_drivers_new (const LsScope *scope, LsDriverBasis basis, const char *const *own_modules,
                GCancellable *cancellable)
{
  g_autoptr (LsDrivers) self = g_atomic_rc_box_new (LsDrivers);
  g_autoptr (GArray) events = ls_sampled_events_list (scope->capture);
  g_auto (LsSampledKinds) kinds = ls_sampled_kinds_sort_out (scope->capture, events);
  LsSampledKind kind =
      basis == LS_BASIS_CALLS ? LS_SAMPLED_OTHER : ls_sampled_kinds_find_time (&kinds);

  *self = (LsDrivers){
    ls_capture_ref (scope->capture),
    kind != LS_SAMPLED_OTHER || basis == LS_BASIS_SAMPLES ? LS_BASIS_SAMPLES : LS_BASIS_CALLS,
    kinds.names[kind],
    kind,
    .cpu_time_ns = LS_NO_TIME,
    .symbol_coverage = NAN,
    .cut_share = NAN,
    .hottest_share = NAN,
    .gpu_modules = g_array_new (FALSE, FALSE, sizeof (LsModuleShare)),
    .nameless_modules = g_array_new (FALSE, FALSE, sizeof (LsModuleShare)),
    .threads = g_array_new (FALSE, FALSE, sizeof (LsDriverThread)),
    .charges = g_array_new (FALSE, FALSE, sizeof (LsCharge)),
  };
  for (LsOwner owner = 0; owner < LS_N_OWNERS; owner++)
    self->shares[owner] = NAN;
  if (self->basis == LS_BASIS_CALLS)
    ls_drivers_sum_calls (self, scope, cancellable);
  else if (kind != LS_SAMPLED_OTHER)
    ls_drivers_join_samples (self, scope, &kinds, own_modules, cancellable);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsDrivers *
ls_drivers_ref (LsDrivers *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_drivers (gpointer data)
{
  LsDrivers *self = data;
  g_array_unref (self->gpu_modules);
  g_array_unref (self->nameless_modules);
  g_array_unref (self->threads);
  g_array_unref (self->charges);
  ls_capture_unref (self->capture);
}

void
ls_drivers_unref (LsDrivers *self)
{
  g_atomic_rc_box_release_full (self, clear_drivers);
}

const LsDriverThread *
ls_drivers_find_thread (const LsDrivers *self, const LsLane *lane)
{
  for (guint i = 0; i < self->threads->len; i++)
    if (g_array_index (self->threads, LsDriverThread, i).lane == lane)
      return &g_array_index (self->threads, LsDriverThread, i);
  return NULL;
}

gint64
ls_drivers_estimate_time (const LsDrivers *self, const LsDriverThread *thread, guint64 amount,
                          LsRange range)
{
  LsThreadTime time;

  /* The first sample stands for time before the range. */
  if (self->is_time)
    return (gint64) MIN (
        amount, (guint64) MAX (MIN (ls_range_length (range), self->capture->duration_ns), 0));
  time = ls_thread_time_measure (thread->lane, range);
  if (time.running_ns == 0 || thread->all.weight == 0)
    return LS_NO_TIME;
  return (gint64) ((double) time.running_ns * ls_share_of (amount, thread->all.weight));
}

static gpointer
compute (LsInquiry *inquiry)
{
  return ls_drivers_new (&inquiry->scope, LS_BASIS_ANY, (const char *const *) inquiry->own_modules,
                         inquiry->cancellable);
}

const LsAnalysis ls_drivers_analysis = { compute, (GDestroyNotify) ls_drivers_unref };
