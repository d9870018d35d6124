/* The strip above the tabs that shows a recording while it runs, and afterwards what went wrong. */
#pragma once

#include <adwaita.h>

#include "app/record-window/run.h"

#define LS_TYPE_RECORD_BAR (ls_record_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsRecordBar, ls_record_bar, LS, RECORD_BAR, AdwBin)

/* It is hidden for NULL. */
void ls_record_bar_set_run (LsRecordBar *self, LsRecordRun *run);
LsRecordRun *ls_record_bar_get_run (LsRecordBar *self);

void ls_record_bar_show_live_view (LsRecordBar *self);
/* Hides that in a low window, for a capture that opens below it. */
void ls_record_bar_make_room (LsRecordBar *self);

/* Whether the recorder or the program has failed. */
gboolean ls_record_state_has_trouble (const LsRecordState *state);
