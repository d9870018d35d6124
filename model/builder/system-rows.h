/* Writes the rows of what system-events.c took in. Each appends its rows to @lane. */
#pragma once

#include "model/builder/builder-private.h"
#include "model/builder/row-writer.h"

/* Must come before any row is written, as it adds labels. */
void ls_builder_label_scheduling (LsBuilder *self);

void ls_write_queue (LsBuilder *builder, LsRowContext *context, LsTrack *queue, LsLane *lane);
void ls_write_samples (LsBuilder *builder, LsRowContext *context, LsTrack *thread, LsLane *lane);
void ls_write_core (LsBuilder *builder, LsRowContext *context, LsTrack *core, LsLane *lane);
void ls_write_frames (LsBuilder *builder, LsRowContext *context, LsTrack *stream, LsLane *lane);
