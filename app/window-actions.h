/* The commands of a window, as "win." actions. */
#pragma once

#include "app/window.h"

void ls_window_add_actions (LsWindow *window);
/* Enables those that the tab in front allows. */
void ls_window_update_actions (LsWindow *window);
