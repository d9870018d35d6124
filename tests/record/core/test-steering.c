/* Steers a program through "lanescope-cli record", and reads what both of them say. */
#include <signal.h>
#include <sys/socket.h>

#include "app/record/frame-ranges.h"
#include "app/record/live-reading.h"
#include "app/record/options.h"
#include "app/record/timetable.h"
#include "model/analysis/counts.h"
#include "tests/record/recording.h"

#define START(...) start ((const char *[]){ __VA_ARGS__, NULL })
#define CHANNEL_FD 3

static char *steered;

/* One socket carries the commands and the news. */
typedef struct
{
  GSubprocess *recorder;
  GSocketConnection *channel;
  GDataInputStream *news;
  GDataInputStream *output;
  int pid; /* the program's */
} Run;

/* Skips to the next line that starts with @prefix, and returns the rest of that. */
static char *
read_until (GDataInputStream *stream, const char *prefix)
{
  for (;;)
    {
      g_autofree char *line = g_data_input_stream_read_line (stream, NULL, NULL, NULL);

      g_assert_nonnull (line);
      if (g_str_has_prefix (line, prefix))
        return g_strdup (line + strlen (prefix));
    }
}

static void
expect (GDataInputStream *stream, const char *prefix, const char *rest)
{
  g_autofree char *found = read_until (stream, prefix);

  g_assert_cmpstr (found, ==, rest);
}

static Run
start (const char *const *options)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *path = ls_test_path ("run.lanes");
  g_autoptr (GSocket) socket = NULL;
  g_autofree char *pid = NULL;
  g_auto (GStrv) command = NULL;
  Run self;
  int ends[2];

  g_assert_cmpint (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), ==, 0);
  g_subprocess_launcher_take_fd (launcher, ends[1], CHANNEL_FD);
  g_strv_builder_add_many (builder, g_getenv ("CLI"), "record", "-o", path, "--status-fd=3",
                           "--control-fd=3", "--collect=calls,gpu,waits", NULL);
  g_strv_builder_addv (builder, (const char **) options);
  g_strv_builder_add (builder, steered);
  command = g_strv_builder_end (builder);
  self.recorder = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, NULL);
  g_subprocess_launcher_close (launcher);
  socket = g_socket_new_from_fd (ends[0], NULL);
  self.channel = g_socket_connection_factory_create_connection (socket);
  self.news = g_data_input_stream_new (g_io_stream_get_input_stream (G_IO_STREAM (self.channel)));
  self.output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (self.recorder));
  pid = read_until (self.news, "started ");
  self.pid = (int) g_ascii_strtoll (pid, NULL, 10);
  return self;
}

static void
say (const Run *self, const char *line)
{
  g_assert_true (
      g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (self->channel)), line,
                                 strlen (line), NULL, NULL, NULL));
}

static void
clear_run (Run *self)
{
  g_object_unref (self->output);
  g_object_unref (self->news);
  g_object_unref (self->channel);
  g_object_unref (self->recorder);
}

static void
finish (Run *self)
{
  say (self, "quit\n");
  g_assert_true (g_subprocess_wait_check (self->recorder, NULL, NULL));
  clear_run (self);
}

static void
test_switching (void)
{
  Run run = START ("--detail-frames=2-3,5");

  expect (run.output, "", "detail 2");
  expect (run.output, "", "detail 3");
  expect (run.output, "", "detail 5");
  expect (run.news, "detail ", "measured");
  say (&run, "experiment no-");
  say (&run, "draws\r\n");
  expect (run.news, "experiment ", "no-draws none");
  expect (run.output, "", "no-draws");
  say (&run, "experiment tiny-textures\n");
  expect (run.news, "experiment ", "tiny-textures none");
  expect (run.news, "experiment ", "tiny-textures samplers-made");
  say (&run, "experiment none\ndetail 1\n");
  expect (run.output, "none", "");
  g_free (read_until (run.output, "detail "));
  say (&run, "experiment bigger\ndetail 0\n");
  g_free (read_until (run.news, "notice The command"));
  g_free (read_until (run.news, "notice The command"));
  finish (&run);
}

static void
test_killed_recorder (void)
{
  Run run = START ("--experiment=no-draws");

  expect (run.output, "", "no-draws");
  g_subprocess_force_exit (run.recorder);
  expect (run.output, "", "none");
  kill (run.pid, SIGKILL);
  g_subprocess_wait (run.recorder, NULL, NULL);
  clear_run (&run);
}

