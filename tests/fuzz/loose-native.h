/* A .lanes file without its checksums and compression, so that a mutation reaches what they guard.
 *
 * It is a series of pieces, each a mark, a tag and then content up to the next mark. A piece is a
 * section, or under the tag DATA the next chunk, or under TABL a mask for the header's bytes.
 * Chunks are packed into slots of one size, so changing one leaves the directory right about all.
 */
#pragma once

#include "model/store/capture.h"

/* NULL if the capture has too many chunks. Spoils @capture, which may then only be freed. */
GBytes *ls_loose_native_make (LsCapture *capture);
/* Gives a .lanes file for any bytes. */
GBytes *ls_loose_native_pack (GBytes *loose);

typedef struct
{
  const guint8 *tag;
  const guint8 *content;
  gsize size;
} LsLoosePiece;

/* To find the first, give a piece whose empty content is at the start. */
gboolean ls_loose_piece_find_next (LsLoosePiece *piece, const guint8 *end);
gboolean ls_loose_piece_is_chunk (const LsLoosePiece *piece);
