/* The columns that the kernel and "trace-cmd report" print before each event:
 *
 *   name-tid (tgid) [cpu] flags seconds: event: text
 *
 * The tgid and the flags are optional, and the name may hold any character. */
#pragma once

#include <glib.h>

/* Points into the line, in which only @body ends with a zero byte. */
typedef struct
{
  const char *thread_name;
  gsize thread_name_length;
  gint64 pid; /* 0 if unknown */
  gint64 tid;
  guint cpu;
  gboolean is_in_interrupt;
  gint64 time_ns;
  gboolean counts_ticks; /* the clock has no unit, and @time_ns holds its count */
  const char *body;      /* from the event's name on */
} LsFtraceLine;

/* Takes time in proportion to the length of @text. */
gboolean ls_ftrace_line_parse (LsFtraceLine *self, const char *text);
