/* libFuzzer's way in. FUZZ_TARGET names the target, and FUZZ_SECONDS, if set, the CPU time after
 * which to stop: libFuzzer's own limits count wall time, which says little on a busy machine. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "model/base/worker.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"

#define MAX_INPUT_CPU_S 5

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed);
gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize max_size);
void __wrap_ls_worker_push (LsWorker *self, LsJobFunc run, gpointer owner, gpointer data);
guint __wrap_g_get_num_processors (void);

static const char *target;
static double allowed_s;

/* Without threads, an input always takes the same path and never waits for a core. */
void
__wrap_ls_worker_push (LsWorker *self, LsJobFunc run, gpointer owner, gpointer data)
{
  run (owner, data);
}

guint
__wrap_g_get_num_processors (void)
{
  return 1;
}

static double
get_cpu_time_s (void)
{
  return (double) clock () / CLOCKS_PER_SEC;
}

/* GLib's own way to end is a trap, for which libFuzzer keeps no input. */
static void
abort_on_warning (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    {
      fprintf (stderr, "ERROR: %s\n", message);
      abort ();
    }
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  const char *seconds = g_getenv ("FUZZ_SECONDS");

  allowed_s = seconds ? g_ascii_strtod (seconds, NULL) : G_MAXDOUBLE;
  target = g_getenv ("FUZZ_TARGET");
  g_assert_nonnull (target);
  g_unsetenv ("LANESCOPE_DEBUGINFOD");
  g_unsetenv ("LANESCOPE_SYMBOL_PATH");
  g_log_set_default_handler (abort_on_warning, NULL);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  double start_s = get_cpu_time_s ();
  double end_s;

  ls_fuzz_run (target, input, FALSE);
  end_s = get_cpu_time_s ();
  if (end_s - start_s > MAX_INPUT_CPU_S)
    g_error ("The input took %.0f s of CPU time", end_s - start_s);
  /* On this signal, libFuzzer prints its figures and leaves. */
  if (end_s > allowed_s)
    raise (SIGUSR1);
  return 0;
}

gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize max_size, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) input = g_string_new_len ((const char *) data, (gssize) size);

  if (g_rand_boolean (random))
    return LLVMFuzzerMutate (data, size, max_size);
  ls_fuzz_mutate (target, input, random);
  if (input->len == 0 || input->len > max_size)
    return LLVMFuzzerMutate (data, size, max_size);
  memcpy (data, input->str, input->len);
  return input->len;
}
