/* The steps that fill in a device, in their order. */
#pragma once

#include "model/analysis/gpu/report.h"

/* Chooses the program and marks the foreign engines. FALSE if the scope leaves the GPU out. */
gboolean ls_gpu_device_find_program (LsGpuDevice *self, const LsScope *scope,
                                     const GPtrArray *lanes, GCancellable *cancellable);
/* Measures engines, gaps and feeders. @lanes are those of the engines. */
void ls_gpu_device_sweep (LsGpuDevice *self, const LsCapture *capture, const GPtrArray *lanes,
                          GCancellable *cancellable);
/* Finds what the feeders did. */
void ls_gpu_report_explain (LsGpuReport *self, GCancellable *cancellable);

/* O(log n); @lane must be one of the engines'. */
LsGpuEngine *ls_gpu_device_find_engine (const LsGpuDevice *self, const LsLane *lane);
