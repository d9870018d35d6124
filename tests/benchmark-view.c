#include "tests/benchmark-view.h"

#include <glib/gstdio.h>

#include "model/analysis/profile/ranking.h"
#include "model/analysis/survey.h"
#include "model/import/load.h"
#include "model/store/cache.h"
#include "tests/measuring.h"
#include "widgets/paint/painter.h"

#define CANCEL_AFTER_US 50000
#define OPENINGS 15
#define PLACES_PER_ZOOM 15
#define RANGES 40
#define WIDTH_PX 1920
#define HEIGHT_PX 1080
#define READING_TIME_US 4000 /* as in the window */

typedef struct
{
  LsPainter *painter;
  LsLayout *layout;
  LsScene scene;
  cairo_surface_t *surface;
} Easel;

static Easel
set_up_easel (const LsCapture *capture, const LsActivity *activity)
{
  Easel self = { ls_painter_new (LS_DEFAULT_FONT_FAMILY), ls_layout_new (capture, HEIGHT_PX) };

  self.scene = (LsScene){ capture, activity, self.layout, ls_theme_get (FALSE),
                          .viewport = ls_viewport_make (capture->duration_ns, 1) };
  ls_scene_resize (&self.scene, WIDTH_PX, HEIGHT_PX);
  self.surface = ls_scene_create_surface (&self.scene, 1);
  return self;
}

static void
clear_easel (Easel *self)
{
  cairo_surface_destroy (self->surface);
  ls_layout_free (self->layout);
  ls_painter_free (self->painter);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Easel, clear_easel)

/* Returns the time of painting. The blocks that it lacked are then read, as the window's thread for
 * that would, and held in @fetched. */
static double
paint (Easel *self, GPtrArray **fetched)
{
  gint64 start_us = g_get_monotonic_time ();
  g_auto (LsFetcher) fetcher = { 0 };
  double time_ms;

  ls_fetcher_init (&fetcher, READING_TIME_US);
  ls_painter_paint (self->painter, &self->scene, self->surface, &fetcher);
  time_ms = ls_measure_ms_since (start_us);
  *fetched = ls_fetch_missing (fetcher.missing, NULL);
  return time_ms;
}

/* The steps that the window takes, with its fonts already loaded. Returns the time until the first
 * frame, which may show coarser summaries; @final_ms is that until the frame with all detail. */
static double
time_opening (const char *path, double *final_ms)
{
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (LsSurvey) survey = ls_survey_new (ls_load_path (path, NULL, NULL));
  g_auto (Easel) easel = set_up_easel (survey->capture, survey->activity);
  g_autoptr (GPtrArray) fetched = NULL;
  g_autoptr (GPtrArray) nothing = NULL;
  double first_ms;

  ls_viewport_fit (&easel.scene.viewport, (LsRange){ 0, survey->capture->duration_ns }, 0);
  first_ms = ls_measure_ms_since (start_us);
  first_ms += paint (&easel, &fetched);
  if (fetched->len > 0)
    paint (&easel, &nothing);
  *final_ms = ls_measure_ms_since (start_us);
  return first_ms;
}

static double
time_render (const char *cli, const char *path)
{
  g_autofree char *picture = g_strconcat (path, ".png", NULL);
  LsCost cost = ls_measure_program (
      (const char *[]){ cli, "render", path, "--size", "1920x1080", "-o", picture, NULL }, path);

  g_unlink (picture);
  return cost.wall_ms;
}

static void
print_beside_small (const char *title, double *times_ms, double *small_times_ms)
{
  double median_ms = ls_measure_percentile (times_ms, OPENINGS, 50);

  printf ("%-16s %.2f x that of the small capture, %.1f ms\n", title,
          median_ms / ls_measure_percentile (small_times_ms, OPENINGS, 50), median_ms);
}

void
ls_benchmark_first_picture (const char *cli, const char *path, const char *small_path)
{
  const char *paths[] = { path, small_path };
  double first_ms[G_N_ELEMENTS (paths)][OPENINGS];
  double final_ms[G_N_ELEMENTS (paths)][OPENINGS];

  for (int round = 0; round < OPENINGS; round++)
    for (gsize i = 0; i < G_N_ELEMENTS (paths); i++)
      first_ms[i][round] = time_opening (paths[i], &final_ms[i][round]);
  print_beside_small ("First picture", first_ms[0], first_ms[1]);
  print_beside_small ("  in all detail", final_ms[0], final_ms[1]);
  printf ("  with a verdict %.0f ms, by the command render\n", time_render (cli, path));
}

