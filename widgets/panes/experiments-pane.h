#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_EXPERIMENTS_PANE (ls_experiments_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsExperimentsPane, ls_experiments_pane, LS, EXPERIMENTS_PANE, LsPane)
