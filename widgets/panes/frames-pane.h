#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_FRAMES_PANE (ls_frames_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsFramesPane, ls_frames_pane, LS, FRAMES_PANE, LsPane)
