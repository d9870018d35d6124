/* Finds what is installed with the programs. Every path starts from the program's own, so a build
 * folder, any prefix and an installation that was moved all work without a variable being set. */
#pragma once

#include <glib.h>

/* @relative_path is from the folder of the running program. */
char *ls_dup_path_near_program (const char *relative_path);

/* The folder @built if the program runs from its build folder, or else @installed. */
char *ls_dup_own_folder (const char *built, const char *installed);
