/* The sections of a .lanes file that hold the user's notes and view; see docs/file-format.md.
 * Unlike the rest of the directory they can be done without, so damage costs only the record or the
 * section that it is in. */
#pragma once

#include "model/store/sections.h"

#define LS_NOTES_TAG "NOTE"
#define LS_VIEW_TAG "VIEW"
#define LS_USER_SECTION_MAX_BYTES ((gsize) 4 << 20)

void ls_write_notes (const GPtrArray *notes, GByteArray *out);
/* Leaves out the entries that a reader would refuse. @view may be NULL. */
void ls_write_view (GVariant *view, GByteArray *out);

/* These fill in @capture, whose directory has been read. They return FALSE if something was lost.
 */
gboolean ls_read_notes (LsCapture *capture, LsReader *section);
gboolean ls_read_view (LsCapture *capture, LsReader *section);
