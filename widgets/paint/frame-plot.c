#include "widgets/paint/frame-plot.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/profile/durations.h"
#include "model/base/units.h"
#include "widgets/paint/painting.h"

#define MIN_LEVEL_GAP_PX 24
#define MIN_TICK_GAP_PX 70
#define ARROW_PX 4
#define DOT_PX 3.5

/* A spike of one column can be picked from this far, and a step sideways counts as so many up. */
#define REACH_PX 4
#define SIDEWAYS_COST 3

/* The scale holds the slowest frame, unless that is so many times as slow as most columns. */
#define COLUMN_PERCENTILE 90
#define MAX_HEADROOM 3.5
#define MIN_HEADROOM 1.08

static gint64
choose_top (const LsFramePlot *self)
{
  double usual_ns = 0, longest_ns = 0;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_auto (LsDurations) times = { 0 };

      for (guint column = 0; column < self->n_columns; column++)
        if (self->columns[side][column] != LS_NO_FRAME)
          ls_durations_add (
              &times, ls_frame_plot_get_frame (self, (LsFrameSpot){ side, column })->frame_ns);
      if (ls_durations_count (&times) > 0)
        usual_ns =
            fmax (usual_ns, (double) ls_durations_find_percentile (&times, COLUMN_PERCENTILE));
      longest_ns = fmax (longest_ns, (double) times.longest_ns);
    }
  return llround (fmax (fmin (longest_ns * MIN_HEADROOM, usual_ns * MAX_HEADROOM), 1));
}

LsFramePlot *
ls_frame_plot_new (const LsFrameOverlay *overlay, LsFrameAxis axis, int width_px)
{
  LsFramePlot *self = g_new (LsFramePlot, 1);

  *self = (LsFramePlot){ overlay, axis, (guint) ls_chart_find_inner_width (width_px) };
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      self->columns[side] = g_new (guint, self->n_columns);
      ls_frame_overlay_fill_columns (overlay, side, axis, self->columns[side], self->n_columns);
    }
  self->top_ns = choose_top (self);
  return self;
}

void
ls_frame_plot_free (LsFramePlot *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_free (self->columns[side]);
  g_free (self);
}

const LsFrame *
ls_frame_plot_get_frame (const LsFramePlot *self, LsFrameSpot spot)
{
  return ls_frames_get (self->overlay->sides[spot.side].set->frames,
                        ls_frame_plot_get_index (self, spot));
}

char *
ls_frame_plot_dup_label (const LsFramePlot *self, LsFrameSpot spot)
{
  g_autofree char *label = ls_frame_dup_label (self->overlay->sides[spot.side].set,
                                               ls_frame_plot_get_index (self, spot));

  return g_strconcat (spot.side == LS_SIDE_A ? _ ("A") : _ ("B"), " ", label, NULL);
}

/* Negative without a frame. */
static double
find_level (const LsFramePlot *self, LsFrameSpot spot)
{
  if (ls_frame_plot_get_index (self, spot) == LS_NO_FRAME)
    return -1;
  return (double) ls_frame_plot_get_frame (self, spot)->frame_ns / (double) self->top_ns;
}

static void
paint_axes (const LsFramePlot *self, const LsChart *chart)
{
  gint64 level_ns = ls_find_round_step ((double) self->top_ns * MIN_LEVEL_GAP_PX
                                        / ls_chart_find_inner_height (chart->height_px));
  gint64 length = ls_frame_overlay_measure (self->overlay, self->axis);
  double unit_px = self->n_columns / (double) length;
  gint64 step = ls_find_round_step (MIN_TICK_GAP_PX / unit_px);
  gboolean is_time = self->axis == LS_AXIS_TIME;
  double free_px = 0;

  for (gint64 time_ns = 0; time_ns <= self->top_ns; time_ns += level_ns)
    {
      g_autofree char *label = time_ns > 0 ? ls_format_time (time_ns, time_ns) : g_strdup ("0");

      ls_chart_paint_level (chart, (double) time_ns / (double) self->top_ns, label);
    }

  /* Frames count from 1, and each has its mark under its middle. */
  for (gint64 at = is_time ? 0 : step; at <= length; at += step)
    {
      g_autofree char *label =
          is_time ? ls_format_time (at, length) : ls_format_count ((guint64) at);

      ls_chart_paint_tick (chart, ((double) at - (is_time ? 0 : 0.5)) * unit_px, label, &free_px);
    }
}

