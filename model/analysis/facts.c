#include "model/analysis/facts.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"

/* Takes over @value. */
static void
add (GArray *facts, const char *key, char *value)
{
  LsProperty fact = { .key = g_strdup (key) };

  fact.value = value;
  g_array_append_val (facts, fact);
}

static void
add_count_if_any (GArray *facts, const char *key, guint64 count)
{
  if (count > 0)
    add (facts, key, ls_format_count (count));
}

static void
add_gpus (GArray *facts, const LsCapture *capture)
{
  guint n_unused = 0;

  for (guint i = 0; i < capture->gpus->len; i++)
    {
      const LsGpu *gpu = &g_array_index (capture->gpus, LsGpu, i);

      if (gpu->is_used)
        add (facts, _ ("GPU"), g_strdup (gpu->name));
      else
        n_unused++;
    }
  add_count_if_any (facts, _ ("Unused GPUs"), n_unused);
}

static void
add_gpu_work (GArray *facts, const LsCounts *counts)
{
  g_autofree char *jobs = ls_format_count (counts->gpu_slices);
  g_autofree char *linked = ls_format_count (counts->gpu_linked);

  if (!counts->has_gpu_jobs)
    {
      add (facts, _ ("GPU time"), g_strdup (_ ("not measured: the capture has no GPU jobs")));
      return;
    }
  add (facts, _ ("GPU time"), ls_format_duration (counts->gpu_time_ns));
  add (facts, _ ("GPU jobs"), g_strdup_printf (_ ("%s (%s linked to their call)"), jobs, linked));
}

static void
add_frames (GArray *facts, const LsFrameStats *frames)
{
  add_count_if_any (facts, _ ("Frames"), frames->n_frames);
  if (frames->n_frames == 0 || isnan (frames->low1_fps))
    return;
  add (facts, _ ("Frame rate"),
       g_strdup_printf (_ ("%.1f FPS on average, %.1f FPS in the slowest 1%%"), frames->average_fps,
                        frames->low1_fps));
  add (facts, _ ("Frame time"),
       g_strdup_printf (_ ("%.2f ms at the median, %.2f ms at the 99th percentile"),
                        frames->median_ms, frames->p99_ms));
  add (facts, _ ("Stutters"), ls_format_count (frames->n_stutters));
}

GArray *
ls_facts_new (const LsCapture *capture, const char *format_title, LsRange range,
              const LsCounts *counts)
{
  GArray *facts = ls_properties_new ();

  add (facts, _ ("Format"),
       capture->is_native ? g_strdup_printf (_ ("Lanescope file, made from %s"), format_title)
                          : g_strdup (format_title));
  add (facts, _ ("Duration"),
       ls_capture_has_time_axis (capture)
           ? ls_format_duration (ls_range_overlap (range, 0, capture->duration_ns))
           : g_strdup (_ ("not measured: the samples have no times")));
  add_gpus (facts, capture);
  add_gpu_work (facts, counts);
  add_frames (facts, &counts->frames);
  add (facts, _ ("Slices"), ls_format_count (counts->slices));
  add_count_if_any (facts, _ ("Samples"), counts->samples);
  add_count_if_any (facts, _ ("Context switches"), counts->sched_switches);
  add_count_if_any (facts, _ ("Vsyncs"), counts->vsyncs);
  add_count_if_any (facts, _ ("API calls"), counts->api_calls);
  add_count_if_any (facts, _ ("Unclosed slices"),
                    counts->unclosed_slices + counts->unclosed_async_slices);
  add_count_if_any (facts, _ ("Async slices"), counts->async_slices);
  add_count_if_any (facts, _ ("Instants"), counts->instants);
  add_count_if_any (facts, _ ("Counter points"), counts->counter_points);
  add_count_if_any (facts, _ ("Links"), counts->links);
  return facts;
}
