/* "~" for the home folder, in paths that people read and type. */
#pragma once

#include <glib.h>

/* Fit for one line of a label. */
char *ls_path_dup_shortened (const char *path);
char *ls_path_dup_expanded (const char *text);
