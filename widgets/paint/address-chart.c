#include "widgets/paint/address-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/compare/frame-overlay.h"
#include "model/analysis/memory/address-tables.h"
#include "model/base/units.h"

#define LEGEND_PX 160
#define LEGEND_ROW_PX 18
#define MIN_WIDTH_WITH_LEGEND_PX 340
#define SWATCH_PX 10
#define GAP_PX 6
#define MIN_LEVEL_GAP_PX 20
#define MIN_TICK_GAP_PX 70
#define CEILING_PX 2
#define MIN_STEP_BYTES 1024

/* A ceiling this many times as high as the stack would flatten it, and is left out. */
#define MAX_CEILING_RATIO 4

/* Neighbours differ in lightness too. What is untouched is grey, as it holds nothing. */
static const LsColor light_colors[LS_N_REGION_KINDS] = { 0x1c71d8, 0xf5a623, 0x26885a, 0x8ecdf5,
                                                         0x9141ac, 0xf08fb0, 0x63452c, 0xc8c7c4 };
static const LsColor dark_colors[LS_N_REGION_KINDS] = { 0x3584e4, 0xf5b84a, 0x2b9464, 0x9fd4f7,
                                                        0xa65bc2, 0xf3a3bf, 0x98734f, 0x64626b };
#define LIGHT_CEILING_COLOR 0xc01c28
#define DARK_CEILING_COLOR 0xff7b63

typedef struct
{
  const LsSpaceHistory *space;
  LsChart chart; /* without the legend */
  int n_columns;
  const LsAddressMap **columns; /* NULL where there is none */
  guint64 top_bytes;
} Plot;

static int
find_plot_width (int width_px)
{
  return width_px >= MIN_WIDTH_WITH_LEGEND_PX ? width_px - LEGEND_PX : width_px;
}

static gint64
find_time (const LsSpaceHistory *space, int n_columns, int column)
{
  return space->range.start_ns
         + (gint64) ((double) ls_range_length (space->range) * column / n_columns);
}

static double
find_x (const Plot *self, gint64 time_ns)
{
  return (double) (time_ns - self->space->range.start_ns) * self->n_columns
         / (double) ls_range_length (self->space->range);
}

const LsAddressMap *
ls_address_chart_find_map (const LsSpaceHistory *space, int width_px, double x_px)
{
  int n_columns = ls_chart_find_inner_width (find_plot_width (width_px));
  int column = (int) floor (x_px - LS_CHART_LEFT_PX);
  const LsAddressMap *fullest = NULL;
  gint64 start_ns, end_ns;

  if (column < 0 || column >= n_columns)
    return NULL;
  start_ns = find_time (space, n_columns, column);
  end_ns = MAX (find_time (space, n_columns, column + 1), start_ns + 1) + (column + 1 == n_columns);
  for (guint i = ls_space_history_find_map (space, start_ns);
       i < space->maps->len && ls_space_history_get_map (space, i)->span.start_ns < end_ns; i++)
    if (fullest == NULL || ls_space_history_get_map (space, i)->size_bytes > fullest->size_bytes)
      fullest = ls_space_history_get_map (space, i);
  return fullest;
}

static guint64
find_top (const LsSpaceHistory *space)
{
  guint64 top_bytes = 1;
  guint64 ceiling_bytes = space->fullest->use.ceiling_bytes;

  for (guint i = 0; i < space->maps->len; i++)
    top_bytes = MAX (top_bytes, ls_space_history_get_map (space, i)->size_bytes);
  return ceiling_bytes / MAX_CEILING_RATIO <= top_bytes ? MAX (top_bytes, ceiling_bytes)
                                                        : top_bytes;
}

static double
find_y (const Plot *self, guint64 size_bytes)
{
  return ls_chart_find_y (self->chart.height_px, (double) size_bytes / (double) self->top_bytes);
}

static void
set_kind_color (const LsChart *chart, LsRegionKind kind)
{
  ls_chart_set_color (chart, (chart->theme->is_dark ? dark_colors : light_colors)[kind], 1);
}

