/* What the rules about GPUs share. */
#pragma once

#include "model/analysis/gpu/report.h"

/* Rules stay silent on a smaller share of the range. */
#define LS_GPU_MIN_STAKE 0.03
#define LS_GPU_SATURATED 0.9

static inline gboolean
ls_reaches_share (gint64 part, double share, gint64 whole)
{
  return part > 0 && (double) part >= share * (double) whole;
}

/* Whether vsync or a limiter sets the frame rate, so that nothing else would raise it. */
gboolean ls_gpu_frames_are_capped (LsInquiry *inquiry);
/* The same, or the threads that feed @device pause of their own accord. */
gboolean ls_gpu_device_is_paced (const LsGpuDevice *device, LsInquiry *inquiry);

/* Whether jobs and slices only stand for the columns of a frame log, and so name no code. */
gboolean ls_gpu_jobs_are_of_log (LsInquiry *inquiry);

/* Words for sentences, which belong to the pool. */
typedef GPtrArray LsWords;

LsWords *ls_words_new (void);
/* Takes over @text. */
const char *ls_words_keep (LsWords *self, char *text);
const char *ls_words_time (LsWords *self, gint64 duration_ns);
const char *ls_words_share (LsWords *self, gint64 part, gint64 whole);
const char *ls_words_count (LsWords *self, guint64 count);
const char *ls_words_name (LsWords *self, const char *name);
const char *ls_words_thread (LsWords *self, const LsLane *thread);
/* The length of the span, and what it is. */
const char *ls_words_span (LsWords *self, const LsGpuDevice *device);
/* To begin a sentence: "The GPU", or its name where the report has several. */
const char *ls_words_gpu (LsWords *self, const LsGpuReport *report, const LsGpuDevice *device);

/* Appends an item to a list with commas. */
void ls_list_append (GString *list, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsWords, g_ptr_array_unref)
