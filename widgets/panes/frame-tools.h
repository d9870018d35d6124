/* The row above the Frames pane: the choice of frames, and their figures. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/selection.h"

#define LS_TYPE_FRAME_TOOLS (ls_frame_tools_get_type ())
G_DECLARE_FINAL_TYPE (LsFrameTools, ls_frame_tools, LS, FRAME_TOOLS, GtkBox)

LsFrameTools *ls_frame_tools_new (LsSelection *selection);
/* NULL shows none. */
void ls_frame_tools_show_stats (LsFrameTools *self, const LsFrameStats *stats,
                                gboolean is_on_demand);
