/* What the analyses know of captures from Lanescope's own recorder. */
#pragma once

#include "model/store/capture.h"

/* Starts the names of the libraries that it injects. */
#define LS_OWN_LIBRARY_PREFIX "liblanescope-"

/* Among the arguments of a blocked state. */
#define LS_WAIT_KEY_SYSTEM_CALL "system call"
#define LS_WAIT_KEY_OBJECT "object"
#define LS_WAIT_KEY_TIMEOUT_MS "timeout_ms"
#define LS_WAIT_KEY_REASON "in the kernel"

/* Not if another capture was merged into it. */
static inline gboolean
ls_capture_is_only_recording (const LsCapture *self)
{
  return g_strcmp0 (self->format, "recording") == 0;
}
