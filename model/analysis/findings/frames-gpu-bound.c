/* A frame log shows the GPU without a break. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/experiments/diagnosis.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/frames/limit.h"
#include "model/base/units.h"

static char *
dup_sign (const LsFrameLimit *limit)
{
  g_autofree char *share = isnan (limit->gpu_share) ? NULL : ls_format_share (limit->gpu_share);

  if (share == NULL)
    return g_strdup (
        _ ("Without vsync, the GPU is still rendering one frame when the next is presented."));
  return g_strdup_printf (limit->mean_gpu_ns >= 0 ? _ ("The GPU is busy for %s of the frame time.")
                                                  : _ ("The GPU’s load is %s."),
                          share);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  g_autofree char *sign = NULL;
  g_autofree char *extent = NULL;
  LsFrameLimit limit;
  LsFinding finding;

  if (!ls_frame_limit_find (inquiry, LS_BOUND_GPU, &limit))
    return;
  sign = dup_sign (&limit);
  extent = ls_frame_limit_dup_extent (&limit);
  finding = (LsFinding){
    .title = g_strdup (_ ("The GPU limits the frame rate")),
    .evidence = g_strjoin (" ", sign, extent, NULL),
    .next_step = g_strdup (
        _ ("Halve the resolution and log again. If the rate rises, the cost is per pixel: shading, "
           "overdraw or post-processing. If not, look at geometry, shadows and compute work.")),
    .stake_ns = limit.stake_ns,
    .pointer = { limit.longest_run, .pane = "frames" },
    .experiment = LS_DIAGNOSE_ID,
  };
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_frames_gpu_bound = { "frames-gpu-bound", check };