static void
paint_axes (const Plot *self)
{
  gint64 length_ns = ls_range_length (self->space->range);
  gint64 step_ns = ls_find_round_step ((double) length_ns * MIN_TICK_GAP_PX / self->n_columns);
  guint64 step_bytes = MIN_STEP_BYTES;
  double free_px = 0;

  while (step_bytes < self->top_bytes
         && (double) step_bytes / (double) self->top_bytes
                    * ls_chart_find_inner_height (self->chart.height_px)
                < MIN_LEVEL_GAP_PX)
    step_bytes *= 2;
  for (guint64 size_bytes = 0; size_bytes <= self->top_bytes; size_bytes += step_bytes)
    {
      g_autofree char *label = ls_format_bytes ((gint64) size_bytes);

      ls_chart_paint_level (&self->chart, (double) size_bytes / (double) self->top_bytes, label);
    }
  for (gint64 tick =
           (self->space->range.start_ns - 1) / step_ns + (self->space->range.start_ns > 0);
       tick <= self->space->range.end_ns / step_ns; tick++)
    {
      g_autofree char *label = ls_format_time (tick * step_ns, self->space->range.end_ns);

      ls_chart_paint_tick (&self->chart, find_x (self, tick * step_ns), label, &free_px);
    }
}

static void
paint_stack (const Plot *self, const LsAddressMap *map, int first_column, int n_columns)
{
  cairo_t *cr = self->chart.cr;
  double base_px = find_y (self, 0);
  double pixel_bytes =
      (double) self->top_bytes / ls_chart_find_inner_height (self->chart.height_px);
  guint64 sum_bytes = 0;

  for (LsRegionKind kind = 0; kind < LS_N_REGION_KINDS; kind++)
    {
      sum_bytes += map->use.kind_bytes[kind];

      /* Rounding would make so thin a layer come and go. */
      if ((double) map->use.kind_bytes[kind] < pixel_bytes / 2)
        continue;
      set_kind_color (&self->chart, kind);
      cairo_rectangle (cr, LS_CHART_LEFT_PX + first_column, base_px, n_columns,
                       find_y (self, sum_bytes) - base_px);
      cairo_fill (cr);
      base_px = find_y (self, sum_bytes);
    }
  if (map->use.ceiling_bytes == 0 || map->use.ceiling_bytes > self->top_bytes)
    return;
  ls_chart_set_color (&self->chart,
                      self->chart.theme->is_dark ? DARK_CEILING_COLOR : LIGHT_CEILING_COLOR, 1);
  cairo_rectangle (cr, LS_CHART_LEFT_PX + first_column, find_y (self, map->use.ceiling_bytes),
                   n_columns, -CEILING_PX);
  cairo_fill (cr);
}

static void
paint_stacks (const Plot *self)
{
  for (int first = 0, end = 1; first < self->n_columns; first = end++)
    {
      while (end < self->n_columns && self->columns[end] == self->columns[first])
        end++;
      if (self->columns[first] != NULL)
        paint_stack (self, self->columns[first], first, end - first);
    }
}

static double
write_right (const LsChart *chart, LsTextStyle style, const char *text, double right_px,
             double y_px)
{
  double text_px = ceil (ls_lettering_measure (chart->lettering, style, text, right_px));

  ls_lettering_draw (chart->lettering, chart->cr, style, text, right_px - text_px, y_px,
                     text_px + 1);
  return right_px - text_px - GAP_PX;
}