static void
paint_side (const LsFramePlot *self, const LsChart *chart, LsSide side)
{
  g_autofree double *levels = g_new (double, self->n_columns);

  for (guint column = 0; column < self->n_columns; column++)
    levels[column] = find_level (self, (LsFrameSpot){ side, column });
  ls_chart_paint_steps (chart, side, levels, self->n_columns);
  for (guint first = 0, end = 1; first < self->n_columns; first = end++)
    {
      while (end < self->n_columns && self->columns[side][end] == self->columns[side][first])
        end++;
      if (levels[first] <= 1)
        continue;
      cairo_move_to (chart->cr, LS_CHART_LEFT_PX + (first + end) / 2.0,
                     LS_CHART_TOP_PX - ARROW_PX - 2);
      cairo_rel_line_to (chart->cr, ARROW_PX, ARROW_PX + 1);
      cairo_rel_line_to (chart->cr, -2 * ARROW_PX, 0);
    }
  ls_chart_set_color (chart, ls_chart_get_side_color (chart, side), 1);
  cairo_fill (chart->cr);
}

static void
paint_spot (const LsFramePlot *self, const LsChart *chart, LsFrameSpot spot)
{
  const guint *columns = self->columns[spot.side];
  guint first = spot.column, end = spot.column;

  while (first > 0 && columns[first - 1] == columns[spot.column])
    first--;
  while (end < self->n_columns && columns[end] == columns[spot.column])
    end++;
  ls_chart_set_color (chart, chart->theme->text, end - first > 2 ? 0.1 : 0.4);
  cairo_rectangle (chart->cr, LS_CHART_LEFT_PX + first, LS_CHART_TOP_PX, end - first,
                   ls_chart_find_inner_height (chart->height_px));
  cairo_fill (chart->cr);
  cairo_arc (chart->cr, LS_CHART_LEFT_PX + (first + end) / 2.0,
             ls_chart_find_y (chart->height_px, find_level (self, spot)), DOT_PX, 0, 2 * G_PI);
  ls_chart_set_color (chart, ls_chart_get_side_color (chart, spot.side), 1);
  cairo_fill_preserve (chart->cr);
  ls_chart_set_color (chart, chart->theme->text, 1);
  cairo_set_line_width (chart->cr, 1);
  cairo_stroke (chart->cr);
}

void
ls_frame_plot_paint (const LsFramePlot *self, const LsChart *chart, const LsFrameSpot *spot,
                     int reserved_px)
{
  double x_px = ls_chart_paint_heading (chart, _ ("Frame time"));
  g_autofree char *label = spot ? ls_frame_plot_dup_label (self, *spot) : NULL;

  if (self->overlay->n_bins == 0)
    return;
  paint_axes (self, chart);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    paint_side (self, chart, side);
  if (spot == NULL)
    return;
  paint_spot (self, chart, *spot);
  ls_lettering_draw (chart->lettering, chart->cr, LS_TEXT_REGULAR, label, x_px,
                     LS_CHART_HEADING_Y_PX, chart->width_px - reserved_px - x_px);
}

gboolean
ls_frame_plot_pick (const LsFramePlot *self, int height_px, double x_px, double y_px,
                    LsFrameSpot *spot)
{
  int under = (int) floor (x_px) - LS_CHART_LEFT_PX;
  double least_px = INFINITY;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    for (int column = MAX (under - REACH_PX, 0);
         column <= under + REACH_PX && column < (int) self->n_columns; column++)
      {
        LsFrameSpot near = { side, (guint) column };
        double level = find_level (self, near);
        double distance_px =
            fabs (ls_chart_find_y (height_px, level) - y_px) + SIDEWAYS_COST * ABS (column - under);

        if (level >= 0 && distance_px < least_px)
          {
            least_px = distance_px;
            *spot = near;
          }
      }
  return isfinite (least_px);
}

gboolean
ls_frame_plot_seek (const LsFramePlot *self, LsFrameSpot *spot, int direction, guint skipped)
{
  const guint *columns = self->columns[spot->side];

  for (int column = (int) spot->column; column >= 0 && column < (int) self->n_columns;
       column += direction)
    if (columns[column] != LS_NO_FRAME && columns[column] != skipped)
      {
        spot->column = (guint) column;
        return TRUE;
      }
  return FALSE;
}
