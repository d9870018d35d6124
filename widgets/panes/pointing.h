#pragma once

#include <gtk/gtk.h>

#include "model/analysis/findings/finding.h"
#include "widgets/selection.h"

/* Zooms, selects and highlights as @pointer says, and leaves the range and the pane alone. */
void ls_selection_point_at (LsSelection *selection, const LsPointer *pointer);
