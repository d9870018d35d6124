#include "app/cli/record.h"

#include <fcntl.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>

#include "app/cli/record-news.h"
#include "app/record/frame-ranges.h"
#include "app/record/recorder.h"
#include "config.h"
#include "model/base/experiments.h"
#include "model/base/messages.h"
#include "model/base/units.h"
#include "model/store/native-file.h"

#define MAX_SAMPLE_RATE_HZ 20000

static LsRecordOptions wish = { .collect = LS_COLLECT_ALL,
                                .sample_rate_hz = LS_DEFAULT_SAMPLE_RATE_HZ,
                                .step_ns = LS_DEFAULT_STEP_NS,
                                .control_fd = -1 };
static int status_fd = -1;
static gboolean translates_status;

static gboolean
parse_time (const char *option, const char *value, gpointer data, GError **error)
{
  gint64 *time_ns = g_str_equal (option, "--duration") ? &wish.duration_ns
                    : g_str_equal (option, "--delay")  ? &wish.delay_ns
                    : g_str_equal (option, "--flight") ? &wish.flight_ns
                    : g_str_equal (option, "--step")   ? &wish.step_ns
                                                       : &wish.slow_frame_ns;
  gint64 parsed_ns = -1;

  if (!ls_parse_offset (value, &parsed_ns, NULL) || parsed_ns < (time_ns != &wish.delay_ns))
    return ls_fail_usage (error,
                          _ ("%1$s takes a time with its unit, such as 5s or 40ms, not “%2$s”."),
                          option, value);
  *time_ns = parsed_ns;
  return TRUE;
}

static gboolean
parse_collect (const char *option, const char *value, gpointer data, GError **error)
{
  static const char *const ids[] = { LS_COLLECT_IDS, NULL };
  g_auto (GStrv) words = g_strsplit (value, ",", 0);

  wish.collect = 0;
  for (char **word = words; *word != NULL; word++)
    {
      guint bit = 0;

      while (ids[bit] != NULL && !g_str_equal (ids[bit], g_strstrip (*word)))
        bit++;
      wish.collect = ids[bit] != NULL ? wish.collect | 1 << bit : 0;
      if (wish.collect == 0)
        break;
    }
  return wish.collect != 0
         || ls_fail_usage (
             error, _ ("--collect takes some of samples,waits,calls,gpu,memory, not “%s”."), value);
}

static gboolean
parse_experiment (const char *option, const char *value, gpointer data, GError **error)
{
  return ls_experiment_parse (value, &wish.experiment)
         || ls_fail_usage (
             error,
             _ ("--experiment takes no-draws, tiny-scissor, tiny-textures or no-vsync, not “%s”."),
             value);
}

static gboolean
parse_frames (const char *option, const char *value, gpointer data, GError **error)
{
  LsFrameRange *ranges =
      g_str_equal (option, "--renderdoc-frames") ? wish.renderdoc_frames : wish.detail_frames;

  wish.uses_renderdoc |= ranges == wish.renderdoc_frames;
  return ls_frame_ranges_parse (value, ranges)
         || ls_fail_usage (error,
                           _ ("%1$s takes up to %2$d frames or ranges of them, counted from 1, as "
                              "in 100-102,500; not “%3$s”."),
                           option, LS_MAX_FRAME_RANGES, value);
}

static const GOptionEntry options[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &wish.output_path, N_ ("The .lanes file to write"),
    N_ ("FILE") },
  { "duration", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
    N_ ("Stop after this long, as in 5s, and ask the program to end"), N_ ("TIME") },
  { "delay", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
    N_ ("Leave out this much at the start"), N_ ("TIME") },
  { "keep-running", 0, 0, G_OPTION_ARG_NONE, &wish.keeps_running,
    N_ ("Let the program run on when the recording stops") },
  { "pid", 0, 0, G_OPTION_ARG_INT, &wish.pid,
    N_ ("Record a running process instead, without its API calls and GPU work"), N_ ("PID") },
  { "flight", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
    N_ ("Keep only this much, and save it at each SIGUSR1"), N_ ("TIME") },
  { "slow-frame", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
    N_ ("As --flight 5s, and save after a frame slower than this"), N_ ("TIME") },
  { "collect", 0, 0, G_OPTION_ARG_CALLBACK, parse_collect,
    N_ ("Only some of samples,waits,calls,gpu,memory"), N_ ("LIST") },
  { "rate", 0, 0, G_OPTION_ARG_INT, &wish.sample_rate_hz,
    N_ ("Samples a second for each running thread; 1000 by default"), "N" },
  { "no-perf", 0, 0, G_OPTION_ARG_NONE, &wish.avoids_perf,
    N_ ("Do without the kernel’s perf events, and so without samples") },
  { "folder", 0, 0, G_OPTION_ARG_FILENAME, &wish.folder, N_ ("Start the program in this folder"),
    N_ ("FOLDER") },
  { "env", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &wish.variables,
    N_ ("Set a variable for the program; repeat it for more"), N_ ("NAME=VALUE") },
  { "detail-frames", 0, 0, G_OPTION_ARG_CALLBACK, parse_frames,
    N_ ("Measure each draw of these frames, as in 100-102,500"), N_ ("LIST") },
  { "experiment", 0, 0, G_OPTION_ARG_CALLBACK, parse_experiment,
    N_ ("Run with no-draws, tiny-scissor, tiny-textures or no-vsync"), N_ ("NAME") },
  { "diagnose", 0, 0, G_OPTION_ARG_NONE, &wish.diagnoses,
    N_ ("Run the experiments in turn, stop, and say what each would save") },
  { "step", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, parse_time,
    N_ ("How long each step of a diagnosis takes; 2s by default"), N_ ("TIME") },
  { "renderdoc", 0, 0, G_OPTION_ARG_NONE, &wish.uses_renderdoc,
    N_ ("Load RenderDoc into the program, which costs memory and time") },
  { "renderdoc-frames", 0, 0, G_OPTION_ARG_CALLBACK, parse_frames,
    N_ ("The same, and have it capture these frames, as in 100,200"), N_ ("LIST") },
  { "live", 0, 0, G_OPTION_ARG_NONE, &wish.is_live,
    N_ ("Report frame time, verdict, CPU, GPU and memory meanwhile") },
  { "control-fd", 0, 0, G_OPTION_ARG_INT, &wish.control_fd,
    N_ ("Take commands from this descriptor, a line each"), "N" },
  { "status-fd", 0, 0, G_OPTION_ARG_INT, &status_fd,
    N_ ("Report to this descriptor, a line for each step"), "N" },
  /* For the window, which shows the sentences among the reports. */
  { "translate-status", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &translates_status },
  { NULL },
};

