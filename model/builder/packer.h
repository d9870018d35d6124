/* Lays out spans that may overlap freely: each goes to the topmost row that is free at its start.
 * Spans must come in order of start. O(log rows) each. */
#pragma once

#include "model/base/heap.h"
#include "model/builder/row-writer.h"

typedef struct
{
  LsRowContext *context;
  LsRowRole role;
  GPtrArray *writers; /* NULL until the first span */
  LsHeap busy_rows;   /* by the end of their last span */
  LsHeap free_rows;   /* by number */
} LsPacker;

void ls_packer_init (LsPacker *self, LsRowContext *context, LsRowRole role);
LsEventId ls_packer_add (LsPacker *self, const LsEvent *event);
/* Appends the rows to @lane and leaves the packer empty. */
void ls_packer_finish (LsPacker *self, LsLane *lane);
