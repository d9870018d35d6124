/* What the parts of the interpreter share. */
#pragma once

#include "model/base/id-index.h"
#include "model/import/arguments.h"
#include "model/import/kernel/fields.h"
#include "model/import/kernel/gpu-jobs.h"

struct _LsKernel
{
  LsBuilder *builder;
  LsProcesses *processes;
  LsGpuJobs *jobs;
  GHashTable *rules; /* by the name of their event */
  LsIdIndex numbered_tracks;
  LsArguments *arguments;
  GString *text; /* scratch space */
  gint64 last_ns;
};

/* Returns FALSE if the event is still to be shown as an instant. */
typedef gboolean (*LsKernelHandler) (LsKernel *self, const LsKernelEvent *event);

typedef struct _LsKernelRule
{
  const char *name;
  LsKernelHandler handle;
} LsKernelRule;

/* Each ends with an empty rule. */
extern const LsKernelRule ls_kernel_gpu_rules[];
extern const LsKernelRule ls_kernel_marker_rules[];
extern const LsKernelRule ls_kernel_system_rules[];

/* The thread's track, or NULL for the idle task and an unknown thread. @name may be NULL. */
LsTrack *ls_kernel_get_thread (LsKernel *self, gint64 pid, gint64 tid, const char *name);
/* The thread that caused @event, or NULL: one that an interrupt happens to land on did not. */
LsTrack *ls_kernel_get_cause (LsKernel *self, const LsKernelEvent *event);
/* The track of that thread or, without one, of the processor's events. */
LsTrack *ls_kernel_get_track (LsKernel *self, const LsKernelEvent *event);
G_GNUC_PRINTF (3, 4)
LsTrack *ls_kernel_get_system_track (LsKernel *self, LsLaneKind kind, const char *name_format, ...);
/* A kind of system track, of which each processor, GPU or display has one. */
typedef struct
{
  LsLaneKind kind;
  const char *unit;
  const char *role;
} LsNumberedTracks;

/* It is named "unit number role". @tracks must be static. */
LsTrack *ls_kernel_get_numbered_track (LsKernel *self, const LsNumberedTracks *tracks,
                                       gint64 number);

/* The event under its own name, with its fields stored as arguments. */
LsOccurrence ls_kernel_describe (LsKernel *self, const LsKernelEvent *event);
