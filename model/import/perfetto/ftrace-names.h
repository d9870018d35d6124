/* A trace numbers kernel events and their fields; these are their names in tracefs. */
#pragma once

#include <glib.h>

/* The name of the event in field @number of FtraceEvent, followed by those of its fields from 1 on,
 * in which "-" fills a gap. NULL for an event that is not known here. */
GStrv ls_perfetto_dup_ftrace_names (guint32 number);
