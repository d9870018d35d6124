/* A rendered picture in the forms that the desktop takes. */
#pragma once

#include <adwaita.h>

#include "widgets/job.h"
#include "widgets/paint/picture/picture.h"

typedef struct
{
  LsPrint *print; /* in the format that was asked for */
  GBytes *png;
  GdkTexture *texture;
  gboolean is_svg;
  int scale;
  char *file_name; /* one to suggest */
} LsProof;

/* The size, scale, theme, format and anonymizing that the user chose last, for a timeline alone. */
LsPictureOptions ls_picture_options_read (GSettings *settings);

/* Renders in a job, which LS_PROOF_JOB() makes of the three functions below. Its "done" gets an
 * LsProof or an error. */
void ls_proof_start (GCancellable **slot, const LsJobClass *job, gpointer owner, LsPicture *picture,
                     const LsPictureOptions *options);
gpointer ls_proof_work (gpointer input, GCancellable *cancellable, GError **error);
void ls_proof_free_input (gpointer input);
void ls_proof_free (gpointer proof);
#define LS_PROOF_JOB(done)                                                                         \
  {                                                                                                \
    ls_proof_work, done, ls_proof_free_input, ls_proof_free                                        \
  }

GdkContentProvider *ls_proof_new_content (const LsProof *self);
/* With a file in the cache too, which is all that browsers and file managers take. It replaces that
 * of the last drag. */
GdkContentProvider *ls_proof_new_dragged_content (const LsProof *self);
/* Puts it on the clipboard of @widget, and returns a toast that says so. */
AdwToast *ls_proof_copy (const LsProof *self, GtkWidget *widget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsProof, ls_proof_free)
