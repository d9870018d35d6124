/* The ways in which a capture can be cut into frames. */
#pragma once

#include "model/analysis/frames.h"

/* The likelier first. */
typedef enum
{
  LS_FRAMES_OF_LANE,
  LS_FRAMES_OF_SLICES, /* profiler steps, or any name that the user chose */
  LS_FRAMES_OF_PRESENTS,
  LS_FRAMES_OF_VSYNCS, /* no program's frames, and only good for stepping */
} LsFrameSource;

typedef struct
{
  char *id;    /* "lane@3", "slices@5:Frame", "presents@5" or "vsyncs@9", with a lane's index */
  char *title; /* fit for one line */
  LsFrameSource source;
  const LsLane *lane; /* for API calls, that of their thread */
  char *name;         /* of the slices, without a running number */
  GArray *spans;      /* LsRange of the slices, calls or vsyncs; NULL for a frame lane */
  GArray *judged;     /* LsFrame, if an excerpt has brought them; it then has no spans */
  guint n_frames;
  gboolean is_compositor;
  /* Frames are drawn only when something changes, so their times do not make a rate. */
  gboolean is_on_demand;
} LsFrameStream;

/* An array of LsFrameStream, the likeliest first, which includes @choice if there is such a stream.
 * That may be NULL, an id, or from ls_frame_choice_dup_for_slices(). *@chosen becomes that stream,
 * or NULL. Reads the slices that may mark frames. */
GPtrArray *ls_frame_streams_list (const LsCapture *capture, const char *choice,
                                  const LsFrameStream **chosen, GCancellable *cancellable);

/* Chooses the slices called @name, whatever number follows it, on @lane or, for NULL, on the lane
 * that has the most. */
char *ls_frame_choice_dup_for_slices (const LsLane *lane, const char *name);

char *ls_frame_choice_dup_for_lane (const LsLane *lane);

/* An array of LsFrame in order, with stutters, but without verdicts unless they came judged. */
GArray *ls_frame_stream_dup_frames (const LsFrameStream *self);
/* The name of the source in machine output. */
const char *ls_frame_source_get_id (LsFrameSource source);

/* The length of @name without a running number, as in "Frame 12" or "Step#3". */
gsize ls_frame_name_measure (const char *name);
