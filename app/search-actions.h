/* The window's actions for the filter and the search, and their keys. */
#pragma once

#include "app/window.h"

void ls_window_add_search_actions (LsWindow *window);
void ls_window_update_search_actions (LsWindow *window);
void ls_add_search_accelerators (GtkApplication *application);
