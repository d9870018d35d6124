/* "win.share" and "win.copy-image". */
#pragma once

#include "app/window.h"

void ls_window_add_share_actions (LsWindow *window, GSettings *settings);
/* Enables them if the tab in front has something to show. */
void ls_window_update_share_actions (LsWindow *window);
