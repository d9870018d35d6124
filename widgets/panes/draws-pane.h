#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_DRAWS_PANE (ls_draws_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsDrawsPane, ls_draws_pane, LS, DRAWS_PANE, LsPane)
