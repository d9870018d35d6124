/* Beside the table of frames: their verdicts and histogram, or the explanation of one. */
#pragma once

#include <adwaita.h>

#include "model/analysis/profile/inspection.h"
#include "widgets/selection.h"

#define LS_TYPE_FRAME_SIDE (ls_frame_side_get_type ())
G_DECLARE_FINAL_TYPE (LsFrameSide, ls_frame_side, LS, FRAME_SIDE, AdwBin)

LsFrameSide *ls_frame_side_new (LsSelection *selection);
void ls_frame_side_set_figures (LsFrameSide *self, const LsFrameStream *stream,
                                const LsFrameFigures *figures, const LsHistogram *histogram);
/* Explains the frame that is the selection's range; without one, shows the figures. */
void ls_frame_side_follow_range (LsFrameSide *self);
/* Selects the event that caused the explained frame's stutter, once that is known. */
void ls_frame_side_reveal_cause (LsFrameSide *self);
