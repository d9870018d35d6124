/* Paints a counter as a filled step plot. A column's line spans every value taken in it. */
#include <math.h>

#include "widgets/paint/emphasis.h"
#include "widgets/paint/lane-pairs.h"

#define AREA_TINT 50
#define LOWEST_SHARE 0.15

/* The device rows, from the top of the plot, that the line covers in one column. */
typedef struct
{
  int top;
  int bottom;
} Stroke;

typedef struct
{
  double minimum;
  double maximum;
} Scale;

/* Plots that are lined up share one, or a doubled value would look the same. */
static Scale
choose_scale (const LsLayout *layout, const LsLane *lane)
{
  const LsLane *match = ls_layout_get_match (layout, lane);

  return match
             ? (Scale){ fmin (lane->minimum, match->minimum), fmax (lane->maximum, match->maximum) }
             : (Scale){ lane->minimum, lane->maximum };
}

static int
to_row (Scale scale, double value, int n_rows)
{
  /* Halved first, as the difference of two large values may overflow. */
  double reach = scale.maximum / 2 - scale.minimum / 2;
  double share = reach > 0 ? (value / 2 - scale.minimum / 2) / reach : value != 0 ? 0.5 : 0;
  /* Only zero lies on the floor, so that the lowest value is not taken for nothing. */
  double floor_share = scale.minimum != 0 ? LOWEST_SHARE : 0;

  return (int) lround ((1 - floor_share) * (1 - fmin (fmax (share, 0), 1)) * n_rows);
}

void
ls_paint_counter (const LsPainting *self, const LsRow *row, LsBand band)
{
  guint width = self->cells.width_px;
  int height = band.height_px * self->scale;
  Scale scale = choose_scale (self->scene->layout, row->lane);
  g_autofree LsLevel *levels = ls_row_gather_levels (row, &self->device_viewport, self->fetcher);
  g_autofree Stroke *strokes = g_new (Stroke, width);
  g_autofree LsColor *inks = g_new (LsColor, width);
  g_auto (LsEmphasis) emphasis = ls_emphasis_make (self, row);

  for (guint x = 0; x < width; x++)
    {
      inks[x] = ls_emphasis_apply (&emphasis, x, self->theme->counter, FALSE);
      self->edge_line[x] = ls_color_blend (self->backdrop[x], inks[x], AREA_TINT);
      if (levels[x].low > levels[x].high)
        strokes[x] = (Stroke){ height, height };
      else
        strokes[x] = (Stroke){ to_row (scale, levels[x].high, height - self->scale),
                               to_row (scale, levels[x].low, height - self->scale) + self->scale };
    }
  for (int y = 0; y < height; y++)
    {
      for (guint x = 0; x < width; x++)
        {
          LsColor inside = y < strokes[x].bottom ? inks[x] : self->edge_line[x];

          self->line[x] = y < strokes[x].top ? self->backdrop[x] : inside;
        }
      ls_painting_copy_line (self, self->line, band.y_px * self->scale + y,
                             band.y_px * self->scale + y + 1);
    }
  ls_emphasis_paint_marks (&emphasis, band.y_px * self->scale, band.y_px * self->scale + height);
  ls_painting_trace (self, band.y_px * self->scale, band.y_px * self->scale + height,
                     self->backdrop);
}
