/* Reads the fields of a kernel event. Each format types them in its own way, so a number may come
 * as text. */
#pragma once

#include "model/import/kernel/kernel.h"

/* NULL if there is no such field, or it is a number. */
const char *ls_kernel_event_get_text (const LsKernelEvent *event, const char *name);
/* Both leave their results alone when they return FALSE. A pair is printed as "12:34". */
gboolean ls_kernel_event_get_number (const LsKernelEvent *event, const char *name, gint64 *number);
gboolean ls_kernel_event_get_pair (const LsKernelEvent *event, const char *name, gint64 *first,
                                   gint64 *second);
/* Reads all of @text as a decimal number. */
gboolean ls_kernel_parse_number (const char *text, gint64 *number);
