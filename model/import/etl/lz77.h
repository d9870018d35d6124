/* The "plain LZ77" of Microsoft's Xpress specification (MS-XCA), in which ETW packs buffers. */
#pragma once

#include <glib.h>

/* Returns how many bytes it wrote: fewer than @capacity if @input is cut short or damaged. */
gsize ls_etl_unpack (const guint8 *input, gsize input_size, guint8 *output, gsize capacity);
