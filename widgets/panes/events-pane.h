#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_EVENTS_PANE (ls_events_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsEventsPane, ls_events_pane, LS, EVENTS_PANE, LsPane)
