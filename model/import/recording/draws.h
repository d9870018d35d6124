/* Turns the records of per-draw detail into slices. A draw is read at once, while the names and
 * statistics of its shader hold; placed when its clock has been converted; and settled together
 * with its neighbours, since its number and that of its pass follow the order of time. */
#pragma once

#include "model/import/recording/draw-records.h"
#include "model/import/recording/replay.h"

#define LS_UNNAMED_PASS "Render pass"

typedef struct _LsDrawReplay LsDrawReplay;
typedef struct _LsReadDraw LsReadDraw;

LsDrawReplay *ls_draw_replay_new (LsReplay *replay);
/* Marks the detailed frames, and frees itself. */
void ls_draw_replay_finish (LsDrawReplay *self);

/* Takes a gap, a statistic or a counter's description. FALSE if it makes no sense. */
gboolean ls_draw_replay_describe (LsDrawReplay *self, const LsEntry *entry);

LsReadDraw *ls_draw_replay_read (LsDrawReplay *self, const LsEntry *entry);
void ls_read_draw_free (LsReadDraw *draw);

/* Takes over @draw. NULL stands for a pass. */
void ls_draw_replay_place (LsDrawReplay *self, const LsGroup *gpu, LsTrack *queue, LsRange span,
                           LsReadDraw *draw);
/* Adds the draws that were placed to the capture. */
void ls_draw_replay_settle (LsDrawReplay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsReadDraw, ls_read_draw_free)
