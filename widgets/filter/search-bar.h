/* Searches a capture with the filter language, and steps through the matches in time order. */
#pragma once

#include <adwaita.h>

#include "widgets/timeline/timeline.h"

#define LS_TYPE_SEARCH_BAR (ls_search_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsSearchBar, ls_search_bar, LS, SEARCH_BAR, AdwBin)

/* Called once. @timeline must live as long as the bar. */
void ls_search_bar_set_up (LsSearchBar *self, LsSelection *selection, LsTimeline *timeline);
/* Shows the bar with the previous search, and gives it the focus. */
void ls_search_bar_open (LsSearchBar *self);
/* Selects and shows the next or the previous match, as soon as they are known. */
void ls_search_bar_step (LsSearchBar *self, gboolean is_forward);
