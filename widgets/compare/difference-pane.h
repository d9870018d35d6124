/* The table of differences. Its selected row is highlighted on both sides. */
#pragma once

#include "widgets/compare/pair-pane.h"

#define LS_TYPE_DIFFERENCE_PANE (ls_difference_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsDifferencePane, ls_difference_pane, LS, DIFFERENCE_PANE, LsPairPane)