static void
test_live (void)
{
  Run run = START ("--live");
  g_autoptr (LsCapture) latest = NULL;
  g_autofree char *path = NULL;
  LsLiveReading reading = { 0 };

  while (ls_live_reading_get_bound (&reading) != LS_BOUND_GPU
         || reading.figures[LS_LIVE_MEAN_FRAME_NS] < 0)
    {
      g_autofree char *text = read_until (run.news, "live ");

      g_assert_true (ls_live_reading_parse (&reading, text));
    }
  g_assert_cmpint (reading.figures[LS_LIVE_MEAN_FRAME_NS], >=, 8 * LS_MILLISECOND_NS);
  g_assert_cmpint (reading.figures[LS_LIVE_WORST_FRAME_NS], >=,
                   reading.figures[LS_LIVE_MEAN_FRAME_NS]);
  g_assert_cmpint (reading.figures[LS_LIVE_GPU_PER_MILLE], >, LS_PER_MILLE / 2);
  g_assert_cmpint (reading.figures[LS_LIVE_CPU_PER_MILLE], >=, 0);
  g_assert_cmpint (reading.figures[LS_LIVE_RESIDENT_BYTES], >, 0);

  say (&run, "save\n");
  expect (run.news, "saving ", "latest");
  path = read_until (run.news, "saved ");
  g_assert_true (g_str_has_suffix (path, "/run-2.lanes"));
  latest = ls_load_path (path, NULL, NULL);
  g_assert_cmpuint (ls_counts_compute (latest, LS_RANGE_ALL).frames.n_frames, >, 0);
  finish (&run);
}

static void
test_diagnosis (void)
{
  Run run = START ("--diagnose", "--step=1ms");
  g_autofree char *path = NULL;

  expect (run.output, "", "no-draws");
  expect (run.output, "", "none");
  expect (run.output, "", "tiny-scissor");
  expect (run.output, "no-v", "sync");
  expect (run.output, "", "none");
  expect (run.news, "diagnosis 0", " 9");
  path = read_until (run.news, "saved ");
  g_assert_true (g_str_has_suffix (path, "/run.lanes"));
  g_assert_true (g_subprocess_wait_check (run.recorder, NULL, NULL));
  clear_run (&run);
}

static void
test_timetable (void)
{
  LsTimetable diagnosis = { .step_ns = 100 };

  g_assert_false (ls_timetable_advance (&diagnosis, 1000));
  diagnosis.n_frames = 1000;
  g_assert_false (ls_timetable_advance (&diagnosis, 2000));
  g_assert_false (ls_timetable_advance (&diagnosis, 2199));
  g_assert_true (ls_timetable_advance (&diagnosis, 2200));
  diagnosis.n_frames = 5;
  g_assert_false (ls_timetable_advance (&diagnosis, 2300));
  g_assert_false (ls_timetable_advance (&diagnosis, 9000));
  diagnosis.is_obstructed = TRUE;
  g_assert_true (ls_timetable_advance (&diagnosis, 9000));
  diagnosis.is_obstructed = TRUE;
  g_assert_false (ls_timetable_advance (&diagnosis, 9001));
  g_assert_cmpuint (diagnosis.step, ==, 2);
}

static void
test_frame_ranges (void)
{
  static const char *const wrong[] = { "",   "0", "5-4",   "1,",         "-3",
                                       "1-", "x", "1-2-3", "4294967296", "1,2,3,4,5,6,7,8,9" };
  LsFrameRange ranges[LS_MAX_FRAME_RANGES];

  for (gsize i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (ls_frame_ranges_parse (wrong[i], ranges));
  g_assert_true (ls_frame_ranges_parse ("7 - 9, 4", ranges));
  g_assert_cmpmem (ranges, 3 * sizeof *ranges,
                   ((const LsFrameRange[]){ { 7, 9 }, { 4, 4 }, { 0, 0 } }), 3 * sizeof *ranges);
}

static void
test_nothing_to_steer (void)
{
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = ls_test_record (
      (const char *[]){ "--experiment=no-vsync", "--detail-frames=9", "sleep", "0.1", NULL },
      &messages);

  g_assert_nonnull (strstr (messages, "The experiment was not run"));
  g_assert_nonnull (strstr (messages, "No draw was measured"));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  steered = ls_test_dup_program ("core/steered");
  g_test_add_func ("/steering/switching", test_switching);
  g_test_add_func ("/steering/killed-recorder", test_killed_recorder);
  g_test_add_func ("/steering/live", test_live);
  g_test_add_func ("/steering/diagnosis", test_diagnosis);
  g_test_add_func ("/steering/timetable", test_timetable);
  g_test_add_func ("/steering/frame-ranges", test_frame_ranges);
  g_test_add_func ("/steering/nothing-to-steer", test_nothing_to_steer);
  return g_test_run ();
}
