#pragma once

#include <glib.h>

/* The graphics or compute API that a slice is a call into ("Vulkan"), or NULL. A slice is one when
 * its name is an entry point, or when one of its comma-separated categories names an API. The empty
 * string stands for an API that the capture does not name. */
const char *ls_find_api (const char *name, const char *categories);
