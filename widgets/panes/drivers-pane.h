#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_DRIVERS_PANE (ls_drivers_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsDriversPane, ls_drivers_pane, LS, DRIVERS_PANE, LsPane)
