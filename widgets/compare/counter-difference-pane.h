#pragma once

#include "model/analysis/profile/profile.h"

#include "widgets/compare/pair-pane.h"

#define LS_TYPE_COUNTER_DIFFERENCE_PANE (ls_counter_difference_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsCounterDifferencePane, ls_counter_difference_pane, LS,
                      COUNTER_DIFFERENCE_PANE, LsPairPane)
