/* What per-draw detail lacks, and why. */
#pragma once

#include "model/analysis/draws/draws.h"
#include "model/base/draw-gap-ids.h"

/* The id of a part in machine output, and the ids of the recorder's reasons for lacking it. */
const char *ls_draw_part_get_id (LsDrawPart part);
GPtrArray *ls_draw_part_list_gaps (const LsCapture *capture, LsDrawPart part);

/* Translated: "Hardware counters", and sentences on why they are not measured. */
const char *ls_draw_part_get_title (LsDrawPart part);
char *ls_draw_part_dup_reason (const LsCapture *capture, LsDrawPart part);
/* Both together. */
char *ls_draw_part_dup_note (const LsCapture *capture, LsDrawPart part);

/* Whether any of the draws, or any of the sum's, lacks @part. */
gboolean ls_draws_lack (const LsDraws *self, LsDrawPart part);
gboolean ls_draw_lacks (const LsDraw *self, LsDrawPart part);

/* Like ls_draw_part_dup_note(), but tells if only some draws lack it. */
char *ls_draws_dup_note (const LsDraws *self, LsDrawPart part);

/* Why a capture has no draws, and how to get them; NULL if it has some. */
char *ls_draws_dup_absence (const LsCapture *capture);
