/* One run of "lanescope-cli record". The recorder is a process of its own, so a slow window costs
 * no events. It stops when the run is dropped or the window's process ends, and still saves.
 *
 * Signals: "changed" for its state, "saved" with the GFile of each capture, and "renderdoc" with
 * that of each frame from RenderDoc. */
#pragma once

#include "app/record-window/request.h"
#include "app/record-window/steering-state.h"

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
  GArray *readings;   /* LsLiveReading: the latest */
  LsSteeringState steering;
  const char *wanted_pane; /* of the next capture; NULL for the usual one */
} LsRecordState;

#define LS_TYPE_RECORD_RUN (ls_record_run_get_type ())
G_DECLARE_FINAL_TYPE (LsRecordRun, ls_record_run, LS, RECORD_RUN, GObject)

/* Takes over @request. */
LsRecordRun *ls_record_run_new (LsRecordRequest *request, GError **error);

const LsRecordRequest *ls_record_run_get_request (LsRecordRun *self);
const LsRecordState *ls_record_run_get_state (LsRecordRun *self);

void ls_record_run_stop (LsRecordRun *self);
/* Also ends a program that was to keep running. */
void ls_record_run_quit (LsRecordRun *self);
/* The latest seconds. */
void ls_record_run_save_now (LsRecordRun *self);

void ls_record_run_set_experiment (LsRecordRun *self, LsExperiment experiment);
/* Each of these saves a capture when it is done. */
void ls_record_run_diagnose (LsRecordRun *self);
void ls_record_run_detail_frames (LsRecordRun *self);
void ls_record_run_capture_in_renderdoc (LsRecordRun *self);

/* The end of what the program and the recorder have printed. */
char *ls_record_run_dup_output (LsRecordRun *self);
