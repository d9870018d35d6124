/* Names by the time that they take, each expanding to its callers. */
#pragma once

#include "widgets/panes/profile-pane.h"

#define LS_TYPE_HOTSPOT_PANE (ls_hotspot_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsHotspotPane, ls_hotspot_pane, LS, HOTSPOT_PANE, LsProfilePane)
