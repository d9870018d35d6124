/* Finds the event of a row that lasts over a moment. It holds on to the last block, so moments in
 * time order decompress each block at most once. */
#pragma once

#include "model/store/row.h"

/* All zeros but @row to start with. */
typedef struct
{
  const LsRow *row; /* may be NULL */
  guint32 index;    /* of @block */
  LsBlock *block;
} LsRowCursor;

/* Sets *@event to an index into the cursor's block. FALSE in a gap or a damaged block. */
gboolean ls_row_cursor_seek (LsRowCursor *self, gint64 time_ns, guint *event);
void ls_row_cursor_clear (LsRowCursor *self);
