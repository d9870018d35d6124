/* A loaded capture with its notes, and the file that they are saved in. A tab shares it with the
 * comparisons made from that tab. Main thread only. */
#pragma once

#include <gio/gio.h>

#include "widgets/notebook.h"

typedef struct
{
  LsCapture *capture;
  LsNotebook *notebook; /* also tells that the fields below have changed */

  GFile *file; /* that it was read from or last saved in */
  char *title;
  char
      *stamp; /* of that file, as in app/view-store.h; NULL if it alone does not give the capture */
  gboolean is_in_own_file; /* which Save may replace */
  GVariant *view;          /* saved in that file; may be NULL */

  GQueue savings; /* for app/saving.c: the one under way, then those that wait */
} LsDossier;

LsDossier *ls_dossier_new (LsCapture *capture, GFile *file, const char *title, const char *stamp);
LsDossier *ls_dossier_ref (LsDossier *self);
void ls_dossier_unref (LsDossier *self);

/* From now on it belongs to @file, which has just been written with @notes and @view. */
void ls_dossier_mark_saved (LsDossier *self, GFile *file, const char *stamp, GPtrArray *notes,
                            GVariant *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDossier, ls_dossier_unref)
