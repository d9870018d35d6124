#pragma once

#include <gtk/gtk.h>

#include "model/analysis/summary/summary.h"
#include "widgets/selection.h"

/* The verdict on top, the findings at the left, and times, system and questions at the right. */
GtkWidget *ls_summary_sheet_new (const LsSummary *summary, LsSelection *selection);
