#pragma once

#include <glib.h>

/* Appends the members of @json, an object as a capture keeps it, to an object that is open in @out.
 * Captures hold what their traces did: "nan", invalid UTF-8, raw line breaks, a comma too many.
 * Other viewers refuse a whole file for one of those, so all that is appended is strict JSON. */
void ls_json_append_strict_members (GString *out, const char *json);
