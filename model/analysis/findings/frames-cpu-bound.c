/* A frame log shows the GPU idle, and no cap that would explain it. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/frames/limit.h"
#include "model/base/units.h"

static char *
dup_sign (const LsFrameLimit *limit)
{
  g_autofree char *share = ls_format_share (limit->gpu_share);
  g_autofree char *outside = ls_format_duration (MAX (limit->mean_cpu_ns, 0));

  if (limit->mean_cpu_ns < 0)
    return g_strdup_printf (
        _ ("The GPU’s load is only %s, and the rate is too uneven for a limiter."), share);
  return g_strdup_printf (_ ("The GPU is busy for only %s of the frame time, while the program "
                             "spends %s outside Present."),
                          share, outside);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  g_autofree char *sign = NULL;
  g_autofree char *extent = NULL;
  LsFrameLimit limit;
  LsFinding finding;

  if (!ls_frame_limit_find (inquiry, LS_BOUND_CPU, &limit))
    return;
  sign = dup_sign (&limit);
  extent = ls_frame_limit_dup_extent (&limit);
  finding = (LsFinding){
    .title = g_strdup (_ ("The CPU side limits the frame rate")),
    .evidence = g_strjoin (" ", sign, extent, NULL),
    .next_step = g_strdup (
        _ ("A lower resolution will not help. A frame log cannot tell work from waiting, so take a "
           "trace with CPU samples and thread states of the thread that presents.")),
    .stake_ns = limit.stake_ns,
    .pointer = { limit.longest_run, .pane = "frames" }
  };
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_frames_cpu_bound = { "frames-cpu-bound", check };
