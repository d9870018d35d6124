/* Compares the importers' time for each event with that of Chrome JSON, and the time from perf.data
 * to a call tree with that of perf report.
 * usage: run-format-benchmark CLI [EVENTS]
 *        run-format-benchmark --write FORMAT [EVENTS] >FILE */
#include <glib/gstdio.h>
#include <string.h>

#include "tests/benchmark-inputs.h"
#include "tests/measuring.h"
#include "tests/trace-generator.h"

#define DEFAULT_EVENTS 4000000
#define ROUNDS 5
#define PERF_ROUNDS 3
#define MEDIAN 50
#define SAMPLES 500000
#define SAMPLE_RATE_HZ 50000
#define SAMPLES_KEY "\"samples\":"

static guint64
write_chrome (guint64 n_events, FILE *out)
{
  return ls_generate_trace (&(LsTraceShape){ n_events, 16, 2000, 1 }, out).n_events;
}

/* The first is what the others are compared with. */
static const struct
{
  const char *name;
  guint64 (*write) (guint64 n_events, FILE *out);
} formats[] = {
  { "chrome-json", write_chrome },
  { "perfetto-track-events", ls_write_track_events },
  { "perfetto-ftrace", ls_write_ftrace_packets },
  { "trace-dat", ls_write_trace_dat },
};

typedef struct
{
  char *path;
  guint64 n_events;
  double cpu_ns[ROUNDS]; /* for each event */
  double wall_ns[ROUNDS];
} Input;

static Input
generate (const char *folder, gsize format, guint64 n_events)
{
  Input input = { g_build_filename (folder, formats[format].name, NULL) };
  FILE *out = fopen (input.path, "we");

  if (out != NULL)
    input.n_events = formats[format].write (n_events, out);
  if (out == NULL || fclose (out) != 0)
    g_error ("Cannot write %s", input.path);
  return input;
}

/* The median time, and the median of its ratios to the reference's time in the same round. */
static void
print_times (const double *times_ns, const double *reference_ns)
{
  double sorted_ns[ROUNDS];
  double ratios[ROUNDS];

  for (guint round = 0; round < ROUNDS; round++)
    {
      sorted_ns[round] = times_ns[round];
      ratios[round] = times_ns[round] / reference_ns[round];
    }
  printf (" %8.0f %6.2f", ls_measure_percentile (sorted_ns, ROUNDS, MEDIAN),
          ls_measure_percentile (ratios, ROUNDS, MEDIAN));
}

static void
measure_importers (const char *cli, const char *folder, guint64 n_events)
{
  g_autofree char *saved = g_build_filename (folder, "saved.lanes", NULL);
  Input inputs[G_N_ELEMENTS (formats)];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    inputs[i] = generate (folder, i, n_events);
  for (guint round = 0; round < ROUNDS; round++)
    for (Input *input = inputs; input < inputs + G_N_ELEMENTS (formats); input++)
      {
        LsCost cost = ls_measure_program (
            (const char *[]){ cli, "convert", input->path, "-o", saved, NULL }, input->path);

        input->cpu_ns[round] = cost.cpu_ms * 1e6 / (double) input->n_events;
        input->wall_ns[round] = cost.wall_ms * 1e6 / (double) input->n_events;
        g_unlink (saved);
      }
  printf ("Import and save, for each event, at the median of %d rounds\n", ROUNDS);
  printf ("%-22s %9s %8s %6s %8s %6s\n", "Format", "Events", "CPU ns", "ratio", "Wall ns", "ratio");
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      printf ("%-22s %9" G_GUINT64_FORMAT, formats[i].name, inputs[i].n_events);
      print_times (inputs[i].cpu_ns, inputs[0].cpu_ns);
      print_times (inputs[i].wall_ns, inputs[0].wall_ns);
      printf ("\n");
      g_unlink (inputs[i].path);
      g_free (inputs[i].path);
    }
  (void) fflush (stdout);
}