static void
paint_heading (const Plot *self, const LsAddressUse *use)
{
  const LsChart *chart = &self->chart;
  g_autofree char *size = ls_format_bytes ((gint64) use->ceiling_bytes);
  g_autofree char *ceiling = g_strdup_printf (
      use->ceiling_bytes > self->top_bytes ? _ ("Ceiling %s, far above") : _ ("Ceiling %s"), size);
  double right_px = chart->width_px - LS_CHART_RIGHT_PX;

  ls_chart_set_color (chart, chart->theme->is_dark ? DARK_CEILING_COLOR : LIGHT_CEILING_COLOR, 1);
  if (use->ceiling_bytes > 0)
    right_px = write_right (chart, LS_TEXT_REGULAR, ceiling, right_px, LS_CHART_HEADING_Y_PX);
  ls_chart_set_color (chart, chart->theme->text, 1);
  ls_lettering_draw (chart->lettering, chart->cr, LS_TEXT_BOLD, self->space->title, GAP_PX + 2,
                     LS_CHART_HEADING_Y_PX, right_px - GAP_PX - 2);
}

static void
write_legend_row (const LsChart *chart, LsTextStyle style, const char *title, guint64 size_bytes,
                  double x_px, double y_px)
{
  g_autofree char *size = ls_format_bytes ((gint64) size_bytes);

  ls_chart_set_color (chart, chart->theme->text, 1);
  ls_lettering_draw (chart->lettering, chart->cr, style, title, x_px, y_px,
                     write_right (chart, style, size, chart->width_px - GAP_PX, y_px) - x_px);
}

/* In the order of the stack, without the kinds that the process never has. */
static void
paint_legend (const LsSpaceHistory *space, const LsAddressMap *map, const LsChart *chart)
{
  g_autofree char *time = ls_format_duration (map->span.start_ns);
  g_autofree char *heading = g_strdup_printf (_ ("At %s"), time);
  double x_px = chart->width_px - LEGEND_PX;
  double row_px = floor (fmin (LEGEND_ROW_PX, (chart->height_px - LS_CHART_HEADING_Y_PX - GAP_PX)
                                                  / (double) LS_N_REGION_KINDS));
  double y_px = LS_CHART_HEADING_Y_PX;

  write_legend_row (chart, LS_TEXT_BOLD, heading, map->size_bytes, x_px, y_px);
  for (LsRegionKind kind = LS_N_REGION_KINDS; kind-- > 0;)
    {
      gboolean is_present = FALSE;

      for (guint i = 0; i < space->maps->len && !is_present; i++)
        is_present = ls_space_history_get_map (space, i)->use.kind_bytes[kind] > 0;
      if (!is_present)
        continue;
      y_px += row_px;
      set_kind_color (chart, kind);
      cairo_rectangle (chart->cr, x_px, y_px - SWATCH_PX / 2.0, SWATCH_PX, SWATCH_PX);
      cairo_fill (chart->cr);
      write_legend_row (chart, LS_TEXT_REGULAR, ls_region_kind_get_title (kind),
                        map->use.kind_bytes[kind], x_px + SWATCH_PX + GAP_PX, y_px);
    }
}

void
ls_address_chart_paint (const LsSpaceHistory *space, const LsAddressMap *marked,
                        const LsChart *chart)
{
  int n_columns = ls_chart_find_inner_width (find_plot_width (chart->width_px));
  g_autofree const LsAddressMap **columns = g_new (const LsAddressMap *, n_columns);
  Plot self = { space, *chart, n_columns, columns, find_top (space) };

  self.chart.width_px = find_plot_width (chart->width_px);
  for (int i = 0; i < n_columns; i++)
    columns[i] = ls_address_chart_find_map (space, chart->width_px, LS_CHART_LEFT_PX + i);
  ls_chart_set_color (chart, chart->theme->background, 1);
  cairo_paint (chart->cr);
  paint_heading (&self, &marked->use);
  paint_axes (&self);
  paint_stacks (&self);

  ls_chart_set_color (chart, chart->theme->text, 1);
  cairo_rectangle (
      chart->cr,
      LS_CHART_LEFT_PX + fmin (floor (find_x (&self, marked->span.start_ns)), n_columns - 1),
      LS_CHART_TOP_PX - GAP_PX, 1, ls_chart_find_inner_height (chart->height_px) + GAP_PX);
  cairo_fill (chart->cr);
  if (self.chart.width_px < chart->width_px)
    paint_legend (space, marked, chart);
}
