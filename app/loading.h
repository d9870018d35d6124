/* One file on its way into a tab. It is shared between the page and the loading thread, either of
 * which may go first. */
#pragma once

#include "app/dossier.h"
#include "model/import/load.h"

#define LS_STANDARD_INPUT_PATH "/dev/stdin"

typedef struct
{
  GFile *file;
  char *title;
  LsCapture *loaded;  /* by another tab, or NULL */
  LsDossier *dossier; /* of that tab, until a page takes it */
  LsCapture *base;    /* to add the file to, or NULL */
  GPtrArray *base_notes;
  gint64 start_ns;
  char *symbol_path;
  gboolean uses_debuginfod;
  LsProgress progress;
  gboolean restores_view;

  /* Set by the loading thread; either may stay NULL. */
  char *stamp;
  GVariant *stored_view;
} LsLoading;

LsLoading *ls_loading_new (GFile *file);
void ls_loading_release (gpointer loading);
/* The work of a job. Gives an LsSurvey. */
gpointer ls_loading_run (gpointer input, GCancellable *cancellable, GError **error);
/* Puts their folders before the titles of two files of one name. */
void ls_loadings_tell_apart (LsLoading *one, LsLoading *other);
