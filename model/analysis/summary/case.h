/* What a verdict is made from, and the phrases that verdicts and doubts share. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/analysis/gpu/report.h"
#include "model/analysis/summary/summary.h"

#define LS_CASE_BUSY_SHARE 0.8
/* Fewer give a thread's share too roughly. */
#define LS_CASE_MIN_SAMPLES 100

typedef struct
{
  LsInquiry *inquiry;
  const GArray *findings;
  double elapsed_ns;
} LsCase;

char *ls_case_dup_pace (const LsFramesInRange *frames);
gboolean ls_case_has_enough_frames (const LsCase *self, const LsFrameFigures *figures);
const LsGpuDevice *ls_case_find_working_gpu (const LsCase *self);
const char *ls_case_name_gpu (const LsCase *self);
/* Its span is named where the recorder may not have watched the GPU throughout. */
char *ls_case_dup_busy_share (const LsCase *self, const LsGpuDevice *gpu);

/* Says what was seen, and why that is not enough for a verdict. */
LsVerdict ls_case_explain_doubt (const LsCase *self);
