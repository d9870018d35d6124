/* One run of Save Selection, shared between the dialog and the thread that does it. */
#pragma once

#include "app/window.h"
#include "model/saving/saving.h"

typedef struct
{
  LsSaveOptions options; /* holds its scope, notes, view and anonymizer */
  LsProgress progress;
  char *path;         /* NULL to find out only what would be removed */
  GPtrArray *inputs;  /* paths that must not be replaced */
  goffset size_bytes; /* of the file, once it is written */
} LsSaveJob;

/* Takes over @options. Until it is released the application runs on, so that a cancelled job can
 * remove what it has written. */
LsSaveJob *ls_save_job_new (LsWindow *window, const LsSaveOptions *options, const char *path);
void ls_save_job_release (gpointer job);

/* The work of a job. */
gpointer ls_save_job_run (gpointer input, GCancellable *cancellable, GError **error);
