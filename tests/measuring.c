#include "tests/measuring.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double
to_ms (struct timeval time)
{
  return (double) time.tv_sec * 1e3 + (double) time.tv_usec / 1e3;
}

LsCost
ls_measure_program (const char *const *arguments, const char *input)
{
  int fd = open (input, O_RDONLY | O_CLOEXEC);
  gint64 start_us = g_get_monotonic_time ();
  struct rusage usage;
  GPid child;
  int status;

  if (!g_spawn_async_with_fds (NULL, (char **) arguments, NULL,
                               G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD
                                   | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                               NULL, NULL, &child, fd, -1, -1, NULL)
      || wait4 (child, &status, 0, &usage) < 0 || status != 0)
    g_error ("%s failed on %s", arguments[0], input);
  close (fd);
  return (LsCost){ ls_measure_ms_since (start_us), to_ms (usage.ru_utime) + to_ms (usage.ru_stime),
                   (double) usage.ru_maxrss * 1024 / 1e6 };
}

double
ls_measure_ms_since (gint64 start_us)
{
  return (double) (g_get_monotonic_time () - start_us) / 1000;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
ls_measure_percentile (double *values, gsize count, guint percent)
{
  qsort (values, count, sizeof *values, compare_doubles);
  return values[MAX ((count * percent + 99) / 100, 1) - 1];
}
