/* The notes on one capture as the user edits them, with what can be undone. Every view of the
 * capture may share it. Emits "changed" after the notes have changed or been saved. */
#pragma once

#include <glib-object.h>

#include "model/store/capture.h"

#define LS_NOTEBOOK_MAX_STEPS 200

#define LS_TYPE_NOTEBOOK (ls_notebook_get_type ())
G_DECLARE_FINAL_TYPE (LsNotebook, ls_notebook, LS, NOTEBOOK, GObject)

/* Starts with the notes saved in @capture. */
LsNotebook *ls_notebook_new (const LsCapture *capture);
GPtrArray *ls_notebook_get_notes (LsNotebook *self);

/* Each of these is a step to undo. The first replaces the note that has the number of @note, if
 * any, and returns the number; 0 if there is no room. */
guint ls_notebook_put (LsNotebook *self, const LsNote *note);
void ls_notebook_remove (LsNotebook *self, guint number);
void ls_notebook_remove_all (LsNotebook *self);
/* Back to the bare markers that were saved. */
void ls_notebook_reset_markers (LsNotebook *self);

/* All that happens between these two is one step, or is taken back unless @keeps. */
void ls_notebook_begin (LsNotebook *self);
void ls_notebook_end (LsNotebook *self, gboolean keeps);

/* Undoes a step, or with a positive @direction redoes one. FALSE if there is none. */
gboolean ls_notebook_step (LsNotebook *self, int direction);

/* Bare markers are kept with the user's view of a capture, so they alone never count as unsaved. */
gboolean ls_notebook_has_unsaved (LsNotebook *self);
void ls_notebook_mark_saved (LsNotebook *self, GPtrArray *notes);

/* The bare markers, as an entry of a view. Restoring is no step, and skips what is not sound. */
void ls_notebook_save_markers (LsNotebook *self, GVariantDict *state);
void ls_notebook_restore_markers (LsNotebook *self, GVariantDict *state);

#define LS_MARKERS_KEY "markers"
