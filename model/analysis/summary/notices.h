/* What our recorder has to say about its run, as it noted that in the capture's properties. */
#pragma once

#include "model/store/capture.h"

/* @status is "0", "1" or "signal 11", or NULL while the program runs. It ended on request when it
 * was told to, as by Stop or Ctrl+C, which is no failure. */
gboolean ls_exit_status_is_on_request (const char *status);
gboolean ls_exit_status_is_failure (const char *status);

/* A sentence if the program crashed or failed, and else NULL. */
char *ls_capture_dup_program_failure (const LsCapture *capture);

/* Lines on what could not be recorded. */
GPtrArray *ls_capture_list_notices (const LsCapture *capture);
