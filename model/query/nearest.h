/* The events of a row around one moment. Each look-up decompresses at most two blocks. */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  gboolean exists;
  LsEventId id;
  LsRange span;
  guint32 label;
} LsNeighbour;

/* @before is the last event that starts before @time_ns, and @after the one that follows it. */
void ls_row_find_neighbours (const LsRow *row, gint64 time_ns, LsNeighbour *before,
                             LsNeighbour *after);

/* The event at @time_ns, or else the nearest one within @tolerance_ns. */
gboolean ls_row_find_nearest (const LsRow *row, gint64 time_ns, gint64 tolerance_ns, LsEventId *id);
