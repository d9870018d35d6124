/* Two captures compared: the verdict, both timelines and the panes. Its commands are the actions
 * named "compare.*". Properties: "linked", "stacked", "drags-slide", and those of a timeline, which
 * it passes on. Emits "swapped" after A and B have traded places; its parts are then new. */
#pragma once

#include "widgets/compare/aligner.h"
#include "widgets/compare/compare-side.h"

#define LS_TYPE_COMPARE_VIEW (ls_compare_view_get_type ())
G_DECLARE_FINAL_TYPE (LsCompareView, ls_compare_view, LS, COMPARE_VIEW, GtkWidget)

/* Takes over the surveys. */
LsCompareView *ls_compare_view_new (LsSurvey *a, const char *a_title, LsSurvey *b,
                                    const char *b_title);

const char *ls_compare_view_get_title (LsCompareView *self, LsSide side);
LsComparing *ls_compare_view_get_comparing (LsCompareView *self);
LsCompareSide *ls_compare_view_get_side (LsCompareView *self, LsSide side);
/* The one that had the focus last. */
LsCompareSide *ls_compare_view_get_focused_side (LsCompareView *self);
/* For the window to show in its header bar while this view is in front. */
GtkWidget *ls_compare_view_get_filter_box (LsCompareView *self);

void ls_compare_view_swap (LsCompareView *self);
/* Back to how the comparison first opens. */
void ls_compare_view_reset (LsCompareView *self);
