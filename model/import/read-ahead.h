/* Reads a source on another core, so that unpacking it and parsing it overlap. */
#pragma once

#include "model/import/source.h"

#define LS_READ_AHEAD_BYTES ((gsize) 1 << 20)

/* Gives the same bytes as @inner, which keeps its errors and limits to itself. Nobody may read
 * @inner, or ask for its position or error, until the result has ended or been freed. */
LsSource *ls_source_new_read_ahead (LsSource *inner);
