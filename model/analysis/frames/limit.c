#include "model/analysis/frames/limit.h"

#include <glib/gi18n.h>

#include "model/analysis/frames/frame-table.h"
#include "model/base/units.h"

/* Of the time of the frames. */
#define MIN_LIMITED_SHARE 0.3

gboolean
ls_frame_limit_find (LsInquiry *inquiry, LsBound bound, LsFrameLimit *limit)
{
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  g_autoptr (GArray) picked = g_array_new (FALSE, FALSE, sizeof (guint));
  LsRange run = { 0 };
  LsFrameFigures figures;

  if (frames == NULL || !frames->set->makers.is_log || frames->set->stream->is_compositor
      || frames->set->frames->len < LS_MIN_STEADY_FRAMES)
    return FALSE;
  *limit = (LsFrameLimit){ .n_frames = frames->end - frames->first };
  for (guint i = frames->first; i < frames->end; i++)
    {
      const LsFrame *frame = ls_frames_get (frames->set->frames, i);
      gint64 length_ns = ls_range_overlap (inquiry->scope.range, frame->start_ns, frame->end_ns);
      /* Time outside Present may be a wait for the GPU, so it is no floor for GPU-bound frames. */
      gint64 floor_ns =
          bound == LS_BOUND_CPU ? (gint64) (frame->gpu_share * (double) length_ns) : 0;

      if (frame->bound != bound || frame->is_stutter)
        continue;
      if (picked->len == 0 || g_array_index (picked, guint, picked->len - 1) != i - 1)
        run.start_ns = frame->start_ns;
      run.end_ns = frame->end_ns;
      if (ls_range_length (run) > ls_range_length (limit->longest_run))
        limit->longest_run = run;
      limit->stake_ns += length_ns - CLAMP (floor_ns, 0, length_ns);
      g_array_append_val (picked, i);
    }
  figures = ls_frames_sum_up_picked (frames->set->frames, picked);
  if (picked->len == 0
      || (double) figures.total_ns < MIN_LIMITED_SHARE * (double) frames->figures.total_ns)
    return FALSE;
  limit->count = picked->len;
  limit->mean_ns = figures.total_ns / picked->len;
  limit->mean_cpu_ns = figures.mean_cpu_ns;
  limit->mean_gpu_ns = figures.mean_gpu_ns;
  limit->gpu_share = figures.gpu_share;
  return TRUE;
}

char *
ls_frame_limit_dup_extent (const LsFrameLimit *self)
{
  g_autofree char *count = ls_format_count (self->count);
  g_autofree char *all = ls_format_count (self->n_frames);
  g_autofree char *mean = ls_format_duration (self->mean_ns);

  return g_strdup_printf (ngettext ("That holds for %s of %s frame, at %s on average.",
                                    "That holds for %s of %s frames, at %s on average.",
                                    self->n_frames),
                          count, all, mean);
}
