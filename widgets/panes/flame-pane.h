/* The calls top-down, as a flame graph with a search of its own. */
#pragma once

#include "widgets/panes/profile-pane.h"

#define LS_TYPE_FLAME_PANE (ls_flame_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsFlamePane, ls_flame_pane, LS, FLAME_PANE, LsProfilePane)
