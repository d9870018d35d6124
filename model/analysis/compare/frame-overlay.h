/* Both sides' frames on common scales, for plots that lay one over the other. Immutable, and any
 * thread may read it. */
#pragma once

#include "model/analysis/profile/profile.h"

#include "model/analysis/compare/pair.h"

#define LS_OVERLAY_MAX_BINS 64
#define LS_NO_FRAME G_MAXUINT

typedef enum
{
  LS_AXIS_NUMBER, /* frames, from the first of each side's range */
  LS_AXIS_TIME,   /* nanoseconds, from the start of each side's range */
} LsFrameAxis;

typedef struct
{
  LsFrameSet *set; /* NULL if the side has no frames; the rest is then zeros */
  guint first;
  guint end;
  gint64 origin_ns;
  LsFrameFigures figures;

  guint n_measured; /* the frames that have a time, which the following are of */
  gint64 shortest_ns;
  gint64 p90_ns;
  gint64 longest_ns;
  guint counts[LS_OVERLAY_MAX_BINS];
} LsFrameSeries;

typedef struct
{
  LsFrameSeries sides[LS_N_SIDES];

  /* Bin n starts at @low_ns + n * @bin_ns. So that a few outliers do not squeeze the rest into one
   * bin, the last may be open: it then holds every longer frame too. */
  guint n_bins; /* 0 if no frame has a time */
  gint64 low_ns;
  gint64 bin_ns;
  gboolean is_open;
} LsFrameOverlay;

/* O(frames). NULL if cancelled. */
LsFrameOverlay *ls_frame_overlay_new (const LsPair *pair, GCancellable *cancellable);
void ls_frame_overlay_free (LsFrameOverlay *self);

/* How far the longer side goes along @axis; at least 1. */
gint64 ls_frame_overlay_measure (const LsFrameOverlay *self, LsFrameAxis axis);

/* Cuts the axis into @n_columns, and gives each the index of its slowest frame, or LS_NO_FRAME
 * where none has a time. Reads about one frame in LS_FRAMES_PER_RUN, so it may run on the main
 * thread. */
void ls_frame_overlay_fill_columns (const LsFrameOverlay *self, LsSide side, LsFrameAxis axis,
                                    guint *indexes, guint n_columns);

/* The part of a side's frames that lies in @bin, from 0 to 1. */
double ls_frame_overlay_get_share (const LsFrameOverlay *self, LsSide side, guint bin);

/* The least of 1, 2, 5, 10, 20 and so on that is at least @least; at most 10^18. */
gint64 ls_find_round_step (double least);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsFrameOverlay, ls_frame_overlay_free)
