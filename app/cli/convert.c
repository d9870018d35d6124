#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/progress-line.h"
#include "model/builder/excerpt.h"
#include "model/store/native-file.h"

static gboolean
check_convert (const LsRequest *request, GError **error)
{
  return ls_request_output_ends_in (request, LS_NATIVE_SUFFIX)
         || ls_fail_usage (error, _ ("The output’s name must end in .lanes."));
}

static void
keep_matches (gpointer matcher, const LsRow *row, const LsBlock *block, guint first, guint last,
              guint8 *keeps)
{
  ls_matcher_test_block (matcher, row, block, first, last, keeps);
}

static gboolean
run_convert (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsProgressLine) line = ls_progress_line_new (_ ("Saving"));

  g_autoptr (LsCapture) excerpt = NULL;

  if (request->matcher != NULL || request->range.start_ns > 0
      || request->range.end_ns <= capture->duration_ns)
    {
      excerpt = ls_capture_new_excerpt (
          capture, request->range, request->matcher ? keep_matches : NULL, request->matcher, error);
      if (excerpt == NULL || !ls_request_check_filter (request, error))
        return FALSE;
    }
  return ls_native_save (excerpt ? excerpt : capture, request->output_path,
                         ls_progress_line_get (line), NULL, error);
}

const LsCommand ls_command_convert = {
  .name = "convert",
  .summary = N_ ("Save a capture, or merge several of one run, as a .lanes file"),
  .takes = LS_TAKES_OUTPUT | LS_TAKES_MORE_FILES | LS_TAKES_RANGE | LS_TAKES_FILTER,
  .check = check_convert,
  .run = run_convert,
};
