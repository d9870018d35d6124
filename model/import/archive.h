/* The files in a zip or tar archive, one after the other, so that it may come through a pipe. */
#pragma once

#include "model/import/source.h"

typedef struct _LsArchive LsArchive;

/* NULL if the first bytes of @inner show no archive. @inner must outlive the result. */
LsArchive *ls_archive_new (LsSource *inner);
void ls_archive_free (LsArchive *self);

/* The next regular file, or NULL. The previous one must have been freed. */
LsSource *ls_archive_open_next (LsArchive *self);
/* Of the file opened last. */
const char *ls_archive_get_name (const LsArchive *self);
/* Why ls_archive_open_next() stopped early, or NULL. */
const char *ls_archive_get_failure (const LsArchive *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsArchive, ls_archive_free)
