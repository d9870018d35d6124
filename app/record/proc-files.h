/* Reads the small files of /proc and /sys, which may vanish at any moment. */
#pragma once

#include <glib.h>

/* The content of the file at that path, or NULL. */
char *ls_proc_read (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* Appends to @ids, an array of int, the entries of that folder whose names are numbers. */
void ls_proc_list_ids (GArray *ids, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* In the content of a "stat" file, what follows the name: the state, the parent and so on. The name
 * may hold any character. NULL if @stat is NULL or no such file. */
const char *ls_proc_skip_name (const char *stat);

/* In lines of "KEY: VALUE" or "KEY=VALUE", the first value of @key without the space around it.
 * NULL if there is none, or no @text. */
char *ls_proc_dup_value (const char *text, const char *key);
