/* Replaces a file all at once or not at all: write beside it, fsync, rename. g_file_replace() is no
 * substitute, because it falls back to overwriting in place. */
#pragma once

#include <gio/gio.h>

typedef struct _LsOutputFile LsOutputFile;

/* Follows a symbolic link and keeps the old file's permissions. A pipe or device is written to
 * directly. */
LsOutputFile *ls_output_file_new (const char *path, GError **error);
gboolean ls_output_file_write (LsOutputFile *self, gconstpointer bytes, gsize size, GError **error);
gboolean ls_output_file_commit (LsOutputFile *self, GError **error);
/* Discards what was written unless it was committed. */
void ls_output_file_free (LsOutputFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsOutputFile, ls_output_file_free)

/* Writes every byte, or returns FALSE with errno set. */
gboolean ls_write_all (int fd, gconstpointer bytes, gsize size);

/* Whether both paths lead to one existing file. */
gboolean ls_is_same_file (const char *path, const char *other_path);
