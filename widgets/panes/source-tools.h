/* The row above the Source pane: the function, the sampled event, what is shown, and the source
 * folder. Emits "function-chosen", with the function's label and its file, when the user picks one.
 */
#pragma once

#include "model/analysis/source/listing.h"
#include "widgets/panes/choices.h"
#include "widgets/panes/source-folder.h"

#define LS_TYPE_SOURCE_TOOLS (ls_source_tools_get_type ())
G_DECLARE_FINAL_TYPE (LsSourceTools, ls_source_tools, LS, SOURCE_TOOLS, GtkBox)

LsSourceTools *ls_source_tools_new (LsCapture *capture, LsChoices *choices);
LsSourceFolder *ls_source_tools_get_folder (LsSourceTools *self);
void ls_source_tools_show (LsSourceTools *self, const LsListing *listing);
