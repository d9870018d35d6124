#pragma once

#include "model/analysis/profile/profile.h"

#include "widgets/compare/pair-pane.h"

#define LS_TYPE_SYSTEM_DIFFERENCE_PANE (ls_system_difference_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsSystemDifferencePane, ls_system_difference_pane, LS, SYSTEM_DIFFERENCE_PANE,
                      LsPairPane)
