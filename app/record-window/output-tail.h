/* Takes the output of a recorded program and keeps its end. It is a file without a name, as a pipe
 * would block the program when the window is busy, and end it when the window has gone. */
#pragma once

#include <glib.h>

/* The descriptor, or -1. */
int ls_output_tail_open (GError **error);

/* Gives the space of all but the end back to the disk. */
void ls_output_tail_trim (int fd);

/* The last lines, fit for a label; empty if there are none. */
char *ls_output_tail_dup_text (int fd);
