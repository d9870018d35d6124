/* One run of "lanescope-cli record". The recorder is a process of its own, so a slow window costs
 * no events. It stops when the run is dropped or the window's process ends, and still saves.
 *
 * Signals: "changed" for its state, and "saved" with the GFile of each capture. */
#pragma once

#include "app/record-window/request.h"

typedef struct
{
  gboolean has_started;  /* the program */
  gboolean is_recording; /* the delay is over */
  gboolean is_stopping;
  gboolean is_saving;
  gboolean is_over; /* the recorder has gone */
  gint64 since_us;  /* of the start, and then of the delay's end; monotonic */
  guint n_saved;
  GPtrArray *notices; /* text, like all here, that is fit for a label */
  char *exit_status;  /* as in a capture; these three may be NULL */
  char *ending;       /* a sentence on how the program ended */
  char *failure;      /* of the recorder */
} LsRecordState;

#define LS_TYPE_RECORD_RUN (ls_record_run_get_type ())
G_DECLARE_FINAL_TYPE (LsRecordRun, ls_record_run, LS, RECORD_RUN, GObject)

/* Takes over @request. */
LsRecordRun *ls_record_run_new (LsRecordRequest *request, GError **error);

const LsRecordRequest *ls_record_run_get_request (LsRecordRun *self);
const LsRecordState *ls_record_run_get_state (LsRecordRun *self);

void ls_record_run_stop (LsRecordRun *self);
/* Only of a flight recording. */
void ls_record_run_save_now (LsRecordRun *self);

/* The end of what the program and the recorder have printed. */
char *ls_record_run_dup_output (LsRecordRun *self);
