/* What the parts of a comparison share: each side's selection, the source and the norm. Emits
 * "changed" after any of those, or a side's frames, have changed. */
#pragma once

#include "model/analysis/compare/pair.h"
#include "widgets/panes/choices.h"

#define LS_TYPE_COMPARING (ls_comparing_get_type ())
G_DECLARE_FINAL_TYPE (LsComparing, ls_comparing, LS, COMPARING, GObject)

/* Makes a selection for each side. Reads the surveys, and does not keep them. */
LsComparing *ls_comparing_new (const LsSurvey *a, const LsSurvey *b);

LsSelection *ls_comparing_get_selection (LsComparing *self, LsSide side);
LsChoices *ls_comparing_get_choices (LsComparing *self, LsSide side);

/* LS_N_COMPARE_SOURCES and LS_N_NORMS until the user chooses. */
LsCompareSource ls_comparing_get_source (LsComparing *self);
LsNorm ls_comparing_get_norm (LsComparing *self);
void ls_comparing_choose (LsComparing *self, LsCompareSource source, LsNorm norm);

LsPairWish *ls_comparing_dup_wish (LsComparing *self);
