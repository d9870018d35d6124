#pragma once

#include "model/export/chrome/threads.h"
#include "model/store/args-reader.h"

typedef struct
{
  const LsCapture *capture;
  GString *out; /* what is not yet in the file */
  LsChromeThreads threads;
  LsArgsReader *args;
} LsChromeWriter;

/* Opens an event that follows another; the caller adds members, each after a comma, and closes it.
 */
void ls_chrome_open_event (LsChromeWriter *self, char phase, const char *name,
                           const LsChromeThread *thread, gint64 time_ns);

/* Appends the events of a block, and the ends of their links. */
void ls_chrome_append_block (LsChromeWriter *self, const LsRow *row, guint32 index);
