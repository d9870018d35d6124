/* Keeps the views of the captures last looked at, each in a file of its own under the user's state
 * folder. A view is named by the capture's address and holds only for that very content. */
#pragma once

#include <gio/gio.h>

#include "model/store/capture.h"

#define LS_VIEW_STORE_MAX_VIEWS 100

/* What tells @file, which has just been read as @capture, from another at its place. NULL for what
 * cannot be opened again, such as a pipe. */
char *ls_view_store_dup_stamp (GFile *file, const LsCapture *capture);

char *ls_view_store_dup_path (GFile *file);

/* A dictionary; NULL unless a sound view of this version is stored with that @stamp. Any thread. */
GVariant *ls_view_store_read (GFile *file, const char *stamp);

/* Drops the oldest views past the limit. */
gboolean ls_view_store_write (GFile *file, const char *stamp, GVariant *view, GError **error);
