/* Paints both sides' frame times over each other. Each column of pixels shows the slowest frame
 * that touches it, so painting costs the same for any number of frames. */
#pragma once

#include "model/analysis/compare/frame-overlay.h"
#include "widgets/paint/pair-chart.h"

typedef struct
{
  const LsFrameOverlay *overlay;
  LsFrameAxis axis;
  guint n_columns;
  guint *columns[LS_N_SIDES]; /* see ls_frame_overlay_fill_columns() */
  gint64 top_ns;              /* slower frames are cut off, and marked with an arrow */
} LsFramePlot;

/* A column of one side, which shows a frame. */
typedef struct
{
  LsSide side;
  guint column;
} LsFrameSpot;

/* For a chart of @width_px. Borrows @overlay. */
LsFramePlot *ls_frame_plot_new (const LsFrameOverlay *overlay, LsFrameAxis axis, int width_px);
void ls_frame_plot_free (LsFramePlot *self);

/* @spot, which may be NULL, is marked and named. The heading leaves @reserved_px free at its end.
 */
void ls_frame_plot_paint (const LsFramePlot *self, const LsChart *chart, const LsFrameSpot *spot,
                          int reserved_px);

/* The frame whose top is nearest, among the columns close to @x_px. FALSE if they have none. */
gboolean ls_frame_plot_pick (const LsFramePlot *self, int height_px, double x_px, double y_px,
                             LsFrameSpot *spot);

/* Moves @spot to the first column with a frame other than @skipped, starting at its own and going
 * by
 * @direction, 1 or -1. FALSE, without a move, if there is none. */
gboolean ls_frame_plot_seek (const LsFramePlot *self, LsFrameSpot *spot, int direction,
                             guint skipped);

static inline guint
ls_frame_plot_get_index (const LsFramePlot *self, LsFrameSpot spot)
{
  return self->columns[spot.side][spot.column];
}

const LsFrame *ls_frame_plot_get_frame (const LsFramePlot *self, LsFrameSpot spot);

/* "B #171 · 33.3 ms · Waiting" */
char *ls_frame_plot_dup_label (const LsFramePlot *self, LsFrameSpot spot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsFramePlot, ls_frame_plot_free)
