/* Turns a journal into a .lanes file, with the symbols that make it stand alone. */
#pragma once

#include "app/record/options.h"

/* Removes the journal. If it cannot be converted, as on a full disk, it becomes the capture itself.
 */
gboolean ls_convert_journal (const char *journal_path, const char *path, LsNewsFunc tell,
                             GError **error);

gboolean ls_convert_flight (GBytes *journal, const char *path, LsNewsFunc tell, GError **error);
