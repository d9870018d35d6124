/* The figures of both sides' frames, a row for each. Machines get numbers in the unit that a row's
 * id ends in, and people get words. A figure that neither side has gets no row. */
#pragma once

#include "model/analysis/compare/frame-overlay.h"
#include "model/export/table.h"

/* NULL if cancelled. */
LsTable *ls_frame_difference_table_new (const LsPair *pair, GCancellable *cancellable);

/* It lives as long as the table. */
const LsFrameOverlay *ls_frame_difference_table_get_overlay (const LsTable *table);
