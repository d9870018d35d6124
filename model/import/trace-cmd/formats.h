/* The layouts of a kernel's events. A file lists thousands and uses a few, so each is parsed when
 * it is first needed. */
#pragma once

#include <event-parse.h>
#include <glib.h>

typedef struct _LsDatFormats LsDatFormats;

LsDatFormats *ls_dat_formats_new (void);
void ls_dat_formats_free (LsDatFormats *self);

/* @text is a "format" file of tracefs. */
void ls_dat_formats_add (LsDatFormats *self, const char *text);
/* NULL if the format is missing or damaged. Its fields' offsets and sizes are not checked. */
const struct tep_event *ls_dat_formats_find (LsDatFormats *self, guint16 id);
