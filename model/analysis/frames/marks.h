/* Finds the events that mark frames. */
#pragma once

#include "model/store/capture.h"

typedef gboolean (*LsLabelTest) (const LsCapture *capture, guint32 label, gconstpointer data);

typedef struct _LsMarks LsMarks;

/* NULL if no label passes @test. */
LsMarks *ls_marks_new (const LsCapture *capture, LsLabelTest test, gconstpointer data);
void ls_marks_free (LsMarks *self);

/* An array of LsRange in order: the finished slices of @lane and of its API calls that are marked,
 * less those that start inside another. Skips the rows whose totals have no mark. */
GArray *ls_marks_dup_spans (LsMarks *self, const LsLane *lane, GCancellable *cancellable);
/* Appends the spans of all events of @row. */
void ls_row_add_spans (const LsRow *row, GArray *spans, GCancellable *cancellable);
/* By start, and the longer first. */
void ls_ranges_sort (GArray *ranges);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsMarks, ls_marks_free)
