/* Names of C++ functions and GPU kernels run to thousands of characters, of which few tell them
 * apart. */
#pragma once

#include <glib.h>

/* @name as a printable line of about @max_characters. A C++ name loses, until it fits: "void" and
 * its parameters, the namespaces of its template arguments, its own outer namespaces, and nested
 * template arguments. What is still too long is cut at its end. */
char *ls_name_dup_short (const char *name, gsize max_characters);
/* The same, but a path first loses its leading folders. Anonymize it beforehand, since a home
 * folder is no longer known for one afterwards. */
char *ls_name_dup_short_path (const char *name, gsize max_characters);
/* A short name that also shows where @name first differs from @other. */
char *ls_name_dup_short_unlike (const char *name, const char *other, gsize max_characters);
