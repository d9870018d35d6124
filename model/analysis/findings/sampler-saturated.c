/* A counter says that the texture sampler is nearly always at work. That makes it the suspect, and
 * only an experiment can convict it. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/counters.h"
#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/knowledge/counter-notes.h"
#include "model/base/experiments.h"
#include "model/base/units.h"
#include "model/base/varint.h"

#define FULL_PERCENT 90
#define MAX_PERCENT 105 /* a counter that goes higher is no percentage */
#define MIN_FULL_SHARE 0.3
#define MIN_GPU_LOAD_PERCENT 50
#define MAX_RELATED 5

static gint64
measure_full_time (LsInquiry *inquiry, const LsLane *lane)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (&inquiry->scope, ls_lane_get_row (lane, 0));
  gint64 full_ns = 0;

  while (!g_cancellable_is_cancelled (inquiry->cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      if (!(scan.block->flags[i] & LS_EVENT_INCOMPLETE)
          && ls_double_of_bits (scan.block->value[i]) >= FULL_PERCENT)
        full_ns +=
            ls_range_overlap (inquiry->scope.range, scan.block->start_ns[i], scan.block->end_ns[i]);
  return full_ns;
}

static gboolean
is_related (LsCounterClass class)
{
  return class == LS_COUNTER_TEXTURE_CACHE || class == LS_COUNTER_TEXTURE_FILTERING
         || class == LS_COUNTER_SHADER_STALL || class == LS_COUNTER_GPU_BANDWIDTH
         || class == LS_COUNTER_GPU_BANDWIDTH_SHARE;
}

/* Lists the means of the related counters beside @sampler. FALSE if the GPU mostly idles, since
 * some counters are shares of its active time only. */
static gboolean
list_related (LsInquiry *inquiry, const LsLane *sampler, LsWords *words, GString *list)
{
  const LsCapture *capture = inquiry->scope.capture;
  double load = NAN;
  guint n_listed = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      LsCounterClass class = lane->kind == LS_LANE_COUNTER && lane->group == sampler->group
                                 ? ls_counter_note_of_name (lane->name).class
                                 : LS_COUNTER_OTHER;
      double mean = class == LS_COUNTER_GPU_LOAD || is_related (class)
                        ? ls_counter_measure (lane, inquiry->scope.range, inquiry->cancellable).mean
                        : NAN;

      if (class == LS_COUNTER_GPU_LOAD)
        load = fmax (load, mean);
      else if (!isnan (mean) && n_listed++ < MAX_RELATED)
        ls_list_append (list, "%s %s", ls_words_name (words, lane->name),
                        ls_words_keep (words, ls_format_value (mean)));
    }
  return !(load < MIN_GPU_LOAD_PERCENT);
}

static gboolean
jobs_show_idle_gpu (LsInquiry *inquiry)
{
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);
  const LsGpuDevice *device =
      report != NULL && report->devices->len > 0 ? ls_gpu_report_get_device (report, 0) : NULL;

  return device != NULL
         && ls_gpu_device_get_share (device, device->busy_ns) * 100 < MIN_GPU_LOAD_PERCENT;
}

static void
add_finding (LsInquiry *inquiry, const LsLane *lane, gint64 full_ns, GArray *findings)
{
  g_autoptr (LsWords) words = ls_words_new ();
  g_autoptr (GString) related = g_string_new (NULL);
  LsCounterFigures figures = ls_counter_measure (lane, inquiry->scope.range, inquiry->cancellable);
  LsFinding finding = { .stake_ns = full_ns,
                        .pointer = { .has_event = figures.highest_point.row != NULL,
                                     .event = figures.highest_point.id,
                                     .pane = "counters" } };
  g_autofree char *beside = NULL;

  if (!list_related (inquiry, lane, words, related) || jobs_show_idle_gpu (inquiry)
      || ls_gpu_frames_are_capped (inquiry))
    return;
  beside = related->len > 0
               ? g_strdup_printf (_ ("The means of related counters: %s."), related->str)
               : g_strdup (_ ("Texture cache misses, memory reads and shader stalls would tell "
                              "why, but were not recorded."));
  finding.title =
      g_strdup_printf (_ ("The texture sampler is nearly full for %s of the time"),
                       ls_words_share (words, full_ns, ls_range_length (inquiry->scope.range)));
  finding.evidence = g_strdup_printf (
      _ ("%s is at %d or more for %s, and its mean is %s. %s"), ls_words_name (words, lane->name),
      FULL_PERCENT, ls_words_time (words, full_ns),
      ls_words_keep (words, ls_format_value (figures.mean)), beside);
  finding.next_step = g_strdup (
      _ ("Confirm it: sample only the smallest mip levels, then instead lower the filtering, and "
         "see if the frame time falls. If the first helps, use mipmaps and smaller or compressed "
         "textures; if the second, less anisotropy; if neither, try fewer texture reads."));
  finding.experiment = ls_experiment_get_id (LS_EXPERIMENT_TINY_TEXTURES);
  g_array_append_val (findings, finding);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsCapture *capture = inquiry->scope.capture;
  const LsLane *fullest = NULL;
  gint64 most_ns = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      gint64 full_ns;

      if (lane->kind != LS_LANE_COUNTER || lane->rows->len == 0
          || !(lane->maximum >= FULL_PERCENT && lane->maximum <= MAX_PERCENT)
          || !ls_scope_has_lane (&inquiry->scope, lane)
          || ls_counter_note_of_name (lane->name).class != LS_COUNTER_SAMPLER_BUSY)
        continue;
      full_ns = measure_full_time (inquiry, lane);
      if (full_ns > most_ns)
        {
          fullest = lane;
          most_ns = full_ns;
        }
    }
  if (fullest != NULL
      && ls_reaches_share (most_ns, MIN_FULL_SHARE, ls_range_length (inquiry->scope.range)))
    add_finding (inquiry, fullest, most_ns, findings);
}

const LsRule ls_rule_sampler_saturated = { "sampler-saturated", check };
