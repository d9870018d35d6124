/* One side of a comparison: its letter, name and range above its timeline. */
#pragma once

#include "model/analysis/compare/pair.h"
#include "model/analysis/survey.h"
#include "widgets/filter/search-bar.h"

#define LS_TYPE_COMPARE_SIDE (ls_compare_side_get_type ())
G_DECLARE_FINAL_TYPE (LsCompareSide, ls_compare_side, LS, COMPARE_SIDE, GtkBox)

LsCompareSide *ls_compare_side_new (LsSide side, const char *title, LsSelection *selection,
                                    const LsSurvey *survey);
LsTimeline *ls_compare_side_get_timeline (LsCompareSide *self);
LsSearchBar *ls_compare_side_get_search_bar (LsCompareSide *self);
/* Whether commands act on it, and what it is aligned by. */
void ls_compare_side_set_state (LsCompareSide *self, gboolean leads, const char *anchor_text);

/* "A" or "B", translated. */
const char *ls_side_get_badge_text (LsSide side);
