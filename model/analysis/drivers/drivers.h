/* Whose code the CPU ran, and which API call and own function caused the time in drivers and other
 * libraries. docs/drivers.md gives the definitions.
 *
 * An amount is a weight of samples or, for the basis of calls, nanoseconds. */
#pragma once

#include <math.h>

#include "model/analysis/inquiry.h"
#include "model/analysis/knowledge/module-notes.h"
#include "model/analysis/knowledge/sampled-events.h"
#include "model/analysis/stack-sums.h"

typedef enum
{
  LS_BASIS_ANY, /* samples if the capture has any of CPU time, else calls */
  LS_BASIS_SAMPLES,
  LS_BASIS_CALLS, /* the API calls' own durations */
} LsDriverBasis;

typedef enum
{
  LS_OWNER_PROGRAM,
  LS_OWNER_GPU_DRIVER, /* with the libraries and kernel code that it calls */
  LS_OWNER_LIBRARY,
  LS_OWNER_KERNEL,
  LS_OWNER_UNKNOWN,
  LS_N_OWNERS,
} LsOwner;

/* What one own function caused on one thread, through one call, in one module. Texts belong to the
 * capture, and are NULL where they are not known. */
typedef struct
{
  const LsLane *thread;
  const char *module; /* for the basis of calls, the API */
  const char *call;
  const char *caller;
  gboolean is_gpu;
  gboolean is_worker; /* on a driver's own thread, so without a call or a caller */
  gboolean may_wait;  /* the call is one that waits for the GPU or the display */
  LsStackSum sum;     /* the number of samples or calls, and their amount */
  guint64 named;      /* the amount whose function in @module has a name */
  LsEventId example;  /* the first sample, or the longest call */
  LsRange example_span;
} LsCharge;

typedef struct
{
  const LsLane *lane;
  gboolean is_worker;
  LsStackSum all;
  LsStackSum gpu;         /* the part in GPU drivers, less the next */
  LsStackSum gpu_waiting; /* the part in calls that may wait */
  LsStackSum software;    /* the part in a software renderer */
  LsStackSum page_faults; /* the part in the kernel's handler */
  guint32 hottest; /* the label of its hottest function with a name outside GPU drivers, or 0 */
  LsStackSum in_hottest;
} LsDriverThread;

typedef struct
{
  const char *name; /* belongs to the capture */
  LsModuleNote note;
  gboolean is_own;
  double share; /* of all samples */
} LsModuleShare;

/* Immutable, so any thread may read it. Shares are from 0 to 1, and NaN without samples. */
typedef struct
{
  LsCapture *capture;
  LsDriverBasis basis; /* never LS_BASIS_ANY */
  const char *event;   /* the name of the sampled event; NULL for the basis of calls */
  LsSampledKind event_kind;
  guint64 n_samples;  /* not idle */
  gboolean is_time;   /* amounts are nanoseconds */
  gint64 cpu_time_ns; /* over all threads; LS_NO_TIME unless the samples' weight is time */
  guint64 whole;      /* the amount of all samples, or of all API calls */
  double shares[LS_N_OWNERS];
  double symbol_coverage; /* taken in a function that has a name */
  double cut_share;       /* outside own code, with a stack that ends before it says who called */
  gboolean has_stacks;    /* some sample has a caller */
  const char *hottest;    /* the function with a name that has the most self weight, or NULL */
  const char *hottest_module;
  double hottest_share;
  GArray *gpu_modules;      /* LsModuleShare, the largest first, like the next */
  GArray *nameless_modules; /* by their samples without a name, outside GPU drivers */
  GArray *threads;          /* LsDriverThread, for those with any amount */
  GArray *charges;          /* LsCharge */
} LsDrivers;

/* NULL if cancelled. The filter chooses samples or calls; whatever encloses them counts anyway. */
LsDrivers *ls_drivers_new (const LsScope *scope, LsDriverBasis basis,
                           const char *const *own_modules, GCancellable *cancellable);
LsDrivers *ls_drivers_ref (LsDrivers *self);
void ls_drivers_unref (LsDrivers *self);

/* NULL for a thread without any amount. */
const LsDriverThread *ls_drivers_find_thread (const LsDrivers *self, const LsLane *lane);

/* The time that @amount of @thread stands for in @range: itself where amounts are time, else its
 * share of the time that the scheduler saw the thread run. LS_NO_TIME where neither is known. */
gint64 ls_drivers_estimate_time (const LsDrivers *self, const LsDriverThread *thread,
                                 guint64 amount, LsRange range);

/* Its result is an LsDrivers. */
extern const LsAnalysis ls_drivers_analysis;

/* NaN for nothing out of nothing. */
static inline double
ls_share_of (guint64 part, guint64 whole)
{
  return whole > 0 ? MIN ((double) part / (double) whole, 1) : NAN;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDrivers, ls_drivers_unref)
