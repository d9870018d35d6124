/* The verdict of a comparison, in a line or two above the timelines. */
#pragma once

#include <adwaita.h>

#include "widgets/compare/comparing.h"

#define LS_TYPE_VERDICT_BAR (ls_verdict_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsVerdictBar, ls_verdict_bar, LS, VERDICT_BAR, AdwBin)

GtkWidget *ls_verdict_bar_new (LsComparing *comparing);
