/* Measures import, memory, painting, hotspots and the window; docs/performance.md explains the
 * figures. usage: run-benchmark CLI [EVENTS | TRACE.json] */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/analysis/counts.h"
#include "model/analysis/profile/ranking.h"
#include "model/import/load.h"
#include "model/store/cache.h"
#include "tests/trace-generator.h"
#include "widgets/paint/painter.h"

#define DEFAULT_EVENTS 10000000
#define SMALL_EVENTS 100000
#define CANCEL_AFTER_US 50000
#define IMPORT_PAIRS 5
#define PLACES_PER_ZOOM 5
#define RANGES 40
#define WIDTH_PX 1920
#define HEIGHT_PX 1080
#define READING_TIME_US 4000 /* as in the window */

static GCancellable *cancellable;

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Sorts @values. */
static double
find_median (double *values, gsize count)
{
  qsort (values, count, sizeof *values, compare_doubles);
  return values[count / 2];
}

static double
get_ms_since (gint64 start_us)
{
  return (double) (g_get_monotonic_time () - start_us) / 1000;
}

/* Returns the wall time in milliseconds. */
static double
run (const char *const *arguments, const char *input, double *peak_mb)
{
  int fd = open (input, O_RDONLY | O_CLOEXEC);
  gint64 start_us = g_get_monotonic_time ();
  struct rusage usage;
  GPid child;
  int status;

  if (!g_spawn_async_with_fds (NULL, (char **) arguments, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &child,
                               fd, -1, -1, NULL)
      || wait4 (child, &status, 0, &usage) < 0 || status != 0)
    g_error ("%s failed on %s", arguments[0], input);
  close (fd);
  if (peak_mb != NULL)
    *peak_mb = MAX (*peak_mb, (double) usage.ru_maxrss * 1024 / 1e6);
  return get_ms_since (start_us);
}

static void
measure_import (const char *cli, const char *trace, const char *native)
{
  double ratios[IMPORT_PAIRS];
  double times_ms[IMPORT_PAIRS];
  double peak_mb = 0;
  double ratio;

  for (int i = 0; i < IMPORT_PAIRS; i++)
    {
      double reference_ms = run ((const char *[]){ "json_verify", "-q", NULL }, trace, NULL);

      times_ms[i] =
          run ((const char *[]){ cli, "convert", trace, "-o", native, NULL }, trace, &peak_mb);
      ratios[i] = times_ms[i] / reference_ms;
    }
  ratio = find_median (ratios, IMPORT_PAIRS);
  printf ("Import and save  %.2f x json_verify -q (%.2f to %.2f over %d pairs), %.2f s\n", ratio,
          ratios[0], ratios[IMPORT_PAIRS - 1], IMPORT_PAIRS,
          find_median (times_ms, IMPORT_PAIRS) / 1000);
  printf ("Peak memory      %.0f MB\n", peak_mb);
}

static double
time_frame (LsPainter *painter, const LsScene *scene, cairo_surface_t *surface, GPtrArray **fetched)
{
  gint64 start_us = g_get_monotonic_time ();
  g_auto (LsFetcher) fetcher = { 0 };
  double time_ms;

  ls_fetcher_init (&fetcher, READING_TIME_US);
  ls_painter_paint (painter, scene, surface, &fetcher);
  time_ms = get_ms_since (start_us);
  *fetched = ls_fetch_missing (fetcher.missing, NULL);
  return time_ms;
}

/* The median over several places of the first frame, with an empty cache, and of the final one. */
static void
time_zoom (LsPainter *painter, LsScene *scene, cairo_surface_t *surface, double span_ns,
           double *first_ms, double *final_ms)
{
  double first_times_ms[PLACES_PER_ZOOM];
  double final_times_ms[PLACES_PER_ZOOM];

  for (int place = 0; place < PLACES_PER_ZOOM; place++)
    {
      gint64 start_ns = (gint64) (((double) scene->capture->duration_ns - span_ns) * (place + 0.5)
                                  / PLACES_PER_ZOOM);
      g_autoptr (GPtrArray) fetched = NULL;
      g_autoptr (GPtrArray) nothing = NULL;

      ls_cache_forget (scene->capture);
      ls_viewport_fit (&scene->viewport, (LsRange){ start_ns, start_ns + (gint64) span_ns }, 0);
      first_times_ms[place] = time_frame (painter, scene, surface, &fetched);
      final_times_ms[place] = time_frame (painter, scene, surface, &nothing);
    }
  *first_ms = find_median (first_times_ms, PLACES_PER_ZOOM);
  *final_ms = find_median (final_times_ms, PLACES_PER_ZOOM);
}

