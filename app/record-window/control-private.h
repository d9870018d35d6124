/* What the parts of a window's recording control share. */
#pragma once

#include "app/record-window/control.h"

/* NULL unless one is under way. */
LsRecordRun *ls_window_get_recording (LsWindow *window);

/* Ends the recording and its program, and starts both anew with @option. */
void ls_window_restart_recording (LsWindow *window, const char *option);

void ls_window_show_live_view (LsWindow *window);

void ls_window_add_steering_actions (LsWindow *window);
void ls_window_update_steering_actions (LsWindow *window);

static inline GSimpleAction *
ls_window_get_action (LsWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}
