/* An entry for the filter language, bound to one of a selection's expressions. It applies its text
 * as it is typed, and underlines and explains an error while the last good text stays in force.
 *
 * Signals: "accepted", for Enter, with whether Shift was held; "dismissed", for Escape; and
 * "applied", after the text has changed. */
#pragma once

#include <adwaita.h>

#include "widgets/selection.h"

#define LS_TYPE_FILTER_ENTRY (ls_filter_entry_get_type ())
G_DECLARE_FINAL_TYPE (LsFilterEntry, ls_filter_entry, LS, FILTER_ENTRY, AdwBin)

/* Called once. */
void ls_filter_entry_set_up (LsFilterEntry *self, LsSelection *selection, LsMatchRole role);
/* Puts the text in force again, after the expression was cleared behind its back. */
void ls_filter_entry_apply (LsFilterEntry *self);
/* "1,204 matches", or what there is to say instead; empty without an expression. */
char *ls_filter_entry_dup_status (LsFilterEntry *self);
