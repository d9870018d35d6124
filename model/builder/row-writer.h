/* Writes one row as its events come, in order: each full block at once, and each node of the tree
 * as soon as its children are known. */
#pragma once

#include "model/store/capture.h"
#include "model/store/totals.h"

/* What all row writers of a capture share. */
typedef struct
{
  LsCapture *capture;
  LsChunkWriter *chunks;
  LsWorker *worker; /* encodes full blocks while the next ones fill */
  LsTotals totals;  /* scratch space */
} LsRowContext;

typedef struct _LsRowWriter LsRowWriter;

LsRowWriter *ls_row_writer_new (LsRowContext *context, LsRowRole role, guint32 depth);
/* @event must not start before the previous one ends. */
LsEventId ls_row_writer_add (LsRowWriter *self, const LsEvent *event);
/* Completes the row, which must have an event, appends it to @lane and frees the writer. */
void ls_row_writer_finish (LsRowWriter *self, LsLane *lane);
