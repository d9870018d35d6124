/* Runs "lanescope-cli record" on programs that write to the ring themselves. */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "model/analysis/activity.h"
#include "model/analysis/counts.h"
#include "tests/record/core/caller.h"
#include "tests/record/recording.h"

#define RECORD(messages, ...) ls_test_record ((const char *[]){ __VA_ARGS__, NULL }, messages)
#define POLL_US 10000
#define MAX_POLLS 6000

static char *caller;

static LsCounts
count (const LsCapture *capture)
{
  return ls_counts_compute (capture, LS_RANGE_ALL);
}

static guint64
count_lost (const LsCapture *capture)
{
  for (guint i = 0; i < capture->problems->len; i++)
    if (g_array_index (capture->problems, LsProblem, i).kind == LS_PROBLEM_LOST_EVENTS)
      return g_array_index (capture->problems, LsProblem, i).count;
  return 0;
}

static LsCapture *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  LsCapture *capture = ls_load_path (path, NULL, &error);

  g_assert_no_error (error);
  return capture;
}

static char *
dup_arguments (const LsCapture *capture, const char *name)
{
  return ls_capture_dup_args (capture, ls_test_find_event (capture, name).event.args);
}

static void
test_calls (void)
{
  g_autoptr (LsCapture) capture = RECORD (NULL, "--", caller, "play");
  g_autofree char *draws = dup_arguments (capture, "vkCmdDraw");
  g_autofree char *waits = dup_arguments (capture, "vkDeviceWaitIdle");
  g_autofree char *path = ls_test_path ("recorded.lanes");
  GStatBuf status;

  g_assert_cmpuint (count (capture).api_calls, ==, (guint64) N_FRAMES * (DRAWS_PER_FRAME + 1));
  g_assert_cmpuint (count (capture).slices, ==, count (capture).api_calls + N_FRAMES);
  g_assert_cmpuint (count (capture).frames.n_frames, ==, N_FRAMES - 1);
  g_assert_true (g_str_has_prefix (draws, "{\"number\":0,\"scale\":0.5,\"image\":\"Sky\""));
  g_assert_nonnull (strstr (waits, "wait_for_device"));
  g_assert_true (capture->is_native);
  g_assert_cmpstr (ls_test_get_property (capture, "Exit status"), ==, "0");
  g_assert_cmpint (g_stat (path, &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}

static void
test_threads_and_children (void)
{
  g_autoptr (LsCapture) capture = RECORD (NULL, "--collect", "calls", caller, "crowd");
  guint n_lanes = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    n_lanes += ls_capture_get_lane (capture, i)->kind == LS_LANE_API;
  g_assert_cmpuint (n_lanes, ==, 2 * ((guint64) N_THREADS + 1));
  g_assert_cmpuint (count (capture).api_calls, ==, 2 * (guint64) N_THREADS * DRAWS_PER_THREAD + 3);
}

/* The wrapper closes what it inherited, and leaves before the program is done. */
static void
test_launcher (void)
{
  g_autofree char *folder = g_path_get_dirname (caller);
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture =
      RECORD (&messages, "--folder", folder, "--env", "MODE=play", "--", "sh", "-c",
              "exec 3>&- 4>&- 5>&- 6>&-; (sleep 0.1; exec ./caller $MODE) & exit 7");

  g_assert_cmpuint (count (capture).frames.n_frames, ==, N_FRAMES - 1);
  g_assert_cmpstr (ls_test_get_property (capture, "Exit status"), ==, "7");
  g_assert_nonnull (strstr (messages, "sh exited with status 7."));
}

static void
test_overwritten_variables (void)
{
  g_autofree char *lost = NULL;
  g_autofree char *kept = NULL;
  g_autoptr (LsCapture) without = RECORD (&lost, "--duration=500ms", "env", "-i",
                                          "LD_PRELOAD=libEGL.so.1:libvulkan.so.1", "sleep", "60");
  g_autoptr (LsCapture) with =
      RECORD (&kept, "--duration=200ms", "sh", "-c",
              "LD_PRELOAD=$LD_PRELOAD:libEGL.so.1:libvulkan.so.1 exec sleep 60");

  g_assert_nonnull (strstr (lost, "overwrote LD_PRELOAD"));
  g_assert_nonnull (strstr (lost, "overwrote VK_INSTANCE_LAYERS"));
  g_assert_null (strstr (kept, "overwrote"));
}

static void
test_opens_whole (void)
{
  g_autoptr (LsCapture) capture = RECORD (NULL, "sh", "-c", "\"$0\" play; sleep 0.3", caller);
  g_autofree LsActivity *activity = ls_activity_new (capture);

  g_assert_cmpint (ls_range_length (activity->work), ==, capture->duration_ns);
}

static void
test_full_ring (void)
{
  g_autoptr (LsCapture) capture = RECORD (NULL, "--collect", "calls", caller, "flood");

  g_assert_cmpuint (count_lost (capture), >, 0);
  /* A call that was preempted for long has a stack, which may be lost too. */
  g_assert_cmpuint (count (capture).api_calls + count_lost (capture), >=, FLOOD_DRAWS);
  g_assert_cmpuint (count (capture).api_calls + count_lost (capture), <,
                    FLOOD_DRAWS + FLOOD_DRAWS / 100);
}

/* Of the 32 MiB that it has to spare, the program needs 16 itself. */
static void
test_little_address_space (void)
{
  g_autofree char *sizes = NULL;
  g_autofree char *limit_kib = NULL;
  g_autoptr (LsCapture) capture = NULL;

  g_assert_cmpint (ls_test_run ((const char *[]){ caller, "spend", NULL }, &sizes, NULL), ==, 0);
  limit_kib = g_strdup_printf ("%ld", strtol (sizes, NULL, 10) * (sysconf (_SC_PAGESIZE) >> 10)
                                          + SPENT_KIB);
  capture = RECORD (NULL, "sh", "-c", "ulimit -v $1; exec \"$0\" spend", caller, limit_kib);
  g_assert_cmpstr (ls_test_get_property (capture, "Exit status"), ==, "0");
  g_assert_cmpuint (count (capture).api_calls, >, 0);
}

static void
test_crash (void)
{
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = RECORD (&messages, caller, "crash");

  g_assert_cmpuint (count (capture).api_calls, ==, (guint64) N_FRAMES * (DRAWS_PER_FRAME + 1));
  g_assert_cmpstr (ls_test_get_property (capture, "Exit status"), ==, "signal 9");
  g_assert_nonnull (strstr (messages, "ended by signal 9"));
}

/* The journal beside @output, once it has frames. */
static LsCapture *
wait_for_journal (const char *output)
{
  g_autofree char *folder = g_path_get_dirname (output);

  for (int i = 0; i < MAX_POLLS; i++, g_usleep (POLL_US))
    {
      g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);

      for (const char *name; (name = g_dir_read_name (files)) != NULL;)
        {
          g_autofree char *path = g_build_filename (folder, name, NULL);
          g_autoptr (LsCapture) capture =
              strstr (name, ".part-") ? ls_load_path (path, NULL, NULL) : NULL;

          if (capture != NULL && count (capture).frames.n_frames > 0)
            return g_steal_pointer (&capture);
        }
    }
  return NULL;
}

/* Sends @number to the recorder in mid-run, and checks that the program goes on to its end. For
 * SIGXFSZ, a limit on the size of its files stands in for a full disk. */
static void
interrupt_recorder (const char *output, int number)
{
  g_autofree char *flag = ls_test_path ("flag");
  g_autoptr (GSubprocess) recorder = g_subprocess_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL, g_getenv ("CLI"),
      "record", "-o", output, "--keep-running", caller, "persist", flag, NULL);
  g_autoptr (LsCapture) journal = wait_for_journal (output);
  g_autofree char *out = NULL;

  g_assert_nonnull (journal);
  if (number == SIGXFSZ)
    g_assert_cmpint (prlimit ((pid_t) strtol (g_subprocess_get_identifier (recorder), NULL, 10),
                              RLIMIT_FSIZE, &(struct rlimit){ 1, 1 }, NULL),
                     ==, 0);
  else
    g_subprocess_send_signal (recorder, number);
  g_assert_true (g_subprocess_wait (recorder, NULL, NULL));
  g_assert_true (g_file_set_contents (flag, "", 0, NULL));
  g_assert_true (g_subprocess_communicate_utf8 (recorder, NULL, NULL, &out, NULL, NULL));
  g_assert_cmpstr (out, ==, "survived\n");
}

