/* Opens a capture of any format, recognised by its content and unpacked as needed. Blocks, so the
 * window calls it from a worker thread. */
#pragma once

#include "model/base/progress.h"
#include "model/store/capture.h"

/* All zeros gives the defaults. */
typedef struct
{
  GCancellable *cancellable;
  LsProgress *progress;
  gsize budget_bytes; /* the builder's */
  /* These two add to LANESCOPE_SYMBOL_PATH and LANESCOPE_DEBUGINFOD. */
  const char *symbol_path; /* folders, separated by colons */
  gboolean uses_debuginfod;
} LsLoadOptions;

/* @path is a file, a pipe, or "-" for standard input. @options may be NULL. */
LsCapture *ls_load_path (const char *path, const LsLoadOptions *options, GError **error);
LsCapture *ls_load_bytes (GBytes *bytes, const LsLoadOptions *options, GError **error);
