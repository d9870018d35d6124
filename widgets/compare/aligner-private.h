#pragma once

#include "model/analysis/compare/landmarks.h"
#include "widgets/compare/aligner.h"
#include "widgets/job.h"

typedef enum
{
  LS_BY_START,
  LS_BY_FRAME,
  LS_BY_SLICE,
  LS_BY_HAND
} LsAlignment;

struct _LsAligner
{
  GObject parent_instance;
  LsSelection *selections[LS_N_SIDES]; /* the timelines, which the link holds, keep these alive */
  LsTimeline *timelines[LS_N_SIDES];
  LsTimelineLink *link;
  LsSide leader;
  LsAlignment alignment;
  gint64 anchors_ns[LS_N_SIDES];
  char *anchor_texts[LS_N_SIDES];
  GCancellable *job;
};

/* The input of either job, and with its answers filled in, the result. */
typedef struct
{
  LsCapture *captures[LS_N_SIDES];
  LsRange ranges[LS_N_SIDES];
  LsFrameSet *frames[LS_N_SIDES];
  LsSide leader;
  LsLocatedEvent slice;

  LsCounterpart counterpart;
  gint64 typical[LS_N_SIDES]; /* -1 for none */
} LsAnchorSearch;

void ls_aligner_notify (LsAligner *self, const char *message);
/* Empty if the side has none. */
LsRange ls_aligner_get_range (LsAligner *self, LsSide side);
/* Forgets the last alignment, and cancels a search for one. */
void ls_aligner_begin (LsAligner *self, LsAlignment alignment);
void ls_aligner_apply (LsAligner *self, const LsRange *anchors, LsAnchorShowing showing);

LsAnchorSearch *ls_aligner_new_search (LsAligner *self);
void ls_anchor_search_release (gpointer search);

/* aligner-frames.c: FALSE unless both sides have frames. */
gboolean ls_aligner_step_frames (LsAligner *self, int direction);
