/* Writes one row as its events come, in order: each full block at once, and each node of the tree
 * as soon as its children are known. */
#pragma once

#include "model/base/crew.h"
#include "model/store/capture.h"
#include "model/store/totals.h"

typedef struct _LsRowSeat LsRowSeat;

/* What all row writers of a capture share. */
typedef struct
{
  LsCapture *capture;
  LsChunkWriter *chunks;
  LsCrew *crew;    /* encodes full blocks while the next ones fill */
  LsTotals totals; /* scratch space */
  LsRowSeat *seats[LS_CREW_MAX_SEATS];
  GAsyncQueue *spare_blocks;
} LsRowContext;

/* The capture must have all its labels. */
void ls_row_context_init (LsRowContext *self, LsCapture *capture, LsChunkWriter *chunks);
void ls_row_context_clear (LsRowContext *self);

typedef struct _LsRowWriter LsRowWriter;

LsRowWriter *ls_row_writer_new (LsRowContext *context, LsRowRole role, guint32 depth);
/* @event must not start before the previous one ends. */
LsEventId ls_row_writer_add (LsRowWriter *self, const LsEvent *event);
/* Completes the row, which must have an event, appends it to @lane and frees the writer. */
void ls_row_writer_finish (LsRowWriter *self, LsLane *lane);
