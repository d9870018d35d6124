/* A window's recording, one at a time: its actions, its results and the question before closing. */
#pragma once

#include "app/record-window/bar.h"
#include "app/window.h"

void ls_window_add_record_actions (LsWindow *window, LsRecordBar *bar);

/* @run's program has started. */
void ls_window_follow_recording (LsWindow *window, LsRecordRun *run);

/* FALSE if the window must stay for now; it is closed again once the capture is saved. */
gboolean ls_window_recording_lets_close (LsWindow *window);