static double
time_copy (cairo_surface_t *surface, const LsScene *scene)
{
  cairo_surface_t *copy = ls_scene_create_surface (scene, 1);
  cairo_t *cr = cairo_create (copy);
  double times_ms[9];

  cairo_set_source_surface (cr, surface, 0, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (times_ms); i++)
    {
      gint64 start_us = g_get_monotonic_time ();

      cairo_paint (cr);
      times_ms[i] = get_ms_since (start_us);
    }
  cairo_destroy (cr);
  cairo_surface_destroy (copy);
  return find_median (times_ms, G_N_ELEMENTS (times_ms));
}

static void
measure_painting (const LsCapture *capture)
{
  g_autoptr (LsPainter) painter = ls_painter_new (LS_DEFAULT_FONT_FAMILY);
  g_autoptr (LsLayout) layout = ls_layout_new (capture, HEIGHT_PX);
  g_autofree LsActivity *activity = ls_activity_new (capture);
  LsScene scene = { capture, activity, layout, ls_theme_get (FALSE),
                    .viewport = ls_viewport_make (capture->duration_ns, 1) };
  double times_ms[2][64];
  gsize n_zooms = 0;
  cairo_surface_t *surface;

  ls_layout_fold_all (layout, FALSE);
  ls_scene_resize (&scene, WIDTH_PX, HEIGHT_PX);
  surface = ls_scene_create_surface (&scene, 1);
  for (gint64 span_ns = MAX (capture->duration_ns, LS_VIEWPORT_MIN_SPAN_NS);
       span_ns >= LS_VIEWPORT_MIN_SPAN_NS; span_ns /= 2, n_zooms++)
    time_zoom (painter, &scene, surface, (double) span_ns, &times_ms[0][n_zooms],
               &times_ms[1][n_zooms]);
  for (int is_final = 0; is_final < 2; is_final++)
    {
      double median_ms = find_median (times_ms[is_final], n_zooms);
      double worst_ms = times_ms[is_final][n_zooms - 1];

      printf ("%s      %.1f ms at the median zoom, %.1f ms at the worst of %zu (%.1f x copying the "
              "image)\n",
              is_final ? "Final frame" : "First frame", median_ms, worst_ms, n_zooms,
              worst_ms / time_copy (surface, &scene));
    }
  cairo_surface_destroy (surface);
}

static void
measure_hotspots (const LsCapture *capture)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  double times_ms[RANGES];
  double median_ms;

  for (int i = 0; i < RANGES; i++)
    {
      gint64 one_ns = (gint64) (g_rand_double (dice) * (double) capture->duration_ns);
      gint64 other_ns = (gint64) (g_rand_double (dice) * (double) capture->duration_ns);
      gint64 start_us;

      ls_cache_forget (capture);
      start_us = g_get_monotonic_time ();
      g_array_unref (
          ls_hotspots_compute (capture, LS_SOURCE_CPU,
                               (LsRange){ MIN (one_ns, other_ns), MAX (one_ns, other_ns) }, NULL));
      times_ms[i] = get_ms_since (start_us);
    }
  median_ms = find_median (times_ms, RANGES);
  printf ("Hotspots         %.0f ms at the median of %d ranges, %.0f ms at the worst\n", median_ms,
          RANGES, times_ms[RANGES - 1]);
}

static gpointer
rank (gpointer profile)
{
  g_autoptr (LsRanking) ranking = ls_ranking_new (profile, NULL, cancellable);

  return NULL;
}

