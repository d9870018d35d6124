#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <signal.h>

#include "app/cli/command.h"
#include "app/cli/progress-line.h"
#include "app/cli/record.h"
#include "config.h"
#include "model/base/error.h"
#include "model/base/messages.h"
#include "model/base/output-file.h"
#include "model/base/units.h"
#include "model/builder/merge.h"
#include "model/import/load.h"

static const LsCommand *const commands[] = {
  /* Answers first. */
  &ls_command_summary, &ls_command_findings,    &ls_command_compare, &ls_command_info,
  &ls_command_events,  &ls_command_hotspots,    &ls_command_tree,    &ls_command_lines,
  &ls_command_drivers, &ls_command_memory,      &ls_command_frames,  &ls_command_gpu,
  &ls_command_draws,   &ls_command_experiments, &ls_command_waits,   &ls_command_counters,
  &ls_command_convert, &ls_command_render,
};

static void
print_usage (FILE *out)
{
  fprintf (out, "%s\n\n", _ ("Usage: lanescope-cli COMMAND FILE [OPTION…]"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (out, "  %-13s%s\n", commands[i]->name, _ (commands[i]->summary));
  fprintf (out, "  %-13s%s\n", "record", _ (LS_RECORD_SUMMARY));
  fprintf (out, "\n%s\n", _ ("“lanescope-cli COMMAND --help” lists a command’s options."));
}

static LsCapture *
load (const char *path, GError **error)
{
  g_autoptr (LsProgressLine) line = ls_progress_line_new (_ ("Reading"));
  LsLoadOptions options = { .progress = ls_progress_line_get (line) };

  return ls_load_path (path, &options, error);
}

/* Sets *@path to the file that an error is about. */
static LsCapture *
load_all (const LsRequest *request, const char **path, GError **error)
{
  g_autoptr (LsCapture) capture = load (*path = request->input_path, error);
  gint64 first_origin_ns = capture ? capture->origin_ns : 0;

  for (guint i = 0; capture != NULL && i < request->offsets_ns->len; i++)
    {
      g_autoptr (LsCapture) base = g_steal_pointer (&capture);
      g_autoptr (LsCapture) added = load (*path = request->input_paths[i + 1], error);
      gint64 start_ns = g_array_index (request->offsets_ns, gint64, i);

      /* An earlier file may have moved the start. */
      if (start_ns != LS_NO_TIME)
        start_ns += first_origin_ns - base->origin_ns;
      capture = added ? ls_captures_merge (base, added, start_ns, NULL, error) : NULL;
    }
  return g_steal_pointer (&capture);
}

static LsCapture *
load_pair (LsRequest *request, const char **path, GError **error)
{
  g_autoptr (LsCapture) capture = load (*path = request->input_path, error);

  if (capture == NULL || request->input_paths[1] == NULL)
    return g_steal_pointer (&capture);
  request->other = load (*path = request->input_paths[1], error);
  if (request->other != NULL && request->filter != NULL)
    request->other_matcher = ls_matcher_new (request->other, request->filter);
  return request->other ? g_steal_pointer (&capture) : NULL;
}

static gboolean
check_against_capture (const LsCommand *command, const LsRequest *request, const LsCapture *capture,
                       GError **error)
{
  /* A picture goes on for as long as either of a pair does. */
  gint64 end_ns = command->takes & LS_TAKES_SHIFT && request->other != NULL
                      ? MAX (capture->duration_ns,
                             request->other->duration_ns + ls_request_get_offset (request))
                      : capture->duration_ns;
  g_autofree char *duration = ls_format_duration (end_ns);

  if (request->range.start_ns > end_ns)
    return ls_fail_usage (error, _ ("The range starts after the capture’s end, at %s."), duration);
  for (char **input = request->input_paths; *input != NULL && request->output_path != NULL
                                            && (!capture->is_own_file || request->other != NULL);
       input++)
    if (ls_is_same_file (*input, request->output_path))
      return ls_fail_usage (error,
                            _ ("The output would replace the capture. Choose another name."));
  return TRUE;
}

static gboolean
flush_output (GError **error)
{
  int code = fflush (stdout) != 0 ? errno : EIO;

  return !ferror (stdout) || ls_error_from_errno (error, code, _ ("Cannot write the report"));
}

static LsExit
fail (LsExit status, const char *path, const GError *error)
{
  ls_print_message (path, error->message);
  return status;
}

static LsExit
run_command (const LsCommand *command, char **arguments)
{
  g_auto (LsRequest) request = { 0 };
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GError) error = NULL;
  const char *failed_path;
  LsExit status = LS_EXIT_DONE;
  gboolean is_done;

  if (!ls_request_parse (&request, command, arguments, &error))
    return fail (LS_EXIT_USAGE, NULL, error);
  /* Scripts read these, so nothing in them may depend on the locale. */
  if (request.format == LS_OUTPUT_JSON || request.format == LS_OUTPUT_CSV)
    setlocale (LC_ALL, "C");
  request.status = &status;
  capture = command->takes & LS_TAKES_PAIR ? load_pair (&request, &failed_path, &error)
                                           : load_all (&request, &failed_path, &error);
  if (capture == NULL)
    return fail (LS_EXIT_FAILED, failed_path, error);
  if (!check_against_capture (command, &request, capture, &error)
      || !ls_request_find_lanes (&request, capture, &error))
    return fail (LS_EXIT_USAGE, request.input_path, error);

  request.matcher = request.filter ? ls_matcher_new (capture, request.filter) : NULL;
  is_done = command->run (&request, capture, &error) && ls_request_check_filter (&request, &error)
            && flush_output (&error);
  if (!is_done)
    return fail (error->domain == G_OPTION_ERROR ? LS_EXIT_USAGE : LS_EXIT_FAILED,
                 request.output_path, error);
  if (!ls_backing_check (capture->backing, &error))
    return fail (LS_EXIT_FAILED, request.input_path, error);
  if (request.other != NULL && !ls_backing_check (request.other->backing, &error))
    return fail (LS_EXIT_FAILED, request.input_paths[1], error);
  /* Only now, since reading may have found damage. */
  ls_capture_print_problems (capture, request.input_path);
  if (request.other != NULL)
    ls_capture_print_problems (request.other, request.input_paths[1]);
  return status;
}

int
main (int argc, char **argv)
{
  g_autofree char *message = NULL;

  g_set_prgname ("lanescope-cli");
  ls_set_up_locale ();
  /* A file size limit must fail the write, so that the temporary file is removed. */
  signal (SIGXFSZ, SIG_IGN);

  if (argc < 2 || g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h"))
    {
      print_usage (argc < 2 ? stderr : stdout);
      return argc < 2 ? LS_EXIT_USAGE : LS_EXIT_DONE;
    }
  if (g_str_equal (argv[1], "--version"))
    {
      puts ("lanescope-cli " PACKAGE_VERSION);
      return LS_EXIT_DONE;
    }
  if (g_str_equal (argv[1], "record"))
    return ls_run_record (argv + 1);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (argv[1], commands[i]->name))
      return run_command (commands[i], argv + 1);

  message =
      g_strdup_printf (_ ("There is no command “%s”. “lanescope-cli --help” lists them."), argv[1]);
  ls_print_message (NULL, message);
  return LS_EXIT_USAGE;
}
