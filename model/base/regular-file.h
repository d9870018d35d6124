#pragma once

#include <glib.h>
#include <sys/stat.h>

/* Opens, for reading, a path that a capture names. -1 unless it is a regular file of at least
 * @min_bytes: opening a device can act on it, and a pipe can block. The files of /proc pass for
 * regular and empty. */
int ls_open_regular (const char *path, goffset min_bytes);

/* Whether @path leads to nothing or to such a file, for a library that opens it by itself. */
gboolean ls_path_is_harmless (const char *path);

/* Whether the file was written to since fstat() gave @before. Removing or replacing it is no
 * change, as @fd still leads to the old content. */
gboolean ls_file_has_changed (int fd, const struct stat *before);
