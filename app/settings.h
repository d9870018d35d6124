#pragma once

#include <gio/gio.h>

/* Also finds the schema when the program runs from the build folder, or is installed under a prefix
 * that the desktop does not search. */
GSettings *ls_settings_new (void);
