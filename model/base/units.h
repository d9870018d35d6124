/* Times and numbers as people write and read them. Every result is newly allocated. */
#pragma once

#include "model/base/range.h"

/* Three or four significant digits in a fitting unit: "12.6 ms". */
char *ls_format_duration (gint64 duration_ns);
/* @time_ns in the unit that suits @scale_ns, with every digit that is not a trailing zero:
 * "2.8484 s". */
char *ls_format_time (gint64 time_ns, gint64 scale_ns);
/* With the locale's thousands separator. */
char *ls_format_count (guint64 count);
/* A counter's value in few characters: "1.02 G". */
char *ls_format_value (double value);
/* In powers of 1,024, to three or four digits: "1.25 GiB". */
char *ls_format_bytes (gint64 size_bytes);

/* "54 %" for 0.54; never rounds to none or all. */
char *ls_format_share (double share);

/* Reads "START:END" with units, as in "1.5s:1520ms". Either side may be left out. */
gboolean ls_parse_range (const char *text, LsRange *range, GError **error);
/* Reads a time that may be negative, as in "-20ms". Empty text leaves *@time_ns alone. */
gboolean ls_parse_offset (const char *text, gint64 *time_ns, GError **error);
