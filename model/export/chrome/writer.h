/* Writes a capture in the Chrome Trace Event format. Every event is one that other viewers know,
 * and has a member "ls" besides, which they ignore and from which Lanescope restores its exact row.
 * The first event carries the capture's directory in the same way. docs/saving.md has the details.
 */
#pragma once

#include "model/base/progress.h"
#include "model/store/capture.h"

/* @capture has at least one row. @progress goes on from where it stands. On failure or
 * cancellation, whatever was at @path is untouched. */
gboolean ls_chrome_json_save (const LsCapture *capture, const char *path, LsProgress *progress,
                              GCancellable *cancellable, GError **error);
