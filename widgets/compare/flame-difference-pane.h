#pragma once

#include "widgets/compare/pair-pane.h"

#define LS_TYPE_FLAME_DIFFERENCE_PANE (ls_flame_difference_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsFlameDifferencePane, ls_flame_difference_pane, LS, FLAME_DIFFERENCE_PANE,
                      LsPairPane)
