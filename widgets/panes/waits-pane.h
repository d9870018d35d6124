#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_WAITS_PANE (ls_waits_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsWaitsPane, ls_waits_pane, LS, WAITS_PANE, LsPane)
