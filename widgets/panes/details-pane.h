/* The selected event: its times, links and arguments. With none, how to use the timeline. */
#pragma once

#include <adwaita.h>

#include "widgets/selection.h"

#define LS_TYPE_DETAILS_PANE (ls_details_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsDetailsPane, ls_details_pane, LS, DETAILS_PANE, AdwBin)

/* Called once. */
void ls_details_pane_set_up (LsDetailsPane *self, LsSelection *selection);
