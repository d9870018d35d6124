/* Leads from a frame that RenderDoc captured to RenderDoc's own window. */
#pragma once

#include "widgets/panes/sheet.h"
#include "widgets/selection.h"

/* The file that the selection's capture was read from, beside which .rdc files are looked for. */
void ls_renderdoc_link_set_home (LsSelection *selection, GFile *file);

gboolean ls_details_are_of_renderdoc (const LsDetails *details);

/* For the selected event. What goes wrong is told over @widget. */
void ls_renderdoc_link_open (LsSelection *selection, GtkWidget *widget);

/* The picture of the selected event, the button that opens it, and its file. */
void ls_sheet_add_renderdoc_frame (LsSheet *sheet, LsSelection *selection);