/* The program must not hold it open. */
static gboolean
check_descriptor (const char *option, int fd, GError **error)
{
  return fd == -1 || (fd > STDERR_FILENO && fcntl (fd, F_SETFD, FD_CLOEXEC) == 0)
         || ls_fail_usage (error, _ ("%s takes an open descriptor above 2."), option);
}

static gboolean
check_steering (GError **error)
{
  if (wish.diagnoses && wish.experiment != LS_EXPERIMENT_NONE)
    return ls_fail_usage (error,
                          _ ("--diagnose runs every experiment, so leave out --experiment."));
  if (wish.detail_frames[0].first != 0 && !(wish.collect & LS_COLLECT_GPU))
    return ls_fail_usage (
        error,
        _ ("--detail-frames needs gpu among --collect, and a program that the recorder starts."));
  if (wish.uses_renderdoc && !(wish.collect & (LS_COLLECT_CALLS | LS_COLLECT_GPU)))
    return ls_fail_usage (error, _ ("RenderDoc needs calls or gpu among --collect, and a program "
                                    "that the recorder starts."));
  return !ls_record_options_steer (&wish) || wish.collect & (LS_COLLECT_CALLS | LS_COLLECT_GPU)
         || ls_fail_usage (error, _ ("Experiments need calls or gpu among --collect, and a program "
                                     "that the recorder starts."));
}

static gboolean
check_values (GError **error)
{
  if (wish.sample_rate_hz < 1 || wish.sample_rate_hz > MAX_SAMPLE_RATE_HZ)
    return ls_fail_usage (error, _ ("--rate takes a number from 1 to %d."), MAX_SAMPLE_RATE_HZ);
  for (char **variable = wish.variables; variable != NULL && *variable != NULL; variable++)
    if (**variable == '=' || strchr (*variable, '=') == NULL)
      return ls_fail_usage (error, _ ("--env takes NAME=VALUE."));
  return check_descriptor ("--status-fd", status_fd, error)
         && check_descriptor ("--control-fd", wish.control_fd, error);
}

static gboolean
check_target (GError **error)
{
  if (wish.output_path == NULL
      || !ls_request_output_ends_in (&(LsRequest){ .output_path = wish.output_path },
                                     LS_NATIVE_SUFFIX))
    return ls_fail_usage (error, _ ("Name the capture, as in “-o game.lanes”."));
  if ((wish.command != NULL) == (wish.pid != 0) || wish.pid < 0)
    return ls_fail_usage (error,
                          _ ("Name a program after “--”, or else a running one with --pid."));
  if (wish.command != NULL)
    return wish.slow_frame_ns == 0 || wish.collect & (LS_COLLECT_CALLS | LS_COLLECT_GPU)
           || ls_fail_usage (error, _ ("--slow-frame needs calls or gpu among --collect."));
  wish.collect &= ~(LS_COLLECT_CALLS | LS_COLLECT_GPU);
  return (wish.collect != 0 && wish.slow_frame_ns == 0 && wish.folder == NULL
          && wish.variables == NULL)
         || ls_fail_usage (error, _ ("API calls, GPU work, frames, --folder and --env need a "
                                     "program that the recorder starts, not --pid."));
}

/* Leaves the program and its arguments in @words. */
static gboolean
parse (char ***words, GError **error)
{
  g_autoptr (GOptionContext) context =
      g_option_context_new (_ ("record -o FILE.lanes -- PROGRAM [ARGUMENT…]"));
  char **command;

  g_option_context_set_summary (context, _ (LS_RECORD_SUMMARY));
  g_option_context_add_main_entries (context, options, GETTEXT_PACKAGE);
  /* What follows the program's name is the program's, also without "--". */
  g_option_context_set_strict_posix (context, TRUE);
  if (!g_option_context_parse_strv (context, words, error))
    return FALSE;
  command = *words + 1;
  command += g_strcmp0 (*command, "--") == 0;
  wish.command = *command != NULL ? command : NULL;
  if (wish.slow_frame_ns > 0 && wish.flight_ns == 0)
    wish.flight_ns = MAX (LS_DEFAULT_FLIGHT_NS, 2 * wish.slow_frame_ns);
  return check_target (error) && check_values (error) && check_steering (error);
}

LsExit
ls_run_record (char **arguments)
{
  g_auto (GStrv) words = g_strdupv (arguments);
  g_autoptr (GError) error = NULL;

  if (!parse (&words, &error))
    {
      ls_print_message (NULL, error->message);
      return LS_EXIT_USAGE;
    }
  if (status_fd >= 0 && !translates_status)
    setlocale (LC_ALL, "C");
  return ls_record (&wish, ls_record_news_listen (&wish, status_fd)) ? LS_EXIT_DONE
                                                                     : LS_EXIT_FAILED;
}
