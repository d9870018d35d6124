/* The question about unsaved notes before a tab or a window closes. It is put for each capture
 * whose notes would be lost, and nothing is discarded until every answer is in and every save has
 * succeeded. */
#pragma once

#include "app/window.h"

/* A handler for "close-page" of the window's tabs. */
gboolean ls_window_ask_to_close_tab (LsWindow *window, AdwTabPage *tab);

/* FALSE if the window must stay for now; it is closed again once the user has agreed. */
gboolean ls_window_may_close (LsWindow *window);
