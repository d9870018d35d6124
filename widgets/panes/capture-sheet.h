#pragma once

#include <gtk/gtk.h>

#include "model/analysis/counts.h"

/* What a capture holds, its @problems, and what its producer noted about the system. */
GtkWidget *ls_capture_sheet_new (const LsCapture *capture, const LsCounts *counts,
                                 const GArray *problems);
