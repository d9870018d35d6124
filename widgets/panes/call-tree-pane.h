/* The calls top-down, as a table. */
#pragma once

#include "widgets/panes/profile-pane.h"

#define LS_TYPE_CALL_TREE_PANE (ls_call_tree_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsCallTreePane, ls_call_tree_pane, LS, CALL_TREE_PANE, LsProfilePane)
