/* What two runs of a program have in common: names without the addresses, running numbers, line
 * numbers and compiler suffixes that change from one run or build to the next. Equal results are
 * one thing, and are fit to show. */
#pragma once

#include <glib.h>

/* Of a slice or job; or of a sampled function, for which @module is not NULL. A function without a
 * name stands for all such in its module. @is_program says that the module is the executable. */
char *ls_compare_dup_name (const char *name, const char *module, gboolean is_program);
/* Of a thread, without its numbers: "Worker 3" gives "Worker N". */
char *ls_compare_dup_thread_name (const char *name);
