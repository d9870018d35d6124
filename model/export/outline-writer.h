/* Copies and exports of an outline. Rows under others are indented for people, and have a "depth"
 * for programs. Both functions read every row that they write, and fail if cancelled. */
#pragma once

#include "model/export/outline.h"

/* At most @count lines from @first on, under their titles. */
char *ls_outline_dup_text (const LsOutline *outline, LsOutputFormat format, guint64 first,
                           guint64 count, GCancellable *cancellable);

/* Replaces the file at @path all at once, or not at all. JSON has the lines in "rows". The
 * file is the same in every locale. */
gboolean ls_outline_export (const LsOutline *outline, LsOutputFormat format, const char *path,
                            GCancellable *cancellable, GError **error);
