/* The frames of a scope as a table. */
#pragma once

#include "model/analysis/frames/frame-set.h"
#include "model/export/table.h"

#define LS_FRAME_N_COLUMNS 12

extern const LsColumn ls_frame_columns[]; /* LS_FRAME_N_COLUMNS of them */
/* @index counts from 0. */
void ls_frame_fill_cells (const LsFrame *frame, guint index, LsTableCell *cells);

/* An array of guint: the indexes of those @frames of @stream that start in the range. A filter
 * tests the frames of a frame lane themselves; others count if it matches on their lane. */
GArray *ls_frames_pick (const GArray *frames, const LsFrameStream *stream, const LsScope *scope,
                        GCancellable *cancellable);
LsFrameFigures ls_frames_sum_up_picked (const GArray *frames, const GArray *picked);

/* Takes over @picked. */
LsTable *ls_frame_table_new (LsFrameSet *set, GArray *picked);
LsFrameSet *ls_frame_table_get_set (const LsTable *table);
/* From a row to the index of its frame, and back. */
guint ls_frame_table_get_frame (const LsTable *table, guint64 row);
gboolean ls_frame_table_find_row (const LsTable *table, guint frame, guint64 *row);
