/* What both programs need to talk to a terminal. */
#pragma once

#include <glib.h>

/* Takes the locale from the environment and finds the translations. */
void ls_set_up_locale (void);

/* Prints "program: file: message" on standard error, on one line. @path may be NULL. */
void ls_print_message (const char *path, const char *message);
