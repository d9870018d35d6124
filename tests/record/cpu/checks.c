#include "tests/record/cpu/checks.h"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/record/cpu/task-files.h"
#include "model/analysis/samples.h"

#define LINE_BYTES 256
#define SMALL_RING_BYTES ((gsize) 384 << 10)

typedef struct
{
  const LsCapture *capture;
  const char *event;
  const char *names[2];
  LsSampleSum sum;
} Search;

gsize
ls_test_measure_small_rings (void)
{
  return (gsize) sysconf (_SC_NPROCESSORS_ONLN) * SMALL_RING_BYTES;
}

/* The sanitizers make mlock() do nothing. */
gboolean
ls_test_skip_without_perf (void)
{
  struct perf_event_attr attributes = { PERF_TYPE_SOFTWARE, sizeof attributes,
                                        PERF_COUNT_SW_CPU_CLOCK, .exclude_kernel = TRUE };
  int fd = (int) syscall (SYS_perf_event_open, &attributes, 0, -1, -1, 0);
  g_autofree char *memory = g_malloc (ls_test_measure_small_rings ());
  gboolean is_able = fd >= 0 && syscall (SYS_mlock, memory, ls_test_measure_small_rings ()) == 0;

  syscall (SYS_munlock, memory, ls_test_measure_small_rings ());
  if (fd >= 0)
    close (fd);
  if (!is_able)
    g_test_skip ("The kernel allows no perf events, or too little locked memory for them");
  return !is_able;
}

gboolean
ls_test_skip_without_wait_stacks (void)
{
  gboolean is_able = FALSE;
#ifdef __x86_64__
  char line[LINE_BYTES];
  int pid = fork ();

  g_assert_cmpint (pid, >=, 0);
  if (pid == 0)
    _exit (pause ());
  is_able = ls_task_read (pid, pid, "syscall", line, sizeof line)
            && ls_task_read (pid, pid, "schedstat", line, sizeof line)
            && ls_task_read_memory (pid, (guintptr) line, line, 1) == 1;
  kill (pid, SIGKILL);
  waitpid (pid, NULL, 0);
#endif
  if (!is_able)
    g_test_skip ("The kernel does not tell where a child waits");
  return !is_able;
}

char *
ls_test_dup_planted (const char *name)
{
  g_autofree char *place = g_build_filename ("cpu", name, NULL);
  g_autofree char *path = ls_test_dup_program (place);
  int status;

  /* Without arguments they end at once. A kernel may refuse 32-bit programs. */
  if (g_str_has_suffix (name, "-32")
      && !(g_spawn_sync (NULL, (char *[]){ path, NULL }, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                         NULL, NULL, NULL, &status, NULL)
           && WIFEXITED (status) && WEXITSTATUS (status) <= 1))
    {
      g_test_skip ("There are no 32-bit programs");
      return NULL;
    }
  return g_steal_pointer (&path);
}

static gboolean
has_name (const LsCapture *capture, guint32 stack, const char *name)
{
  for (; name != NULL && stack != 0; stack = ls_capture_get_stack (capture, stack)->caller)
    {
      guint32 function = ls_capture_get_stack (capture, stack)->function;

      if (g_str_equal (ls_capture_get_name (capture, function), name)
          || g_str_equal (ls_capture_get_category (capture, function), name))
        return TRUE;
    }
  return name == NULL;
}

static void
add_sample (const LsScannedSample *sample, gpointer data)
{
  Search *self = data;

  if (g_str_has_prefix (ls_capture_get_name (self->capture, sample->event), self->event)
      && has_name (self->capture, sample->stack, self->names[0])
      && has_name (self->capture, sample->stack, self->names[1]))
    {
      self->sum.count += sample->count;
      self->sum.weight += sample->weight;
    }
}

LsSampleSum
ls_test_sum_samples (const LsCapture *capture, const char *event, const char *name,
                     const char *other_name)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  Search search = { capture, event, { name, other_name } };

  ls_samples_scan (&scope, add_sample, &search, NULL);
  return search.sum;
}

LsWaits *
ls_test_list_waits (const LsCapture *capture)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  return ls_waits_new (&scope, NULL);
}

static gboolean
is_within (const LsPlaces *places, guint32 place, const char *name)
{
  for (; name != NULL && place != 0; place = ls_places_get (places, place)->caller)
    if (g_str_equal (ls_places_get (places, place)->name, name))
      return TRUE;
  return name == NULL;
}

const LsWaitRow *
ls_test_find_waits (const LsWaits *waits, const char *name, const char *other_name)
{
  for (guint i = 0; i < waits->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);

      if (is_within (waits->places, row->place, name)
          && is_within (waits->places, row->place, other_name))
        return row;
    }
  return NULL;
}
