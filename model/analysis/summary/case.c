#include "model/analysis/summary/case.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"

/* A few frames in a corner of the range say nothing about the rest of it. */
#define MIN_FRAMES 8
#define MIN_FRAMES_SHARE 0.25
#define WHOLE_SHARE 0.97

char *
ls_case_dup_pace (const LsFramesInRange *frames)
{
  const LsFrameStats *stats = &frames->figures.stats;
  g_autofree char *mean =
      ls_format_duration (isnan (stats->mean_ms) ? 0 : (gint64) (stats->mean_ms * 1e6));

  if (isnan (stats->mean_ms))
    return g_strdup ("");
  if (stats->n_frames == 1)
    return g_strdup_printf (_ ("It takes %s."), mean);
  if (frames->set->stream->source == LS_FRAMES_OF_SLICES || frames->set->stream->is_on_demand)
    return g_strdup_printf (_ ("They take %s on average."), mean);
  return g_strdup_printf (_ ("The average is %.1f FPS (%s)."), stats->average_fps, mean);
}

gboolean
ls_case_has_enough_frames (const LsCase *self, const LsFrameFigures *figures)
{
  return figures->stats.n_frames >= MIN_FRAMES
         || (double) figures->total_ns >= MIN_FRAMES_SHARE * self->elapsed_ns;
}

const LsGpuDevice *
ls_case_find_working_gpu (const LsCase *self)
{
  const LsGpuReport *report = ls_inquiry_get (self->inquiry, &ls_gpu_analysis);

  return report != NULL && report->devices->len > 0
                 && ls_range_length (ls_gpu_report_get_device (report, 0)->span) > 0
             ? ls_gpu_report_get_device (report, 0)
             : NULL;
}

const char *
ls_case_name_gpu (const LsCase *self)
{
  const LsGpuReport *report = ls_inquiry_get (self->inquiry, &ls_gpu_analysis);

  return report->devices->len > 1 ? _ ("the busiest GPU") : _ ("the GPU");
}

char *
ls_case_dup_busy_share (const LsCase *self, const LsGpuDevice *gpu)
{
  g_autofree char *share = ls_format_share (ls_gpu_device_get_share (gpu, gpu->busy_ns));
  g_autofree char *span = ls_format_duration (ls_range_length (gpu->span));

  if ((double) ls_range_length (gpu->span) >= WHOLE_SHARE * self->elapsed_ns)
    return g_strdup_printf (_ ("%s of the time"), share);
  return g_strdup_printf (_ ("%s of the %s from its first job to its last"), share, span);
}
