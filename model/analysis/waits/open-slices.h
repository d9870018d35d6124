/* The slices and API calls that are open on a thread at a moment. It keeps a block for each row, so
 * moments that come in order cost little. */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  LsRange span;
  guint32 label;
  const LsRow *row;
  gint64 duration_ns; /* with what an excerpt has cut off */
} LsOpenSlice;

typedef struct _LsOpenSlices LsOpenSlices;

LsOpenSlices *ls_open_slices_new (const LsCapture *capture, const LsLane *thread);
void ls_open_slices_free (LsOpenSlices *self);
/* An array of LsOpenSlice, outermost first, valid until the next call. */
const GArray *ls_open_slices_find (LsOpenSlices *self, gint64 time_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsOpenSlices, ls_open_slices_free)