static void
test_killed_recorder (void)
{
  g_autofree char *output = ls_test_path ("killed.lanes");
  g_autoptr (LsCapture) journal = NULL;

  interrupt_recorder (output, SIGKILL);
  journal = wait_for_journal (output);
  g_assert_nonnull (journal);
}

static void
test_stop (void)
{
  g_autofree char *output = ls_test_path ("stopped.lanes");
  g_autoptr (LsCapture) capture = NULL;

  interrupt_recorder (output, SIGINT);
  capture = load (output);
  g_assert_cmpuint (count (capture).frames.n_frames, >, 0);
  g_assert_null (ls_test_get_property (capture, "Exit status"));
}

static void
test_full_disk (void)
{
  g_autofree char *output = ls_test_path ("full.lanes");
  g_autoptr (LsCapture) capture = NULL;

  interrupt_recorder (output, SIGXFSZ);
  capture = load (output);
  g_assert_false (capture->is_native);
  g_assert_cmpuint (count (capture).frames.n_frames, >, 0);
}

static gboolean
has_name (const LsCapture *capture, const char *name)
{
  for (guint32 label = 0; label < capture->labels->len; label++)
    if (g_str_equal (ls_capture_get_name (capture, label), name))
      return TRUE;
  return FALSE;
}

static void
test_delay_and_duration (void)
{
  g_autoptr (LsCapture) capture =
      RECORD (NULL, "--delay", "300ms", "--duration", "1s", caller, "persist", "/nonexistent");
  g_autofree char *first = dup_arguments (capture, "vkCmdDraw");

  g_assert_cmpuint (count (capture).frames.n_frames, >, 0);
  g_assert_nonnull (strstr (first, "number"));
  g_assert_cmpstr (ls_test_get_property (capture, "Exit status"), ==, "signal 15");
}

