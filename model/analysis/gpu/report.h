/* How busy each GPU and its engines are, and why it idles. docs/gpu.md has the definitions. Reads
 * the jobs twice, and once the threads that a GPU waited for. */
#pragma once

#include "model/analysis/inquiry.h"

#define LS_GPU_MAX_GAPS 100
#define LS_GPU_MAX_CAUSES 100
#define LS_GPU_MAX_GAP_CAUSES 8
/* A longer gap before a tiny job is due to something else than launching it. */
#define LS_MAX_LAUNCH_GAP_NS G_GINT64_CONSTANT (250000)

/* From submitted to started. The times are measured if the count is not 0. */
typedef struct
{
  guint64 count;
  gint64 median_ns;
  gint64 p95_ns;
  gint64 longest_ns;
} LsGpuLatency;

typedef struct
{
  const LsLane *lane;
  guint64 n_jobs;
  gint64 busy_ns;
  gboolean is_foreign; /* only other processes than the program use it */

  LsGpuLatency latency;
  LsEventId slowest_job; /* that waited longest, or else the first */
  LsRange slowest_span;  /* from its submission to its end */
} LsGpuEngine;

typedef enum
{
  LS_CAUSE_SLICE,
  LS_CAUSE_API_CALL,
  LS_CAUSE_WRAPPER,  /* a slice around everything, of which only the self time counts */
  LS_CAUSE_STATE,    /* named by an id from LS_STATE_IDS */
  LS_CAUSE_FUNCTION, /* sampled, so it has a count and no time */
} LsCauseKind;

/* Something that a thread did while the GPU waited for its next job. */
typedef struct
{
  LsCauseKind kind;
  const char *name;     /* belongs to the report; NULL where nothing was measured */
  gboolean is_numbered; /* stands for names that end in any number, and ends in "N" itself */
  gboolean is_pacing;   /* a present, a sleep or the like */
  const LsLane *thread;
  gint64 idle_ns;    /* of the GPU meanwhile */
  gint64 late_ns;    /* the part of that in which it waited for this thread */
  guint64 count;     /* of the slices or samples that fall in the late time */
  LsEventId longest; /* the slice that holds most of it */
  LsRange longest_span;
} LsIdleCause;

typedef struct
{
  LsRange span;
  gboolean has_next_job; /* of the program */
  LsEventId next_job;
  const LsLane *thread; /* that submitted that job; NULL without a link */
  gint64 late_ns;       /* its part before that job was submitted; -1 if that is unknown */
  GArray *causes;       /* LsIdleCause, the one that explains it first; NULL for none */
  gboolean is_last;     /* the program has no further job, not even beyond an excerpt */
} LsGpuGap;

/* A thread that the GPU waited for. */
typedef struct
{
  const LsLane *thread;
  GArray *late_spans; /* LsRange */
  gint64 late_ns;
  /* Parts of that, which may overlap. */
  gint64 in_slices_ns;
  gint64 pacing_ns; /* presenting, sleeping or waiting for input */
  gint64 locked_ns; /* in calls that wait for another thread */
  gint64 active_ns; /* running or runnable */
  gint64 blocked_ns;
  gint64 sleep_ns; /* in recurring sleeps, whether or not the GPU idled */
} LsGpuFeeder;

/* Jobs that take no longer than the call that launches each. */
typedef struct
{
  guint64 count;
  gint64 work_ns;
  gint64 launch_ns;
  gint64 late_ns; /* of the short gaps that they end */
  guint32 call;   /* the label of the call that ends the longest of those */
  LsEventId example;
  LsRange example_span;
} LsTinyJobs;

typedef struct
{
  char *name;
  const LsGroup *group;
  gboolean did_work;      /* has jobs in the range; if not, it idles or has an empty @span */
  const LsGroup *program; /* the process that it is judged for; NULL without links */

  /* The part of the range between the GPU's first job and its last. Beyond those, the recorder may
   * not have been watching it. Busy and idle time add up to this. */
  LsRange span;
  gboolean is_first_to_last; /* the range cuts nothing off */
  guint64 n_jobs;
  gint64 busy_ns;
  gint64 own_busy_ns;   /* with the program's jobs */
  gint64 unfinished_ns; /* in jobs whose end was not recorded */
  gint64 idle_ns;
  guint64 n_gaps;
  LsGpuLatency latency;

  /* These three add up to the idle time. */
  gint64 late_ns;      /* the CPU's doing: the program's next job had not been submitted */
  gint64 submitted_ns; /* it had been */
  gint64 unknown_ns;

  LsIdleCause cause; /* that explains the late time best */
  LsTinyJobs tiny;

  /* Of the program's first job after the span, if a gap waits for it. */
  gboolean has_later_job;
  gint64 later_submitted_ns;     /* or LS_NO_TIME */
  const LsLane *later_submitter; /* may be NULL */

  GArray *engines;    /* LsGpuEngine */
  GArray *gaps;       /* LsGpuGap, the longest first */
  GArray *causes;     /* LsIdleCause: @cause, and then by time */
  GArray *feeders;    /* LsGpuFeeder, by late time */
  GArray *busy_spans; /* LsRange, both */
  GArray *late_spans;
} LsGpuDevice;

typedef struct
{
  LsCapture *capture;
  LsRange range;
  /* LsGpuDevice, the busiest first: the GPUs that have jobs anywhere in the capture, and of which
   * the scope holds a lane or a submitting thread. capture->gpus also names those without jobs. */
  GArray *devices;
  GStringChunk *texts;
} LsGpuReport;

/* The result is an LsGpuReport, with or without devices. */
extern const LsAnalysis ls_gpu_analysis;

/* Heeds the range and lanes of @scope, and not its matcher. NULL if cancelled. A report is
 * immutable, so any thread may read it. */
LsGpuReport *ls_gpu_report_new (const LsScope *scope, GCancellable *cancellable);
LsGpuReport *ls_gpu_report_ref (const LsGpuReport *self);
void ls_gpu_report_unref (LsGpuReport *self);

static inline const LsGpuDevice *
ls_gpu_report_get_device (const LsGpuReport *self, guint index)
{
  return &g_array_index (self->devices, LsGpuDevice, index);
}

/* The share of @part_ns in the device's span; NaN if that is empty. */
double ls_gpu_device_get_share (const LsGpuDevice *self, gint64 part_ns);
/* A filter expression for the slices that @cause stands for; NULL for states and samples. */
char *ls_idle_cause_dup_term (const LsIdleCause *cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsGpuReport, ls_gpu_report_unref)
