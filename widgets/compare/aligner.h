/* Chooses what the two timelines of a comparison are aligned by. Emits "changed" after that, the
 * offset or the tie has. A command that has nothing to act on says so in a notice. */
#pragma once

#include "widgets/compare/comparing.h"
#include "widgets/timeline/link.h"

#define LS_TYPE_ALIGNER (ls_aligner_get_type ())
G_DECLARE_FINAL_TYPE (LsAligner, ls_aligner, LS, ALIGNER, GObject)

LsAligner *ls_aligner_new (LsComparing *comparing, LsTimeline *a, LsTimeline *b);
LsTimelineLink *ls_aligner_get_link (LsAligner *self);

/* The side that the user works on: it stays in place, and its frame or slice counts. */
LsSide ls_aligner_get_leader (LsAligner *self);
void ls_aligner_set_leader (LsAligner *self, LsSide side);

/* The starts of the ranges, or of the captures. */
void ls_aligner_by_start (LsAligner *self);
/* The leader's frame and the one of the same number, counted from the ranges if both have one. */
void ls_aligner_by_frame (LsAligner *self);
/* The leader's selected slice and its counterpart, which becomes selected. */
void ls_aligner_by_slice (LsAligner *self);
void ls_aligner_by_selected (LsAligner *self);
/* Selects the longest event in each side's range and filter that matches its filter expression in
 * @terms, which is empty for none, and zooms to both. See ls_find_longest() for @name. */
void ls_aligner_by_longest (LsAligner *self, const char *name, const char *const *terms);
void ls_aligner_by_typical_frames (LsAligner *self);
/* Takes the state of an aligner of the same captures in the other order. */
void ls_aligner_mirror (LsAligner *self, LsAligner *other);

/* "Aligned by frame", with the offset. */
char *ls_aligner_dup_status (LsAligner *self);
/* The frame or slice that a side is aligned by, with its length; empty for none. */
const char *ls_aligner_get_anchor_text (LsAligner *self, LsSide side);
