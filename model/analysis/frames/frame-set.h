/* The judged frames of one stream over the whole capture, so that a frame has the same number and
 * verdict whatever is selected. Immutable, and any thread may read it. */
#pragma once

#include "model/analysis/frames/measures.h"
#include "model/analysis/frames/verdicts.h"
#include "model/analysis/inquiry.h"

/* The figures of some frames. */
typedef struct
{
  LsFrameStats stats;
  guint64 counts[LS_N_BOUNDS];
  gint64 times_ns[LS_N_BOUNDS];
  gint64 total_ns;     /* the sum of those */
  guint64 n_in_driver; /* these two are part of LS_BOUND_CPU */
  gint64 in_driver_ns;
  gint64 mean_cpu_ns; /* for each frame; these two may be LS_NOT_MEASURED */
  gint64 mean_gpu_ns;
  double gpu_share;           /* its mean busy share or load; NaN if it was not measured */
  double cap_fps;             /* the usual rate of the capped frames; NaN without any */
  const char *unknown_reason; /* a translated sentence on most unknown frames; NULL without any */
} LsFrameFigures;

typedef struct
{
  LsCapture *capture;
  GPtrArray *streams;          /* LsFrameStream: all that could be chosen */
  const LsFrameStream *stream; /* NULL if nothing marks frames */
  gboolean is_chosen;          /* rather than the likeliest */
  LsFrameMakers makers;
  GArray *frames; /* LsFrame; their numbers count from 1 */
  LsFrameFigures figures;
  GArray *slowest; /* guint: for every LS_FRAMES_PER_RUN frames, the index of the slowest */

  char *choice;
  guint n_references;
} LsFrameSet;

#define LS_FRAMES_PER_RUN 64

/* @choice is as for ls_frame_streams_list(); if there is no such stream, the likeliest is taken.
 * A set that is still in use is shared rather than judged again. NULL if cancelled. */
LsFrameSet *ls_frame_set_acquire (const LsCapture *capture, const char *choice,
                                  GCancellable *cancellable);
LsFrameSet *ls_frame_set_ref (LsFrameSet *self);
void ls_frame_set_unref (LsFrameSet *self);

/* Whether it has a program's frames, as opposed to none or to vsyncs. */
gboolean ls_frame_set_has_frames (const LsFrameSet *self);
/* Whether @span is exactly that of a frame. */
gboolean ls_frame_set_find_span (const LsFrameSet *self, LsRange span, guint *index);
/* The slowest of the frames from @first up to @end, which must be some. */
guint ls_frame_set_find_slowest (const LsFrameSet *self, guint first, guint end);

/* An array of the LsFrame of any of its streams, with their verdicts. */
GArray *ls_frame_set_dup_frames_of (const LsFrameSet *self, const LsFrameStream *stream);
/* Whether any lane of its program is. */
gboolean ls_frame_stream_is_in_scope (const LsFrameStream *stream, const LsScope *scope);

/* "GPU-bound 90 %, Capped 10 %": shares of the frames, the largest first. */
char *ls_frame_figures_dup_shares (const LsFrameFigures *self);
LsFrameFigures ls_frames_sum_up (const LsFrame *frames, guint count);

/* The frames that start in an inquiry's range. */
typedef struct
{
  LsFrameSet *set; /* its stream has the title and the source */
  guint first;
  guint end;
  LsFrameFigures figures;
} LsFramesInRange;

/* Gives an LsFramesInRange; NULL where no program's frame starts in the range and on its lanes. */
extern const LsAnalysis ls_frames_analysis;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsFrameSet, ls_frame_set_unref)