static double
time_copy (const Easel *easel)
{
  cairo_surface_t *copy = ls_scene_create_surface (&easel->scene, 1);
  cairo_t *cr = cairo_create (copy);
  double times_ms[PLACES_PER_ZOOM];

  cairo_set_source_surface (cr, easel->surface, 0, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (times_ms); i++)
    {
      gint64 start_us = g_get_monotonic_time ();

      cairo_paint (cr);
      times_ms[i] = ls_measure_ms_since (start_us);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (copy);
  return ls_measure_percentile (times_ms, G_N_ELEMENTS (times_ms), 50);
}

static void
print_frames (const char *title, GArray *times_ms, double copy_ms)
{
  double median_ms = ls_measure_percentile ((double *) times_ms->data, times_ms->len, 50);

  printf ("%-16s %.1f ms at the median of %u (%.1f x copying the image), %.1f ms at the 99th "
          "percentile\n",
          title, median_ms, times_ms->len, median_ms / copy_ms,
          ls_measure_percentile ((double *) times_ms->data, times_ms->len, 99));
}

/* Jumps to another time and other lanes, of which nothing is cached. */
static void
jump (Easel *easel, gint64 span_ns, GRand *dice)
{
  LsScene *scene = &easel->scene;
  gint64 start_ns =
      (gint64) ((double) (scene->capture->duration_ns - span_ns) * g_rand_double (dice));

  ls_cache_forget (scene->capture);
  ls_viewport_fit (&scene->viewport, (LsRange){ start_ns, start_ns + span_ns }, 0);
  scene->scroll_px =
      (int) (MAX (ls_layout_get_height (easel->layout) - HEIGHT_PX, 0) * g_rand_double (dice));
}

void
ls_benchmark_painting (const LsCapture *capture)
{
  g_autofree LsActivity *activity = ls_activity_new (capture);
  g_auto (Easel) easel = set_up_easel (capture, activity);
  g_autoptr (GArray) first_ms = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) final_ms = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  ls_layout_fold_all (easel.layout, FALSE);
  for (gint64 span_ns = MAX (capture->duration_ns, LS_VIEWPORT_MIN_SPAN_NS);
       span_ns >= LS_VIEWPORT_MIN_SPAN_NS; span_ns /= 2)
    for (int place = 0; place < PLACES_PER_ZOOM; place++)
      {
        g_autoptr (GPtrArray) fetched = NULL;
        g_autoptr (GPtrArray) nothing = NULL;

        jump (&easel, span_ns, dice);
        g_array_append_vals (first_ms, &(double){ paint (&easel, &fetched) }, 1);
        g_array_append_vals (final_ms, &(double){ paint (&easel, &nothing) }, 1);
      }
  print_frames ("Frame, jumping", first_ms, time_copy (&easel));
  print_frames ("Frame", final_ms, time_copy (&easel));
}

void
ls_benchmark_hotspots (const LsCapture *capture)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  double times_ms[RANGES];

  for (int i = 0; i < RANGES; i++)
    {
      gint64 one_ns = (gint64) (g_rand_double (dice) * (double) capture->duration_ns);
      gint64 other_ns = (gint64) (g_rand_double (dice) * (double) capture->duration_ns);
      gint64 start_us;

      ls_cache_forget (capture);
      start_us = g_get_monotonic_time ();
      g_array_unref (
          ls_hotspots_compute (capture, ls_capture_choose_source (capture),
                               (LsRange){ MIN (one_ns, other_ns), MAX (one_ns, other_ns) }, NULL));
      times_ms[i] = ls_measure_ms_since (start_us);
    }
  printf ("Hotspots         %.0f ms at the median of %d ranges, %.0f ms at the worst\n",
          ls_measure_percentile (times_ms, RANGES, 50), RANGES,
          ls_measure_percentile (times_ms, RANGES, 100));
}

typedef struct
{
  LsProfile *profile;
  GCancellable *cancellable;
} Scan;

static gpointer
rank (gpointer data)
{
  const Scan *scan = data;
  g_autoptr (LsRanking) ranking = ls_ranking_new (scan->profile, NULL, scan->cancellable);

  return NULL;
}

void
ls_benchmark_scan (LsCapture *capture)
{
  g_autoptr (LsFilter) filter = ls_filter_parse ("dur>20us -vk", NULL, NULL);
  g_autoptr (LsMatcher) matcher = ls_matcher_new (capture, filter);
  g_autoptr (LsProfile) profile =
      ls_profile_new (&(LsScope){ capture, LS_RANGE_ALL, NULL, matcher }, &(LsProfileOptions){ 0 });
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Scan scan = { profile, cancellable };
  gint64 start_us = g_get_monotonic_time ();
  double scan_ms;
  GThread *thread;

  ls_cache_forget (capture);
  rank (&scan);
  scan_ms = ls_measure_ms_since (start_us);

  thread = g_thread_new ("scan", rank, &scan);
  g_usleep (CANCEL_AFTER_US);
  start_us = g_get_monotonic_time ();
  g_cancellable_cancel (cancellable);
  g_thread_join (thread);
  printf ("Filtered scan    %.0f ms; a cancelled one ends after %.1f ms\n", scan_ms,
          ls_measure_ms_since (start_us));
}
