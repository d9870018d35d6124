#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_SUMMARY_PANE (ls_summary_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsSummaryPane, ls_summary_pane, LS, SUMMARY_PANE, LsPane)
