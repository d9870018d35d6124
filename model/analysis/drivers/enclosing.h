/* Finds the API call and the own slice that a thread is in at a moment. Holds a block for each
 * depth, so moments in time order decompress each block at most once. */
#pragma once

#include "model/store/capture.h"

typedef struct _LsEnclosing LsEnclosing;

/* Labels, or 0. */
typedef struct
{
  guint32 api_call; /* the outermost */
  guint32 slice;    /* around that call, or else the innermost */
} LsEnclosure;

LsEnclosing *ls_enclosing_new (const LsCapture *capture, const LsLane *thread);
void ls_enclosing_free (LsEnclosing *self);

LsEnclosure ls_enclosing_find (LsEnclosing *self, gint64 time_ns);

/* The row of the API calls of @thread that lie in no other call, or NULL. */
const LsRow *ls_thread_find_outermost_calls (const LsCapture *capture, const LsLane *thread);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsEnclosing, ls_enclosing_free)
