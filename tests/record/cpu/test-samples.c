/* Records programs whose profiles are known. */
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include "app/record/options.h"
#include "model/analysis/samples.h"
#include "model/base/json-scan.h"
#include "tests/record/cpu/checks.h"
#include "tests/record/cpu/planted.h"

/* A virtual machine that loses its core misses ticks, and lets a program's speed swing. */
#define MAX_ATTEMPTS 5
#define MIN_SAMPLES 40

static const struct SpinCase
{
  const char *path;
  const char *program;
  const char *option;
  const char *run_ms;
  gboolean lacks_locked_memory;
} spin_cases[] = {
  { "/samples/spin/small-rings", "spinner", "--rate=500", "200", TRUE },
  { "/samples/spin/32-bit", "spinner-32", "--rate=1000", "150" },
  /* Its beginning is lost, and with that the first copy of the stack. */
  { "/samples/spin/flight", "spinner", "--flight=100ms", "450" },
};

static guint64
count (const LsCapture *capture, const char *name, const char *other_name)
{
  return ls_test_sum_samples (capture, "cpu-clock", name, other_name).count;
}

static void
test_split (void)
{
  g_autofree char *program = ls_test_dup_planted ("splitter");

  if (ls_test_skip_without_perf ())
    return;
  for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
    {
      g_autoptr (LsCapture) capture =
          ls_test_record ((const char *[]){ "--collect=samples", program, NULL }, NULL);
      guint64 n_all = count (capture, "libstripped.so", NULL);
      guint64 n_world = count (capture, "libstripped.so", "draw_world");
      guint64 n_menu = count (capture, "libstripped.so", "draw_menu");

      g_assert_cmpuint (count (capture, "churn", NULL), ==, 0);
      g_assert_cmpuint (count (capture, "draw_world", "draw_menu"), ==, 0);
      g_test_message ("Split %d as %d to %d", (int) n_all, (int) n_world, (int) n_menu);
      if (n_all >= MIN_SAMPLES && n_world + n_menu >= n_all * 97 / 100
          && n_world >= n_all * 67 / 100 && n_menu >= n_all * 17 / 100)
        return;
    }
  g_test_fail_printf ("The time was never split three to one");
}

static char *
record_matrix (const char *name)
{
  g_autofree char *program = ls_test_dup_planted (name);
  g_autofree char *file = g_strconcat (name, ".lanes", NULL);
  char *path = ls_test_path (file);

  g_assert_cmpint (ls_test_run ((const char *[]){ g_getenv ("CLI"), "record", "-o", path,
                                                  "--collect=samples,waits", program, NULL },
                                NULL, NULL),
                   ==, 0);
  return path;
}

static gboolean
has_faster_multiply_first (const char *report)
{
  g_autofree char *padded = g_malloc0 (strlen (report) + LS_JSON_PADDING);
  LsJsonValue root = { padded, (guint32) g_strlcpy (padded, report, strlen (report) + 1),
                       LS_JSON_OBJECT };
  LsJsonValue rows = ls_json_lookup (&root, "rows");
  LsJsonIter iter = ls_json_iterate (&rows);
  LsJsonValue name, delta;

  g_assert_true (ls_json_iter_next (&iter));
  name = ls_json_lookup (&iter.value, "name");
  delta = ls_json_lookup (&iter.value, "delta_ns");
  return LS_JSON_EQUALS (&name, "multiply") && delta.type == LS_JSON_WORD && *delta.text == '-';
}

static void
test_interchange (void)
{
  if (ls_test_skip_without_perf ())
    return;
  for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
    {
      g_autofree char *before = record_matrix ("matrix-before");
      g_autofree char *after = record_matrix ("matrix-after");
      g_autofree char *report = NULL;

      g_assert_cmpint (ls_test_run ((const char *[]){ g_getenv ("CLI"), "compare", "--json", before,
                                                      after, NULL },
                                    &report, NULL),
                       ==, 0);
      if (has_faster_multiply_first (report))
        return;
    }
  g_test_fail_printf ("The comparison never named the product first");
}

