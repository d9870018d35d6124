/* Questions to the dynamic loader. A library is given by any address in it. Those that search may
 * leave an error for dlerror(). */
#pragma once

#include <stdbool.h>

typedef void *(*LsDlsymFunc) (void *handle, const char *name);

/* That of libc. */
LsDlsymFunc ls_libraries_get_dlsym (void);

/* In the global scope, after this library. */
void *ls_libraries_find_next (const char *name);

/* In whichever library but this one has it first, global or not. */
void *ls_libraries_find_any (const char *name);

/* In the library and those that it needs. */
void *ls_library_find (void *address, const char *name);

/* It is never unloaded after this. */
void ls_library_keep (void *address);

bool ls_library_is_same (void *address, void *other);
bool ls_library_is_ours (void *address);
bool ls_library_precedes_ours (void *address);

/* Whether it has the name of one of the system's OpenGL libraries. */
bool ls_library_is_standard (void *address);

/* Whether it belongs to libglvnd, whose functions of one name all lead to the same driver. */
bool ls_library_is_dispatcher (void *address);

/* Whether it is a driver behind libglvnd. */
bool ls_library_is_vendor (void *address);
