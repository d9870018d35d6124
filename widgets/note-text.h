/* Words for a note. All are safe to show as text. */
#pragma once

#include "model/store/capture.h"

/* "Callout 3" */
char *ls_note_dup_title (const LsNote *note);

/* "1.2 ms from 3.4 s · Main" */
char *ls_note_dup_place (const LsNote *note, const LsCapture *capture);
