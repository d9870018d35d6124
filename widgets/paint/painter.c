#include "widgets/paint/painter.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/store/renderdoc-frames.h"
#include "widgets/paint/lane-pairs.h"
#include "widgets/paint/painting.h"
#include "widgets/paint/thumbnails.h"

#define SELECTION_TINT 26
#define OUTSIDE_TINT 64
#define VSYNC_TINT 110
#define MIN_VSYNC_SPACING_PX 24

struct _LsPainter
{
  LsLettering *lettering;
  const LsTheme *theme; /* that the colours are for */
  gboolean is_paired;   /* likewise */
  LsSliceColors *label_colors;
  GHashTable *thumbnails;
};

LsPainter *
ls_painter_new (const char *font_family)
{
  LsPainter *self = g_new0 (LsPainter, 1);

  self->lettering = ls_lettering_new (font_family);
  self->thumbnails = ls_thumbnail_cache_new ();
  return self;
}

void
ls_painter_free (LsPainter *self)
{
  ls_lettering_free (self->lettering);
  g_free (self->label_colors);
  g_hash_table_unref (self->thumbnails);
  g_free (self);
}

cairo_surface_t *
ls_scene_create_surface (const LsScene *scene, int scale)
{
  int width_px = scene->header_width_px + (int) scene->viewport.width_px;
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_RGB24, width_px * scale, scene->height_px * scale);

  cairo_surface_set_device_scale (surface, scale, scale);
  return surface;
}

static int
to_column (const LsPainting *self, gint64 time_ns)
{
  double x = ls_viewport_to_x (&self->device_viewport, time_ns);

  return (int) CLAMP (x, 0, self->cells.width_px);
}

static const LsRow *
find_vsyncs (const LsCapture *capture)
{
  const LsRow *longest = NULL;

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      if (row->role == LS_ROW_VSYNCS && (longest == NULL || row->n_events > longest->n_events))
        longest = row;
    }
  return longest;
}

/* Those of the busiest display, behind all lanes, unless they are too close to tell apart. */
static void
compose_vsyncs (LsPainting *self)
{
  const LsRow *row = find_vsyncs (self->scene->capture);
  guint n_lines = 0;

  if (row == NULL)
    return;
  ls_cells_gather (&self->cells, row, &self->device_viewport, INFINITY, self->fetcher);
  for (guint x = 0; x < self->cells.width_px; x++)
    n_lines += self->cells.cells[x].weight > 0;
  for (guint x = 0;
       x < self->cells.width_px && n_lines * MIN_VSYNC_SPACING_PX < self->scene->viewport.width_px;
       x++)
    if (self->cells.cells[x].weight > 0)
      self->backdrop[x] = ls_color_blend (self->backdrop[x], self->theme->accent, VSYNC_TINT);
}

/* In a pair, the view may reach beyond the capture, where nothing was measured. */
static void
compose_outside (LsPainting *self)
{
  int start = to_column (self, 0);
  int end = to_column (self, self->scene->capture->duration_ns) + 1;

  if (!ls_layout_is_paired (self->scene->layout))
    return;
  for (int x = 0; x < (int) self->cells.width_px; x++)
    if (x < start || x >= end)
      self->backdrop[x] =
          ls_color_blend (self->theme->group_background, self->theme->border, OUTSIDE_TINT);
}

static void
compose_backdrop (LsPainting *self)
{
  LsRange selection = self->scene->selection;
  LsColor *tinted = self->backdrops[TRUE];
  int width = (int) self->cells.width_px;

  for (int x = 0; x < width; x++)
    self->backdrop[x] = self->theme->background;
  for (gint64 time_ns = self->ticks.first_ns; time_ns < self->ticks.end_ns;
       time_ns += self->ticks.step_ns)
    for (int x = to_column (self, time_ns);
         x < MIN (to_column (self, time_ns) + self->scale, width); x++)
      self->backdrop[x] = self->theme->grid;
  ls_compose_frame_edges (self);
  compose_vsyncs (self);
  compose_outside (self);
  memcpy (tinted, self->backdrop, (gsize) width * sizeof *tinted);
  for (int x = to_column (self, selection.start_ns); x < to_column (self, selection.end_ns); x++)
    tinted[x] = ls_color_blend (tinted[x], self->theme->accent, SELECTION_TINT);
}

