/* Undoes gzip, zstd and xz compression and UTF-16 encoding. These go straight to each codec's
 * library, because libarchive's filters drop the last buffer of a cut stream and do not check
 * gzip's checksum. */
#pragma once

#include "model/import/source.h"

/* A source of what @inner decodes to, or NULL if its first bytes show none of these encodings. */
LsSource *ls_source_new_decoder (LsSource *inner);
