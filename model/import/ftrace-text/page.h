/* Finds the lines of trace data in the HTML page that systrace writes, between its viewer's code.
 */
#pragma once

#include <glib.h>

typedef enum
{
  LS_SYSTRACE_OUTSIDE,
  LS_SYSTRACE_IN_ELEMENT, /* <script class="trace-data"> */
  LS_SYSTRACE_IN_STRING,  /* var linuxPerfData = "...", as before 2015 */
} LsSystracePlace;

gboolean ls_systrace_is_page (const char *head);
/* The trace data in @line, which is changed, or NULL. @place is carried from line to line. */
char *ls_systrace_unwrap (LsSystracePlace *place, char *line);
