/* Asks what to record. It stays until the program has started, to show a mistake where it was made,
 * and then hands the run to the window and remembers the choices. */
#pragma once

#include "app/window.h"

#define LS_TYPE_RECORD_DIALOG (ls_record_dialog_get_type ())
G_DECLARE_FINAL_TYPE (LsRecordDialog, ls_record_dialog, LS, RECORD_DIALOG, AdwWindow)

/* @experiment is a target of "win.run-experiment". It is never remembered, as it spoils a picture.
 */
void ls_record_dialog_present (LsWindow *window, const char *experiment);
