/* Fills in where the time of frames goes, from a log's columns or from a trace's lanes. */
#pragma once

#include "model/analysis/frames/streams.h"
#include "model/analysis/knowledge/call-kinds.h"

/* The lanes that make the frames of a stream. */
typedef struct
{
  gboolean is_log;        /* if so, it has none */
  const LsLane *thread;   /* may be NULL */
  const LsLane *renderer; /* on Android, the thread that takes each frame over; else NULL */
  GPtrArray *queues;      /* LsLane: those of the GPU that the program keeps busiest */
} LsFrameMakers;

LsFrameMakers ls_frame_makers_find (const LsCapture *capture, const LsFrameStream *stream);
void ls_frame_makers_clear (LsFrameMakers *self);

/* Whether the lane's frames carry the columns of a frame log. */
gboolean ls_frame_lane_is_log (const LsLane *lane);
/* @frames are all those of @lane. */
void ls_frames_measure_log (GArray *frames, const LsLane *lane, GCancellable *cancellable);
/* The time that the log gives for compiling pipelines in @frame; 0 for none. */
gint64 ls_frame_read_compile_time (const LsFrame *frame, const LsLane *lane);

void ls_frames_measure_trace (GArray *frames, const LsCapture *capture, const LsFrameMakers *makers,
                              GCancellable *cancellable);

/* Whether such a call holds its thread back until the display can take another frame. */
static inline gboolean
ls_call_kind_paces (LsCallKind kind)
{
  return kind == LS_CALL_PRESENT || kind == LS_CALL_ACQUIRE;
}

/* Whether a call of that kind and length is taken to wait for something else. */
gboolean ls_call_kind_waits (LsCallKind kind, gint64 duration_ns);
