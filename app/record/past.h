/* What must be kept of the records from before a capture starts: those that describe, each
 * thread's state, and each process's experiment. */
#pragma once

#include <glib.h>

#include "model/import/recording/records.h"

typedef struct _LsPast LsPast;

LsPast *ls_past_new (void);
void ls_past_free (LsPast *self);

void ls_past_add (LsPast *self, const LsEntry *entry);

/* The beginning of a journal that starts at @start_ns, not compressed. */
GByteArray *ls_past_make_prologue (const LsPast *self, gint64 start_ns);
