#include "model/analysis/facts.h"

#include <glib/gi18n.h>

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

GArray *
ls_facts_new (const LsCapture *capture, const char *format_title, LsRange range,
              const LsCounts *counts)
{
  GArray *facts = ls_properties_new ();

  add (facts, _ ("Format"),
       capture->is_native ? g_strdup_printf (_ ("Lanescope file, made from %s"), format_title)
                          : g_strdup (format_title));
  add (facts, _ ("Duration"),
       ls_format_duration (ls_range_overlap (range, 0, capture->duration_ns)));
  add_gpus (facts, capture);
  add_gpu_work (facts, counts);
  add (facts, _ ("Slices"), ls_format_count (counts->slices));
  add_count_if_any (facts, _ ("API calls"), counts->api_calls);
  add_count_if_any (facts, _ ("Unclosed slices"),
                    counts->unclosed_slices + counts->unclosed_async_slices);
  add_count_if_any (facts, _ ("Async slices"), counts->async_slices);
  add_count_if_any (facts, _ ("Instants"), counts->instants);
  add_count_if_any (facts, _ ("Counter points"), counts->counter_points);
  add_count_if_any (facts, _ ("Links"), counts->links);
  return facts;
}