/* What the program prints, or NULL with the start of its complaint in @error. */
static char *
ask (const char *const *arguments, GError **error)
{
  g_autofree char *output = NULL;
  g_autofree char *complaint = NULL;
  int status;

  if (!g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                     &complaint, &status, error))
    return NULL;
  if (status == 0)
    return g_steal_pointer (&output);
  g_set_error (error, G_SPAWN_ERROR, G_SPAWN_ERROR_FAILED, "%s %s failed: %.200s", arguments[0],
               arguments[1], g_strstrip (g_strdelimit (complaint, "\n", ' ')));
  return NULL;
}

/* Returns the number of samples, or 0. The kernel may allow fewer than were asked for. */
static guint64
record (const char *cli, const char *program, const char *path, GError **error)
{
  g_autofree char *output =
      ask ((const char *[]){ "perf", "record", "-g", "-N", "-F", G_STRINGIFY (SAMPLE_RATE_HZ), "-o",
                             path, program, "--spin", NULL },
           error);
  g_autofree char *info =
      output ? ask ((const char *[]){ cli, "info", "--json", path, NULL }, error) : NULL;
  const char *counts = info ? strstr (info, "\"counts\"") : NULL;
  const char *samples = counts ? strstr (counts, SAMPLES_KEY) : NULL;

  return samples ? g_ascii_strtoull (samples + strlen (SAMPLES_KEY), NULL, 10) : 0;
}

static void
measure_call_tree (const char *cli, const char *program, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "perf.data", NULL);
  g_autoptr (GError) error = NULL;
  guint64 n_samples = record (cli, program, path, &error);
  double times_ms[PERF_ROUNDS];
  double ratios[PERF_ROUNDS];

  for (guint round = 0; round < PERF_ROUNDS && n_samples > 0; round++)
    {
      LsCost reference = ls_measure_program (
          (const char *[]){ "perf", "report", "--stdio", "-i", path, NULL }, path);

      times_ms[round] =
          ls_measure_program ((const char *[]){ cli, "tree", path, NULL }, path).wall_ms;
      ratios[round] = times_ms[round] / reference.wall_ms;
    }
  if (n_samples == 0)
    printf ("\nperf.data to a call tree: not measured (%s)\n",
            error ? error->message : "no samples");
  else
    printf ("\nperf.data to a call tree: %.3f x the wall time of perf report --stdio; %.2f s for "
            "%" G_GUINT64_FORMAT " samples\n",
            ls_measure_percentile (ratios, PERF_ROUNDS, MEDIAN),
            ls_measure_percentile (times_ms, PERF_ROUNDS, MEDIAN) / 1000, n_samples);
  g_unlink (path);
}

static guint64
parse_events (const char *text)
{
  guint64 n_events = text ? g_ascii_strtoull (text, NULL, 10) : 0;

  return n_events > 1 ? n_events : DEFAULT_EVENTS;
}

int
main (int argc, char **argv)
{
  g_autofree char *folder = NULL;

  if (argc == 2 && g_str_equal (argv[1], "--spin"))
    {
      ls_spin_through_calls ((double) SAMPLES / SAMPLE_RATE_HZ);
      return 0;
    }
  for (gsize i = 0; argc > 2 && i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (argv[1], "--write") && g_str_equal (argv[2], formats[i].name))
      return formats[i].write (parse_events (argv[3]), stdout) == 0;
  if (argc < 2 || argv[1][0] == '-')
    {
      g_printerr ("usage: %s CLI|--write FORMAT [EVENTS]\n", argv[0]);
      return 2;
    }
  folder = g_dir_make_tmp ("lanescope-formats-XXXXXX", NULL);
  g_assert_nonnull (folder);
  measure_importers (argv[1], folder, parse_events (argv[2]));
  measure_call_tree (argv[1], argv[0], folder);
  return g_rmdir (folder) != 0;
}
