/* Measures the import of traces, then the viewing of what was saved; docs/performance.md explains
 * the figures. usage: run-benchmark CLI [EVENTS[xTHREADS] | TRACE.json | CAPTURE.lanes]... */
#include <glib/gstdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/analysis/counts.h"
#include "model/import/load.h"
#include "tests/benchmark-view.h"
#include "tests/measuring.h"
#include "tests/trace-generator.h"

#define DEFAULT_INPUT "10000000"
#define SMALL_EVENTS 100000
#define DEFAULT_THREADS 16
#define N_NAMES 2000
#define IMPORT_PAIRS 5
#define HUGE_IMPORT_PAIRS 3
#define HUGE_BYTES 4e9

typedef struct
{
  const char *program;
  const char *cli;
  char *generated;
  char *native;
  char *small;
  char *first_input;      /* that was imported */
  double first_import_ms; /* and the time that it took */
} Bench;

static double
get_size (const char *path)
{
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    g_error ("Cannot find %s", path);
  return (double) status.st_size;
}

static LsTraceTruth
generate (const char *path, guint64 n_events, guint n_threads)
{
  FILE *out = fopen (path, "w");
  LsTraceTruth truth = { 0 };

  if (out != NULL)
    truth = ls_generate_trace (&(LsTraceShape){ n_events, n_threads, N_NAMES, 1 }, out);
  /* Writing it back would otherwise compete with the first import. */
  if (out == NULL || fflush (out) != 0 || g_fsync (fileno (out)) != 0 || fclose (out) != 0)
    g_error ("Cannot write %s", path);
  return truth;
}

static LsCost
convert (const Bench *self, const char *trace, const char *native)
{
  g_unlink (native);
  return ls_measure_program ((const char *[]){ self->cli, "convert", trace, "-o", native, NULL },
                             trace);
}

/* Returns the median time. */
static double
measure_import (const Bench *self, const char *trace)
{
  gsize n_pairs = get_size (trace) > HUGE_BYTES ? HUGE_IMPORT_PAIRS : IMPORT_PAIRS;
  double ratios[IMPORT_PAIRS];
  double times_ms[IMPORT_PAIRS];
  double peak_mb = 0;

  for (gsize i = 0; i < n_pairs; i++)
    {
      LsCost reference = ls_measure_program ((const char *[]){ "json_verify", "-q", NULL }, trace);
      LsCost cost = convert (self, trace, self->native);

      times_ms[i] = cost.wall_ms;
      ratios[i] = cost.wall_ms / reference.wall_ms;
      peak_mb = MAX (peak_mb, cost.peak_mb);
    }
  printf ("Import and save  %.2f x json_verify -q (%.2f to %.2f over %zu pairs), %.2f s\n",
          ls_measure_percentile (ratios, n_pairs, 50), ls_measure_percentile (ratios, n_pairs, 0),
          ls_measure_percentile (ratios, n_pairs, 100), n_pairs,
          ls_measure_percentile (times_ms, n_pairs, 50) / 1000);
  printf ("Peak memory      %.0f MB\n", peak_mb);
  return ls_measure_percentile (times_ms, n_pairs, 50);
}

static void
compare_imports (Bench *self, const char *input, double import_ms)
{
  if (self->first_input != NULL)
    {
      printf ("Growth           %.3g x the import of %s\n", import_ms / self->first_import_ms,
              self->first_input);
      return;
    }
  self->first_input = g_path_get_basename (input);
  self->first_import_ms = import_ms;
}

static void
measure_saved (const Bench *self, const char *path, const LsTraceTruth *truth)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = ls_load_path (path, NULL, &error);
  LsCounts counts;

  if (capture == NULL)
    g_error ("%s", error->message);
  counts = ls_counts_compute (capture, LS_RANGE_ALL);
  if (truth->n_slices > 0
      && (counts.slices != truth->n_slices || counts.gpu_linked != truth->n_jobs
          || counts.gpu_time_ns != truth->gpu_time_ns))
    g_error ("The imported figures differ from the generated ones");
  if (counts.slices > 0)
    printf ("Native file      %.1f bytes for each of %" G_GUINT64_FORMAT " slices, in %u lanes\n",
            get_size (path) / (double) counts.slices, counts.slices, capture->lanes->len);
  ls_benchmark_first_picture (self->cli, path, self->small);
  ls_benchmark_painting (capture);
  ls_benchmark_hotspots (capture);
  ls_benchmark_scan (capture);
}

/* In a process of its own: what this one holds would count in the peak memory of later imports. */
static void
measure_saved_apart (const Bench *self, const char *path, const LsTraceTruth *truth)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      measure_saved (self, path, truth);
      exit (EXIT_SUCCESS);
    }
  if (child < 0 || waitpid (child, &status, 0) != child || status != 0)
    g_error ("Measuring %s failed", path);
}

/* Runs the window's benchmark, which lies beside this one, on a display of its own. */
static void
measure_window (const Bench *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (self->program);
  g_autofree char *benchmark = g_build_filename (folder, "run-window-benchmark", NULL);
  const char *arguments[] = { g_getenv ("WITH_DISPLAY"), benchmark, self->small, path, NULL };
  int status;

  if (!g_spawn_sync (NULL, (char **) arguments, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL)
      || status != 0)
    g_error ("The window's benchmark failed");
}

static void
measure_input (Bench *self, const char *input, gboolean is_first)
{
  const char *saved = g_str_has_suffix (input, ".lanes") ? input : self->native;
  char *end;
  guint64 n_events = g_ascii_strtoull (input, &end, 10);
  guint n_threads = *end == 'x' ? (guint) g_ascii_strtoull (end + 1, &end, 10) : DEFAULT_THREADS;
  gboolean is_generated = *end == '\0' && n_events > 0 && n_threads > 0;
  LsTraceTruth truth = { 0 };

  printf ("%s%s\n", is_first ? "" : "\n", input);
  if (is_generated)
    truth = generate (self->generated, n_events, n_threads);
  if (saved != input)
    compare_imports (self, input, measure_import (self, is_generated ? self->generated : input));
  measure_saved_apart (self, saved, &truth);
  if (is_first && g_getenv ("WITH_DISPLAY") != NULL)
    measure_window (self, saved);
}

static void
remove_file (char *path)
{
  g_unlink (path);
  g_free (path);
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = argc > 1 ? g_dir_make_tmp ("lanescope-benchmark-XXXXXX", NULL) : NULL;
  Bench bench = { argv[0], argv[1] };

  if (folder == NULL)
    {
      fputs ("usage: run-benchmark CLI [EVENTS[xTHREADS] | TRACE.json | CAPTURE.lanes]...\n",
             stderr);
      return 2;
    }
  setvbuf (stdout, NULL, _IOLBF, 0);
  bench.generated = g_build_filename (folder, "trace.json", NULL);
  bench.native = g_build_filename (folder, "trace.lanes", NULL);
  bench.small = g_build_filename (folder, "small.lanes", NULL);
  generate (bench.generated, SMALL_EVENTS, DEFAULT_THREADS);
  convert (&bench, bench.generated, bench.small);

  measure_input (&bench, argc > 2 ? argv[2] : DEFAULT_INPUT, TRUE);
  for (int i = 3; i < argc; i++)
    measure_input (&bench, argv[i], FALSE);

  remove_file (bench.generated);
  remove_file (bench.native);
  remove_file (bench.small);
  g_free (bench.first_input);
  return g_rmdir (folder) != 0;
}