/* A scan to its end, and how soon one ends that has gone stale. */
static void
measure_scan (LsCapture *capture)
{
  g_autoptr (LsFilter) filter = ls_filter_parse ("dur>20us -vk", NULL, NULL);
  g_autoptr (LsMatcher) matcher = ls_matcher_new (capture, filter);
  g_autoptr (LsProfile) profile =
      ls_profile_new (&(LsScope){ capture, LS_RANGE_ALL, NULL, matcher }, &(LsProfileOptions){ 0 });
  gint64 start_us = g_get_monotonic_time ();
  double scan_ms;
  GThread *thread;

  cancellable = g_cancellable_new ();
  ls_cache_forget (capture);
  rank (profile);
  scan_ms = get_ms_since (start_us);
  thread = g_thread_new ("scan", rank, profile);
  g_usleep (CANCEL_AFTER_US);
  start_us = g_get_monotonic_time ();
  g_cancellable_cancel (cancellable);
  g_thread_join (thread);
  printf ("Filtered scan    %.0f ms; a cancelled one ends after %.1f ms (%.3f x)\n", scan_ms,
          get_ms_since (start_us), get_ms_since (start_us) / scan_ms);
  g_clear_object (&cancellable);
}

static LsTraceTruth
generate (const char *path, guint64 n_events)
{
  FILE *out = fopen (path, "w");
  LsTraceTruth truth = { 0 };

  if (out != NULL)
    truth = ls_generate_trace (&(LsTraceShape){ n_events, 16, 2000, 1 }, out);
  if (out == NULL || fclose (out) != 0)
    g_error ("Cannot write %s", path);
  return truth;
}

static void
measure_native (const char *path, const LsTraceTruth *truth)
{
  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (LsCapture) capture = ls_load_path (path, NULL, NULL);
  double open_ms = get_ms_since (start_us);
  LsCounts counts = ls_counts_compute (capture, LS_RANGE_ALL);
  GStatBuf status;

  if (truth->n_slices > 0
      && (counts.slices != truth->n_slices || counts.gpu_linked != truth->n_jobs
          || counts.gpu_time_ns != truth->gpu_time_ns))
    g_error ("The imported figures differ from the generated ones");
  g_stat (path, &status);
  printf ("Native file      %.1f bytes for each of %lu slices; opens in %.1f ms\n",
          (double) status.st_size / (double) counts.slices, (gulong) counts.slices, open_ms);
  measure_painting (capture);
  measure_hotspots (capture);
  measure_scan (capture);
}

/* Runs the window's benchmark, which lies beside @program, on a display of its own. */
static void
measure_window (const char *program, const char *small, const char *large)
{
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *benchmark = g_build_filename (folder, "run-window-benchmark", NULL);

  generate (small, SMALL_EVENTS);
  fflush (stdout);
  run ((const char *[]){ g_getenv ("WITH_DISPLAY"), benchmark, small, large, NULL }, small, NULL);
}

int
main (int argc, char **argv)
{
  guint64 n_events = DEFAULT_EVENTS;
  gboolean has_trace =
      argc > 2 && !g_ascii_string_to_unsigned (argv[2], 10, 1, G_MAXUINT32, &n_events, NULL);
  g_autofree char *folder = argc > 1 ? g_dir_make_tmp ("lanescope-benchmark-XXXXXX", NULL) : NULL;
  g_autofree char *generated = g_build_filename (folder, "trace.json", NULL);
  g_autofree char *native = g_build_filename (folder, "trace.lanes", NULL);
  LsTraceTruth truth = { 0 };

  if (folder == NULL)
    {
      fputs ("usage: run-benchmark CLI [EVENTS | TRACE.json]\n", stderr);
      return 2;
    }
  if (!has_trace)
    truth = generate (generated, n_events);
  measure_import (argv[1], has_trace ? argv[2] : generated, native);
  measure_native (native, &truth);
  if (g_getenv ("WITH_DISPLAY") != NULL)
    measure_window (argv[0], generated, native);
  g_unlink (generated);
  g_unlink (native);
  g_rmdir (folder);
  return 0;
}
