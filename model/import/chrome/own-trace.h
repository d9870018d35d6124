/* Reads the Chrome JSON that Lanescope has written straight back into its rows, since the format
 * itself cannot tell a queue, a thread state or a frame from a slice. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/chrome/event.h"

typedef struct _LsOwnTrace LsOwnTrace;

/* NULL unless @directory is sound; the events are then read like those of any other program. */
LsOwnTrace *ls_own_trace_new (const LsJsonValue *directory);
void ls_own_trace_free (LsOwnTrace *self);

/* For an event with the member "ls". FALSE if it does not fit its row. */
gboolean ls_own_trace_add_event (LsOwnTrace *self, const LsChromeEvent *event);

/* Adds the problems of @builder, and any events that it has: other programs may have added some. */
LsCapture *ls_own_trace_finish (LsOwnTrace *self, LsBuilder *builder, GError **error);
