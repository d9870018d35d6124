/* A list of a capture's lanes to tick, with a search. Emits "changed". */
#pragma once

#include <gtk/gtk.h>

#include "model/store/capture.h"

#define LS_TYPE_LANE_CHOOSER (ls_lane_chooser_get_type ())
G_DECLARE_FINAL_TYPE (LsLaneChooser, ls_lane_chooser, LS, LANE_CHOOSER, GtkBox)

/* Lanes are as in LsScope; NULL ticks all. An API lane goes with its thread. */
LsLaneChooser *ls_lane_chooser_new (const LsCapture *capture, GBytes *lanes);
GBytes *ls_lane_chooser_dup_lanes (LsLaneChooser *self);
