/* A capture's directory as a JSON object, for the Chrome JSON that Lanescope writes. Its members
 * are the sections of a .lanes file, each an array of records, each an array of fields. So the code
 * that checks a .lanes file checks this too. Only "ROWS" differs: it has no nodes. */
#pragma once

#include "model/base/json-scan.h"
#include "model/store/capture.h"

void ls_directory_append_json (const LsCapture *capture, GString *out);

/* Adds a row, which is to get @n_events, to the capture's rows. */
typedef void (*LsRowFunc) (gpointer data, LsRowRole role, guint32 depth, guint32 n_events);

/* Fills in an empty @capture. FALSE if @directory is damaged or of a later version. */
gboolean ls_directory_read_json (LsCapture *capture, const LsJsonValue *directory,
                                 LsRowFunc add_row, gpointer data);

/* Programs that rewrite JSON round long numbers, so those are quoted. */
void ls_json_append_unsigned (GString *out, guint64 number);
gboolean ls_json_parse_unsigned (const LsJsonValue *value, guint64 *number);
