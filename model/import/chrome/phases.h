/* Hands each trace event to the builder, as its phase ("ph") demands. */
#pragma once

#include "model/import/chrome/labels.h"
#include "model/import/chrome/own-trace.h"
#include "model/import/chrome/tracks.h"

typedef struct
{
  LsBuilder *builder;
  LsChromeTracks *tracks;
  LsChromeLabels *labels;
  LsOwnTrace *own;              /* NULL unless Lanescope wrote the file */
  gboolean has_other_directory; /* of a second such file, whose rows are not those of @own */
} LsChromeTrace;

typedef enum
{
  LS_CHROME_TAKEN,
  LS_CHROME_INVALID,
  LS_CHROME_UNKNOWN_PHASE,
} LsChromeOutcome;

LsChromeOutcome ls_chrome_trace_add_event (LsChromeTrace *self, const LsChromeEvent *event,
                                           guint64 offset);
/* Of an event that was not taken. */
void ls_chrome_trace_complain (LsChromeTrace *self, const LsChromeEvent *event,
                               LsChromeOutcome outcome, guint64 offset, guint64 line);

guint64 ls_chrome_hash_correlation (const LsJsonValue *correlation);
