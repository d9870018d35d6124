/* Samples by their place in the source. */
#pragma once

#include "model/analysis/stack-sums.h"

/* What tells two places apart. */
typedef enum
{
  LS_PLACE_FUNCTION = 1 << 0,
  LS_PLACE_FILE = 1 << 1,
  LS_PLACE_NUMBER = 1 << 2,
  LS_PLACE_LINE = LS_PLACE_FILE | LS_PLACE_NUMBER,
} LsPlaceParts;

/* A part is 0 if it was not asked for, or is not known. */
typedef struct
{
  guint32 function; /* a label */
  guint32 file;     /* a string */
  guint32 number;
  LsStackSum self;
  LsStackSum total; /* a sample counts once, however often the place is on its stack */
} LsPlace;

/* An array of the LsPlace that have samples in @sums, largest self weight first; NULL if cancelled.
 * O(stacks). */
GArray *ls_places_count (const LsCapture *capture, const LsStackSum *sums, LsPlaceParts parts,
                         GCancellable *cancellable);

/* A merged capture has a label for a function from each of its parts. */
gboolean ls_labels_name_one_function (const LsCapture *capture, guint32 first, guint32 second);

/* Why the capture has no source lines, and how to get them. Translated. */
const char *ls_places_explain_absence (const LsCapture *capture);