static LsCapture *
record_spinner (const struct SpinCase *c, const char *program)
{
  struct rlimit limit;
  LsCapture *capture;

  g_assert_cmpint (getrlimit (RLIMIT_MEMLOCK, &limit), ==, 0);
  if (c->lacks_locked_memory)
    setrlimit (
        RLIMIT_MEMLOCK,
        &(struct rlimit){ MIN (limit.rlim_cur, ls_test_measure_small_rings ()), limit.rlim_max });
  capture = ls_test_record (
      (const char *[]){ "--collect=samples", c->option, program, c->run_ms, NULL }, NULL);
  setrlimit (RLIMIT_MEMLOCK, &limit);
  return capture;
}

static gboolean
has_thread (const LsCapture *capture, const char *name)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (g_strcmp0 (ls_capture_get_lane (capture, i)->name, name) == 0)
      return TRUE;
  return FALSE;
}

static gboolean
has_whole_stacks (const LsCapture *capture)
{
  guint64 n_in_vdso = count (capture, "[vdso]", NULL);

  g_test_message ("%d samples in the vDSO", (int) n_in_vdso);
  return n_in_vdso >= MIN_SAMPLES / 4
         && count (capture, "[vdso]", "run_thread") >= n_in_vdso * 9 / 10
         && count (capture, "descend", "run_thread") >= count (capture, "descend", NULL) * 99 / 100;
}

static gboolean
has_all_faults (const LsCapture *capture)
{
  guint64 n_faults = ls_test_sum_samples (capture, "page-faults", "touch_pages", "main").weight;

  g_test_message ("%d faults", (int) n_faults);
  return n_faults >= N_TOUCHED_PAGES / 2 && n_faults <= N_TOUCHED_PAGES * 3 / 2;
}

static void
test_spin (gconstpointer data)
{
  const struct SpinCase *c = data;
  g_autofree char *program = ls_test_dup_planted (c->program);

  /* The vDSO of a 32-bit program is read from its memory. */
  if (program == NULL || ls_test_skip_without_perf ()
      || (g_str_has_suffix (program, "-32") && ls_test_skip_without_wait_stacks ()))
    return;
  for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
    {
      g_autoptr (LsCapture) capture = record_spinner (c, program);

      if (has_whole_stacks (capture)
          && (g_str_has_prefix (c->option, "--flight") || has_all_faults (capture)))
        {
          g_assert_true (has_thread (capture, "clock reader"));
          return;
        }
    }
  g_test_fail_printf ("The stacks or the faults were never complete");
}

/* An event that a thread both inherits and is given would double its samples. */
static void
test_attach (void)
{
  g_autofree char *program = ls_test_dup_planted ("spinner");

  if (ls_test_skip_without_perf ())
    return;
  for (guint attempt = 1; attempt <= MAX_ATTEMPTS; attempt++)
    {
      g_autofree char *run_ms = g_strdup_printf ("%u", 250 * attempt * attempt);
      g_autofree char *path = ls_test_path ("attached.lanes");
      g_autoptr (GSubprocess) process =
          g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, program, run_ms, NULL);
      g_autofree char *pid = g_strdup (g_subprocess_get_identifier (process));
      g_autofree char *messages = NULL;
      int status = pid ? ls_test_run ((const char *[]){ g_getenv ("CLI"), "record", "-o", path,
                                                        "--pid", pid, NULL },
                                      NULL, &messages)
                       : 1;
      g_autoptr (LsCapture) capture = status == 0 ? ls_load_path (path, NULL, NULL) : NULL;

      g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
      if (capture != NULL && count (capture, "read_clock", "run_thread") >= MIN_SAMPLES)
        {
          g_assert_true (has_thread (capture, "clock reader"));
          g_assert_cmpint (count (capture, "read_clock", NULL), <=,
                           capture->duration_ns / LS_MILLISECOND_NS * 5 / 4);
          return;
        }
    }
  g_test_fail_printf ("The running child was never sampled");
}

int
main (int argc, char **argv)
{
  struct rlimit limit;
  ls_test_init (&argc, &argv);
  /* Or a recorder that root starts would be free of the limit on locked memory. */
  if (getrlimit (RLIMIT_MEMLOCK, &limit) == 0 && limit.rlim_cur >= ls_test_measure_small_rings ())
    prctl (PR_CAPBSET_DROP, CAP_IPC_LOCK);
  g_test_add_func ("/samples/split", test_split);
  g_test_add_func ("/samples/interchange", test_interchange);
  g_test_add_func ("/samples/attach", test_attach);
  LS_TEST_ADD_CASES (spin_cases, test_spin);
  return g_test_run ();
}
