#pragma once

#include "model/analysis/profile/profile.h"

#include "widgets/compare/pair-pane.h"

#define LS_TYPE_FRAME_DIFFERENCE_PANE (ls_frame_difference_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsFrameDifferencePane, ls_frame_difference_pane, LS, FRAME_DIFFERENCE_PANE,
                      LsPairPane)
