#pragma once

#include <glib.h>

/* Opens, for reading, a path that a capture names. -1 unless it is a regular file of at least
 * @min_bytes: opening a device can act on it, and a pipe can block. The files of /proc pass for
 * regular and empty. */
int ls_open_regular (const char *path, goffset min_bytes);
