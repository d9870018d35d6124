#pragma once

#include <glib.h>

/* Prints a paragraph, broken at spaces to fit a terminal. Control characters are spelled out. */
void ls_print_wrapped (const char *text, int indent);
