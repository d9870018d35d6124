/* The tables of a summary: its frames, and the top of its hotspots. */
#include <glib/gi18n.h>

#include "model/analysis/counts.h"
#include "model/analysis/profile/numbered.h"
#include "model/analysis/profile/ranking.h"
#include "model/analysis/samples.h"
#include "model/analysis/survey.h"
#include "model/base/units.h"
#include "model/import/importer.h"
#include "model/post/sections.h"

#define TOP_HOTSPOTS 5
#define NS_PER_MS 1e6

static char *
dup_milliseconds (double time_ms)
{
  return ls_format_duration (llround (fmin (time_ms * NS_PER_MS, (double) LS_DURATION_MAX)));
}

static char *
dup_rate (const LsFramesInRange *frames, double fps)
{
  return frames->set->stream->is_on_demand || !isfinite (fps)
             ? g_strdup (_ ("not measured"))
             : g_strdup_printf (fps < 10 ? "%.2f" : "%.1f", fps);
}

const char *
ls_post_add_frames (LsDocument *document, LsInquiry *inquiry)
{
  static const LsPartColumn columns[] = {
    { N_ ("Frames") },
    { N_ ("Average FPS") },
    /* xgettext:no-c-format */
    { N_ ("1% low FPS") },
    { N_ ("Mean") },
    { N_ ("Median") },
    { N_ ("p99") },
    { N_ ("Stutters") },
  };
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  const LsFrameStats *stats = frames ? &frames->figures.stats : NULL;
  g_autofree char *shares = frames ? ls_frame_figures_dup_shares (&frames->figures) : NULL;
  g_autofree char *stream =
      frames ? g_strdup_printf (_ ("“%s”"), frames->set->stream->title) : NULL;

  if (frames == NULL || isnan (stats->mean_ms))
    return _ ("Frames were not measured: none are recorded here.");
  ls_document_add_own (document, LS_PART_HEADING, _ ("Frames"));
  ls_document_add_table (document, columns, G_N_ELEMENTS (columns));
  ls_document_take_row (
      document,
      (char *[]){ ls_format_count (stats->n_frames), dup_rate (frames, stats->average_fps),
                  dup_rate (frames, stats->low1_fps), dup_milliseconds (stats->mean_ms),
                  dup_milliseconds (stats->median_ms), dup_milliseconds (stats->p99_ms),
                  ls_format_count (stats->n_stutters) });
  ls_document_add_fact (document, _ ("Stream"), stream);
  ls_document_add_fact (document, _ ("Verdicts"), shares);
  return NULL;
}

static char *
dup_share (const LsRanking *ranking, gint64 weight)
{
  return ls_table_cell_dup_words (
      &(LsTableCell){ .decimal = (double) weight / MAX (ranking->whole, 1) }, LS_COLUMN_SHARE);
}

static void
add_ranking (LsDocument *document, const LsRanking *ranking)
{
  static const LsPartColumn slice_columns[] = {
    { N_ ("Self") }, { N_ ("Total") }, { N_ ("Count") }, { N_ ("Name"), LS_CELLS_NAMES }
  };
  static const LsPartColumn sample_columns[] = { { N_ ("Self") },
                                                 { N_ ("Total") },
                                                 { N_ ("Samples") },
                                                 { N_ ("Module"), LS_CELLS_NAMES },
                                                 { N_ ("Name"), LS_CELLS_NAMES } };
  gboolean has_samples = ranking->profile->options.source == LS_SOURCE_SAMPLES;

  ls_document_add_table (document, has_samples ? sample_columns : slice_columns,
                         has_samples ? G_N_ELEMENTS (sample_columns)
                                     : G_N_ELEMENTS (slice_columns));
  for (guint i = 0; i < MIN (ranking->rows->len, TOP_HOTSPOTS); i++)
    {
      const LsHotspot *row = &ls_ranking_get_row (ranking, i)->hotspot;
      char *name = g_strdup (*row->name ? row->name : _ ("(no name)"));
      char *count = ls_format_count (row->count);

      if (has_samples)
        ls_document_take_row (document,
                              (char *[]){ dup_share (ranking, row->self_weight),
                                          dup_share (ranking, row->total_weight), count,
                                          g_strdup (row->module ? row->module : ""), name });
      else
        ls_document_take_row (document,
                              (char *[]){ ls_format_duration (row->self_ns),
                                          ls_format_duration (row->total_ns), count, name });
    }
}

/* With the options that the Hotspots pane starts with. */
static LsProfile *
new_profile (const LsScope *scope, LsHotspotSource source, const LsInquiry *inquiry)
{
  const LsCapture *capture = scope->capture;
  g_autoptr (GArray) events = source == LS_SOURCE_SAMPLES ? ls_sampled_events_list (capture) : NULL;
  LsProfileOptions options = { source, .own_modules = inquiry->own_modules };

  if (events != NULL && events->len > 0)
    options.event = g_array_index (events, LsSampledEvent, 0).label;
  options.merges_numbered =
      events == NULL && ls_capture_has_numbered_names (capture)
      && ls_counts_compute (capture, LS_RANGE_ALL).slices < LS_MIN_LARGE_SLICES;
  return ls_profile_new (scope, &options);
}

static void
add_source (LsDocument *document, const LsScope *scope, LsHotspotSource source,
            const LsInquiry *inquiry)
{
  g_autoptr (LsProfile) profile = new_profile (scope, source, inquiry);
  g_autoptr (LsRanking) ranking = ls_ranking_can_be_quick (profile)
                                      ? ls_ranking_new_quick (profile, inquiry->cancellable)
                                      : ls_ranking_new (profile, NULL, inquiry->cancellable);
  g_autofree char *event =
      ls_finding_dup_name (ls_capture_get_name (scope->capture, profile->options.event));
  /* Translators: %s is a sampled event, such as "cycles". */
  g_autofree char *of_samples = g_strdup_printf (_ ("Hotspots in samples of %s"), event);

  if (source == LS_SOURCE_SAMPLES)
    ls_document_add (document, LS_PART_HEADING, of_samples);
  else
    ls_document_add_own (document, LS_PART_HEADING,
                         source == LS_SOURCE_GPU ? _ ("Hotspots on the GPU")
                                                 : _ ("Hotspots on the CPU"));
  if (ranking != NULL && ranking->rows->len > 0)
    add_ranking (document, ranking);
  else
    ls_document_add_own (document, LS_PART_PARAGRAPH, ls_post_explain_none (scope));
}

/* A frame log's slices only draw its columns. */
static gboolean
is_log (const LsCapture *capture)
{
  const char *const logs[] = { ls_importer_presentmon.id, ls_importer_mangohud.id, NULL };
  g_auto (GStrv) formats = g_strsplit (capture->format, "+", 0);

  for (char **format = formats; *format != NULL; format++)
    if (!g_strv_contains (logs, *format))
      return FALSE;
  return TRUE;
}

const char *
ls_post_add_hotspots (LsDocument *document, const LsScope *scope, LsInquiry *inquiry)
{
  static const LsHotspotSource sources[] = { LS_SOURCE_CPU, LS_SOURCE_SAMPLES, LS_SOURCE_GPU };
  const char *absence = _ ("Hotspots were not measured: the capture names no code.");

  for (gsize i = 0; i < G_N_ELEMENTS (sources) && !is_log (scope->capture); i++)
    if (ls_capture_has_source (scope->capture, sources[i]))
      {
        add_source (document, scope, sources[i], inquiry);
        absence = NULL;
      }
  return absence;
}
