#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_MEMORY_PANE (ls_memory_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsMemoryPane, ls_memory_pane, LS, MEMORY_PANE, LsPane)
