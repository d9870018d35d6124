#pragma once

#include "app/window.h"

/* Asks for another capture of the same run and for where it starts, then opens both in a new tab.
 */
void ls_add_capture_to_page (LsWindow *window, LsCapturePage *page);
