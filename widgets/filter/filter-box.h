/* The filter as the header bar shows it: the number of matches, and the entry. */
#pragma once

#include "widgets/filter/filter-entry.h"

#define LS_TYPE_FILTER_BOX (ls_filter_box_get_type ())
G_DECLARE_FINAL_TYPE (LsFilterBox, ls_filter_box, LS, FILTER_BOX, GtkBox)

/* Enter and Escape give the focus to @home. */
GtkWidget *ls_filter_box_new (LsSelection *selection, GtkWidget *home);
