/* Shows how time and memory grow when an awkward shape becomes ten times as large.
 * usage: run-shape-benchmark CLI [SHAPE [SIZE]]
 *        run-shape-benchmark --write SHAPE [SIZE] >TRACE.json */
#include <glib/gstdio.h>

#include "tests/awkward-shapes.h"
#include "tests/measuring.h"

#define GROWTH 10

typedef enum
{
  CONVERT,
  SUMMARY,
  RENDER,
  N_COMMANDS
} Command;

static const char *const command_names[N_COMMANDS] = { "convert", "summary", "render" };

static void
measure (const char *cli, const char *folder, const LsAwkwardShape *shape, guint size,
         LsCost *costs)
{
  g_autofree char *trace = g_build_filename (folder, "trace.json", NULL);
  g_autofree char *saved = g_build_filename (folder, "trace.lanes", NULL);
  g_autofree char *picture = g_build_filename (folder, "trace.png", NULL);
  FILE *out = fopen (trace, "we");

  g_assert_nonnull (out);
  ls_awkward_shape_write (shape, size, out);
  g_assert_cmpint (fclose (out), ==, 0);
  costs[CONVERT] =
      ls_measure_program ((const char *[]){ cli, "convert", trace, "-o", saved, NULL }, trace);
  costs[SUMMARY] = ls_measure_program ((const char *[]){ cli, "summary", saved, NULL }, saved);
  costs[RENDER] =
      ls_measure_program ((const char *[]){ cli, "render", saved, "-o", picture, NULL }, saved);
  g_unlink (trace);
  g_unlink (saved);
  g_unlink (picture);
}

static void
compare_sizes (const char *cli, const char *folder, const LsAwkwardShape *shape, guint size)
{
  g_autofree char *sizes = g_strdup_printf ("%u %s", size, shape->unit);
  LsCost small[N_COMMANDS];
  LsCost large[N_COMMANDS];

  measure (cli, folder, shape, size, small);
  measure (cli, folder, shape, size * GROWTH, large);
  for (Command i = 0; i < N_COMMANDS; i++)
    printf ("%-15s %-14s %-8s %8.0f %8.0f %6.1f %8.0f %8.0f %6.1f\n", i == 0 ? shape->name : "",
            i == 0 ? sizes : "", command_names[i], small[i].cpu_ms, large[i].cpu_ms,
            large[i].cpu_ms / small[i].cpu_ms, small[i].peak_mb, large[i].peak_mb,
            large[i].peak_mb / small[i].peak_mb);
  (void) fflush (stdout);
}

int
main (int argc, char **argv)
{
  const LsAwkwardShape *chosen = argc > 2 ? ls_awkward_shape_find (argv[2]) : NULL;
  guint size = argc > 3 ? (guint) g_ascii_strtoull (argv[3], NULL, 10) : 0;
  g_autofree char *folder = NULL;

  if (argc < 2)
    {
      g_printerr ("usage: %s CLI|--write [SHAPE [SIZE]]\n", argv[0]);
      return 2;
    }
  if (chosen != NULL && g_str_equal (argv[1], "--write"))
    return ls_awkward_shape_write (chosen, size > 0 ? size : chosen->usual_size, stdout) == 0;

  folder = g_dir_make_tmp ("lanescope-shapes-XXXXXX", NULL);
  g_assert_nonnull (folder);
  printf ("%-39s %24s %24s\n", "", "CPU time in ms", "Peak memory in MB");
  printf ("%-15s %-14s %-8s %8s %8s %6s %8s %8s %6s\n", "Shape", "N", "Command", "N", "10 N",
          "ratio", "N", "10 N", "ratio");
  for (const LsAwkwardShape *shape = ls_awkward_shapes; shape->name != NULL; shape++)
    if (chosen == NULL || chosen == shape)
      compare_sizes (argv[1], folder, shape, size > 0 ? size : shape->usual_size);
  return g_rmdir (folder) != 0;
}
