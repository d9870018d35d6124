/* The table of names by time, over the selected range or else the whole capture. */
#pragma once

#include <adwaita.h>

#include "widgets/selection.h"

#define LS_TYPE_HOTSPOT_PANE (ls_hotspot_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsHotspotPane, ls_hotspot_pane, LS, HOTSPOT_PANE, AdwBin)

/* Called once. @sampled_events is from ls_sampled_events_list(). */
void ls_hotspot_pane_set_up (LsHotspotPane *self, LsSelection *selection, GArray *sampled_events);
/* The buttons that choose the source, for the parent to place in its bar. */
GtkWidget *ls_hotspot_pane_get_controls (LsHotspotPane *self);
