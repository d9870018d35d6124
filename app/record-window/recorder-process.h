/* Starts "lanescope-cli record", with the channels that lead to it. */
#pragma once

#include "app/record-window/request.h"

typedef struct
{
  GSubprocess *process;
  GDataInputStream *news;
  int output_fd;  /* see output-tail.h */
  int control_fd; /* a socket */
} LsRecorderProcess;

/* @self must be cleared afterwards, even if this fails. */
gboolean ls_recorder_process_start (LsRecorderProcess *self, const LsRecordRequest *request,
                                    GError **error);
/* Asks the recorder to stop, which still saves. */
void ls_recorder_process_clear (LsRecorderProcess *self);
