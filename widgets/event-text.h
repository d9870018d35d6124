/* An event in words, for tooltips and the details pane. */
#pragma once

#include "model/query/details.h"

/* Its name, or its counter's, on one line of at most @max_characters. */
char *ls_event_dup_title (const LsLocatedEvent *located, gsize max_characters);
/* Its duration, or a counter's value; NULL for a moment. */
char *ls_event_dup_measure (const LsLocatedEvent *located);
/* When it starts, to the nanosecond. */
char *ls_event_dup_start (const LsLocatedEvent *located);
