#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_SOURCE_PANE (ls_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsSourcePane, ls_source_pane, LS, SOURCE_PANE, LsPane)