static void
test_flight (void)
{
  g_autofree char *output = ls_test_path ("recorded.lanes");
  g_autofree char *second_path = ls_test_path ("recorded-2.lanes");
  g_autoptr (LsCapture) first = RECORD (NULL, "--flight", "200ms", caller, "ask", output);
  g_autoptr (LsCapture) second = load (second_path);

  g_assert_cmpuint (count (first).frames.n_frames, >, 0);
  g_assert_cmpuint (count (second).api_calls, >, 0);
  g_assert_true (has_name (second, "vkCmdDraw"));
  g_assert_false (has_name (second, "early"));
}

static void
test_slow_frame (void)
{
  g_autofree char *output = ls_test_path ("recorded.lanes");
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture =
      RECORD (&messages, "--slow-frame", "550ms", "--flight", "2s", caller, "stutter", output);

  g_assert_nonnull (strstr (messages, "A frame took"));
  g_assert_cmpfloat (count (capture).frames.p99_ms, >=, 550);
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *arguments[4];
    int status;
    const char *message;
  } cases[] = {
    { { NULL }, 2, "Name a program" },
    { { "--pid", "1", "true" }, 2, "Name a program" },
    { { "--duration", "5", "true" }, 2, "--duration takes a time" },
    { { "--collect", "calls,heat", "true" }, 2, "--collect takes" },
    { { "--env", "A", "true" }, 2, "NAME=VALUE" },
    { { "--pid", "2147483647" }, 1, "There is no process" },
    { { "/nonexistent/game" }, 1, "Cannot start “/nonexistent/game”" },
    { { "--folder", "/nonexistent", "true" }, 1, "Cannot enter" },
    { { "--delay", "100s", "true" }, 1, "before the delay" },
    { { "-o", "/nonexistent/a.lanes", "true" }, 1, "Cannot write" },
  };
  g_autoptr (GBytes) old = g_bytes_new_static ("old", 3);
  g_autofree char *output = ls_test_write_file ("old.lanes", old);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      const char *const *own = cases[i].arguments;
      g_autofree char *messages = NULL;
      g_autoptr (GBytes) content = NULL;

      g_assert_cmpint (ls_test_run ((const char *[]){ g_getenv ("CLI"), "record", "-o", output,
                                                      own[0], own[1], own[2], NULL },
                                    NULL, &messages),
                       ==, cases[i].status);
      g_assert_nonnull (strstr (messages, cases[i].message));
      content = ls_test_read_file (output);
      g_assert_true (g_bytes_equal (content, old));
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  caller = ls_test_dup_program ("core/caller");
  g_test_add_func ("/record/calls", test_calls);
  g_test_add_func ("/record/threads-and-children", test_threads_and_children);
  g_test_add_func ("/record/launcher", test_launcher);
  g_test_add_func ("/record/overwritten-variables", test_overwritten_variables);
  g_test_add_func ("/record/opens-whole", test_opens_whole);
  g_test_add_func ("/record/full-ring", test_full_ring);
  g_test_add_func ("/record/little-address-space", test_little_address_space);
  g_test_add_func ("/record/crash", test_crash);
  g_test_add_func ("/record/killed-recorder", test_killed_recorder);
  g_test_add_func ("/record/stop", test_stop);
  g_test_add_func ("/record/full-disk", test_full_disk);
  g_test_add_func ("/record/delay-and-duration", test_delay_and_duration);
  g_test_add_func ("/record/flight", test_flight);
  g_test_add_func ("/record/slow-frame", test_slow_frame);
  g_test_add_func ("/record/refusals", test_refusals);
  return g_test_run ();
}
