#pragma once

#include "app/window.h"

/* Asks where, then saves the page's capture as a .lanes file in the background. The save finishes
 * even if the tab or the window is closed meanwhile. */
void ls_save_page_as (LsWindow *window, LsCapturePage *page);
