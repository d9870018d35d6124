/* A summary is a coarse copy of a stretch of events, stored as a block of its own. The stretch is
 * cut into at most LS_SUMMARY_CELLS cells on a power-of-two time grid. An event as long as a cell
 * stays as it is, and the shorter ones that start in one cell merge. Wherever a cell is no wider
 * than a pixel, the summary therefore draws like the events, however bursty they are. */
#pragma once

#include "model/store/block.h"

#define LS_SUMMARY_CELLS 256

/* A cell of the summary of @extent is 1 << shift nanoseconds wide. */
guint ls_summary_get_shift (LsRange extent);

/* Both append to @summary, an array of LsEvent. @events may themselves be summaries. */
void ls_summarize_spans (const LsEvent *events, gsize count, GArray *summary);
/* Keeps the lowest, the highest and the last point of each cell, so that no spike is lost. */
void ls_summarize_values (const LsEvent *events, gsize count, GArray *summary);