/* Behind the rows of an item, and behind those painted next. */
static void
paint_backdrop (LsPainting *self, const LsLayoutItem *item)
{
  int y_px = ls_scene_to_y (self->scene, item->y_px);

  self->backdrop =
      self->backdrops[item->lane != NULL && ls_scene_selects_lane (self->scene, item->lane)];
  ls_painting_copy_line (self, self->backdrop, MAX (y_px, 0) * self->scale,
                         MIN (y_px + item->height_px, self->bottom_px) * self->scale);
  ls_painting_trace (self, MAX (y_px, 0) * self->scale,
                     MIN (y_px + item->height_px, self->bottom_px) * self->scale, NULL);
}

static void
paint_lane (LsPainting *self, const LsLayoutItem *item, const LsLayoutItem *next)
{
  const LsScene *scene = self->scene;
  guint first_row = ls_layout_item_find_index (item, ls_scene_to_layout_y (scene, self->top_px));
  guint index = first_row;
  /* A thread and its API calls read as one. */
  gboolean runs_on =
      next != NULL && next->follows_thread && next->y_px == item->y_px + item->height_px;

  for (; index < item->n_rows; index++)
    {
      const LsRow *row = ls_layout_item_get_row (item, index);
      LsBand band = ls_layout_item_get_band (item, index);

      band.y_px = ls_scene_to_y (scene, band.y_px);
      if (band.y_px >= scene->height_px)
        break;
      if (row->role == LS_ROW_VALUES)
        ls_paint_counter (self, row, band);
      else
        ls_paint_slices (self, row, band);
      if (ls_lane_has_renderdoc_frames (item->lane))
        ls_paint_thumbnails (self, row, band);
    }
  ls_paint_lane_header (self, item, first_row, index);
  if (!runs_on)
    ls_painting_fill (
        self, self->theme->border, 0,
        MIN (ls_scene_to_y (scene, item->y_px + item->height_px - 1), scene->height_px),
        scene->width_px, 1);
}

static void
paint_part (LsPainting *self, int top_px, int bottom_px)
{
  const LsScene *scene = self->scene;
  const LsLayoutItem *item = ls_layout_find (scene->layout, ls_scene_to_layout_y (scene, top_px));
  const LsLayoutItem *current = ls_layout_look_up (scene->layout, scene->current);
  int end_px = (int) ls_scene_to_layout_y (scene, top_px) + bottom_px - top_px;

  self->top_px = top_px;
  self->bottom_px = bottom_px;
  cairo_save (self->cr);
  cairo_rectangle (self->cr, 0, top_px, scene->width_px, bottom_px - top_px);
  cairo_clip (self->cr);
  ls_painting_fill (self, self->theme->background, 0, 0, scene->header_width_px, scene->height_px);
  ls_painting_fill (self, self->theme->border, scene->header_width_px - 1, 0, 1, scene->height_px);
  ls_painting_copy_line (self, self->backdrops[scene->selected_lanes == NULL], 0, G_MAXINT);
  ls_painting_trace (self, 0, G_MAXINT, NULL);
  ls_paint_gaps (self, (int) ls_scene_to_layout_y (scene, top_px), end_px);
  while (item != NULL && item->y_px < end_px)
    {
      const LsLayoutItem *next = ls_layout_get_next (scene->layout, item);

      if (scene->selected_lanes != NULL)
        paint_backdrop (self, item);
      if (item->lane != NULL)
        paint_lane (self, item, next);
      else if (item->kind == LS_ITEM_HEADING)
        ls_paint_heading (self, item);
      else
        ls_paint_idle_threads (self, item);
      if (item == current)
        ls_paint_current_item (self, item);
      item = next;
    }
  cairo_restore (self->cr);
}

