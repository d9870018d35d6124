/* Hands digests to the builder, with the result that their events would have. */
#pragma once

#include "model/import/chrome/digest.h"
#include "model/import/chrome/phases.h"

/* What the hashes of recent digests stand for. */
typedef struct _LsChromeMemo LsChromeMemo;

/* Free with g_free(). */
LsChromeMemo *ls_chrome_memo_new (void);

/* The stretch starts at @offset in the input, and on @line. */
void ls_chrome_trace_add_stretch (LsChromeTrace *self, LsChromeMemo *memo,
                                  const LsChromeStretch *stretch, guint64 offset, guint64 line);
