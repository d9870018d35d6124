#pragma once

#include "model/analysis/source/listing.h"

/* @lines holds LsPlace of one file, in rising order. Lines that @text lacks are shown by the name
 * in @recorded_path. *@row is that of line @number, which must be among @lines. */
LsTable *ls_listing_table_new (LsSourceText *text, const char *recorded_path, GArray *lines,
                               guint32 number, guint64 *row);
