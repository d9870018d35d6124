#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/progress-line.h"
#include "model/base/output-file.h"
#include "model/saving/saving.h"
#include "model/store/native-file.h"

static gboolean anonymizes;

static const GOptionEntry options[] = {
  { "anonymize", 0, 0, G_OPTION_ARG_NONE, &anonymizes,
    N_ ("Remove user names, home folders, host names and environment values") },
  { NULL },
};

static gboolean
check_convert (const LsRequest *request, GError **error)
{
  if (!ls_request_output_ends_in (request, LS_NATIVE_SUFFIX)
      && !ls_request_output_ends_in (request, LS_CHROME_JSON_SUFFIX))
    return ls_fail_usage (error, _ ("The output’s name must end in .lanes or .json."));
  for (char **input = request->input_paths; *input != NULL; input++)
    if (ls_is_same_file (g_str_equal (*input, "-") ? "/dev/stdin" : *input, request->output_path))
      return ls_fail_usage (error,
                            _ ("The output would replace the capture. Choose another name."));
  return TRUE;
}

static gboolean
save (const LsRequest *request, const LsCapture *capture, LsAnonymizer *anonymizer, GError **error)
{
  g_autoptr (LsProgressLine) line = ls_progress_line_new (_ ("Saving"));
  g_autoptr (GError) failure = NULL;
  LsSaveOptions saving = { ls_request_get_scope (request, capture),
                           ls_request_output_ends_in (request, LS_NATIVE_SUFFIX)
                               ? LS_SAVE_NATIVE
                               : LS_SAVE_CHROME_JSON,
                           .anonymizer = anonymizer, .progress = ls_progress_line_get (line) };

  if (ls_save (&saving, request->output_path, &failure))
    return TRUE;
  if (ls_request_check_filter (request, error))
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

static gboolean
run_convert (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsAnonymizer) anonymizer = anonymizes ? ls_anonymizer_new () : NULL;
  g_autofree char *details = NULL;

  if (!save (request, capture, anonymizer, error))
    return FALSE;
  details = ls_anonymizer_dup_details (anonymizer);
  if (anonymizes)
    fprintf (
        stderr, "%s\n",
        details ? details
                : _ ("Found no user name, home folder, host name or environment value to remove."));
  return TRUE;
}

const LsCommand ls_command_convert = {
  .name = "convert",
  .summary = N_ ("Save a capture, a part of it or several of one run as .lanes or Chrome JSON"),
  .takes =
      LS_TAKES_OUTPUT | LS_TAKES_MORE_FILES | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LANES,
  .options = options,
  .check = check_convert,
  .run = run_convert,
};