static void
paint_lanes (LsPainting *self)
{
  const LsScene *scene = self->scene;
  int divide_px = MIN (ls_scene_get_scrolling_top (scene), scene->height_px);

  compose_backdrop (self);
  self->backdrop = self->backdrops[TRUE];
  paint_part (self, divide_px, scene->height_px);
  if (divide_px > LS_LANES_TOP_PX)
    {
      paint_part (self, LS_LANES_TOP_PX, divide_px);
      ls_painting_fill (self, self->theme->muted_text, 0, divide_px - 1, scene->width_px, 1);
    }
  if (ls_layout_get_height (scene->layout) == 0 && scene->capture->lanes->len > 0)
    ls_painting_write (
        self, LS_TEXT_REGULAR, self->theme->muted_text,
        _ ("Every lane is hidden or has no match. Show the hidden lanes, or change the filter."),
        scene->header_width_px + LS_TEXT_MARGIN_PX, LS_LANES_TOP_PX + LS_ROW_HEIGHT_PX,
        scene->viewport.width_px);

  cairo_save (self->cr);
  cairo_rectangle (self->cr, 0, LS_LANES_TOP_PX, scene->width_px,
                   scene->height_px - LS_LANES_TOP_PX);
  cairo_clip (self->cr);
  ls_paint_highlights (self);
  cairo_restore (self->cr);
}

static LsSliceColors *
get_label_colors (LsPainter *self, const LsScene *scene)
{
  if (self->theme != scene->theme || self->is_paired != ls_layout_is_paired (scene->layout))
    {
      g_free (self->label_colors);
      self->label_colors = g_new0 (LsSliceColors, scene->capture->labels->len);
      self->theme = scene->theme;
      self->is_paired = ls_layout_is_paired (scene->layout);
    }
  return self->label_colors;
}

static void
paint (LsPainter *self, const LsScene *scene, cairo_surface_t *surface, cairo_t *cr,
       LsFetcher *fetcher)
{
  int scale = cairo_image_surface_get_height (surface) / MAX (scene->height_px, 1);
  gsize width = (gsize) scene->viewport.width_px * (gsize) scale;
  g_autofree LsColor *lines = g_new (LsColor, 4 * width);
  LsPainting painting = {
    .scene = scene,
    .theme = scene->theme,
    .cr = cr,
    .surface = surface,
    .is_traced = cairo_get_target (cr) != surface,
    .scale = scale,
    .lettering = self->lettering,
    .label_colors = get_label_colors (self, scene),
    .thumbnails = self->thumbnails,
    .fetcher = fetcher,
    .ticks = ls_ticks_for_viewport (&scene->viewport),
    .device_viewport = scene->viewport,
    .backdrop = lines,
    .backdrops = { lines, lines + 3 * width },
    .line = lines + width,
    .edge_line = lines + 2 * width,
  };

  if (width == 0)
    return;
  painting.device_viewport.width_px = (double) width;
  ls_cells_init (&painting.cells, (guint) width);
  /* Cairo draws to an image at once and keeps no copy, so pixels may be written in between. */
  cairo_surface_flush (surface);

  paint_lanes (&painting);
  ls_paint_overview (&painting);
  ls_paint_ruler (&painting);
  ls_paint_notes (&painting);
  ls_paint_drag_cues (&painting);

  cairo_surface_mark_dirty (surface);
  ls_cells_clear (&painting.cells);
}

void
ls_painter_paint (LsPainter *self, const LsScene *scene, cairo_surface_t *surface,
                  LsFetcher *fetcher)
{
  cairo_t *cr = cairo_create (surface);

  paint (self, scene, surface, cr, fetcher);
  cairo_destroy (cr);
}

void
ls_painter_trace (LsPainter *self, const LsScene *scene, cairo_surface_t *scratch, cairo_t *cr)
{
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, scene->width_px, scene->height_px);
  cairo_clip (cr);
  paint (self, scene, scratch, cr, NULL);
  cairo_restore (cr);
}

LsLettering *
ls_painter_get_lettering (LsPainter *self)
{
  return self->lettering;
}
