/* The dialog that saves a part of a capture, in a job that ends with it. */
#pragma once

#include "app/window.h"

#define LS_TYPE_SAVE_SELECTION (ls_save_selection_get_type ())
G_DECLARE_FINAL_TYPE (LsSaveSelection, ls_save_selection, LS, SAVE_SELECTION, AdwWindow)

/* For the timeline in front, which must be there. */
void ls_save_selection_present (LsWindow *window);
