#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_COUNTERS_PANE (ls_counters_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsCountersPane, ls_counters_pane, LS, COUNTERS_PANE, LsPane)
