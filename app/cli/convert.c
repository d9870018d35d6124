#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/progress-line.h"
#include "model/store/native-file.h"

static gboolean
check_convert (const LsRequest *request, GError **error)
{
  return ls_request_output_ends_in (request, LS_NATIVE_SUFFIX)
         || ls_fail_usage (error, _ ("The output’s name must end in .lanes."));
}

static gboolean
run_convert (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsProgressLine) line = ls_progress_line_new (_ ("Saving"));

  return ls_native_save (capture, request->output_path, ls_progress_line_get (line), NULL, error);
}

const LsCommand ls_command_convert = {
  .name = "convert",
  .summary = N_ ("Save a capture, or merge several of one run, as a .lanes file"),
  .takes = LS_TAKES_OUTPUT | LS_TAKES_MORE_FILES,
  .check = check_convert,
  .run = run_convert,
};
