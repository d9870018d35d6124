/* Paints the overview as a bar for each frame, or for the slowest of those that share a column.
 * Each verdict has a texture as well as a colour. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/profile/durations.h"
#include "model/base/units.h"
#include "widgets/paint/painting.h"

#define TOP_PX 3
#define BASE_PX (LS_OVERVIEW_HEIGHT_PX - 2)
#define MIN_GAPPED_PX 3
#define TILE_PX 4
/* In less, a name that is cut says nothing. */
#define MIN_LEGEND_TEXT_PX 30
#define SWATCH_PX 9
#define NO_FRAME G_MAXUINT
#define NS_PER_S 1e9
#define NS_PER_MS 1e6
/* The cap is the reference if more than one frame in so many keeps to it. */
#define MAX_FRAMES_PER_CAPPED 4
/* The scale ends at some multiple of the reference, or above most columns if that is higher. */
#define REFERENCE_HEADROOM 2.2
#define COLUMN_HEADROOM 1.25
#define COLUMN_PERCENTILE 90

/* Rows of four bits, the lowest first, that are set where the colour is full. */
static const guint16 tiles[LS_N_BOUNDS] = { [LS_BOUND_UNKNOWN] = 0x8421,
                                            [LS_BOUND_CPU] = 0xffff,
                                            [LS_BOUND_GPU] = 0x0fff,
                                            [LS_BOUND_WAIT] = 0xf5f5,
                                            [LS_BOUND_CAPPED] = 0xffff };
static const char *const legend_names[LS_N_BOUNDS] = { N_ ("Unknown"), N_ ("CPU"), N_ ("GPU"),
                                                       N_ ("Wait"), N_ ("Capped") };

static void
fill_with_tile (const LsPainting *self, LsBound bound)
{
  cairo_surface_t *tile = cairo_image_surface_create (CAIRO_FORMAT_RGB24, TILE_PX, TILE_PX);
  LsColor *pixels = (LsColor *) (gpointer) cairo_image_surface_get_data (tile);
  LsColor color = ls_theme_get_bound_color (self->theme, bound);

  for (guint i = 0; i < TILE_PX * TILE_PX; i++)
    pixels[i] = tiles[bound] >> i & 1
                    ? color
                    : ls_color_blend (self->theme->background, color, LS_OPAQUE / 3);
  cairo_surface_mark_dirty (tile);
  cairo_set_source_surface (self->cr, tile, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (self->cr), CAIRO_EXTEND_REPEAT);
  cairo_pattern_set_filter (cairo_get_source (self->cr), CAIRO_FILTER_NEAREST);
  cairo_fill (self->cr);
  cairo_surface_destroy (tile);
}

static double
find_reference (const LsFrameFigures *figures)
{
  return figures->times_ns[LS_BOUND_CAPPED] <= figures->total_ns / MAX_FRAMES_PER_CAPPED
             ? figures->stats.median_ms * NS_PER_MS
             : NS_PER_S / figures->cap_fps;
}

/* Fills in the frame of each column, and returns the time at the top of the scale. */
static double
choose_frames (const LsScene *scene, guint *indexes, int n_columns)
{
  g_auto (LsDurations) times = { 0 };
  double top_ns = REFERENCE_HEADROOM * find_reference (&scene->frames->figures);

  for (int x = 0; x < n_columns; x++)
    if (ls_scene_find_slowest_frame (scene, x, x + 1, &indexes[x]))
      ls_durations_add (&times,
                        MAX (ls_frames_get (scene->frames->frames, indexes[x])->frame_ns, 0));
    else
      indexes[x] = NO_FRAME;
  if (ls_durations_count (&times) > 0)
    top_ns = fmax (top_ns, COLUMN_HEADROOM
                               * (double) ls_durations_find_percentile (&times, COLUMN_PERCENTILE));
  return fmax (top_ns, 1);
}

static double
to_height (double time_ns, double top_ns)
{
  return CLAMP (round (time_ns / top_ns * (BASE_PX - TOP_PX)), 1, BASE_PX - TOP_PX);
}

/* A bar that the scale cuts off runs up to the edge. */
static void
trace_bars (const LsPainting *self, const guint *indexes, LsBound bound, double top_ns)
{
  int n_columns = (int) self->scene->viewport.width_px;

  for (int left = 0, right = 1; left < n_columns; left = right++)
    {
      const LsFrame *frame = indexes[left] != NO_FRAME
                                 ? ls_frames_get (self->scene->frames->frames, indexes[left])
                                 : NULL;
      double height_px;

      while (right < n_columns && indexes[right] == indexes[left])
        right++;
      if (frame == NULL || frame->bound != bound)
        continue;
      height_px = (double) frame->frame_ns > top_ns ? BASE_PX
                                                    : to_height ((double) frame->frame_ns, top_ns);
      cairo_rectangle (self->cr, self->scene->header_width_px + left, BASE_PX - height_px,
                       MAX (right - left - (right - left >= MIN_GAPPED_PX), 1 + frame->is_stutter),
                       height_px);
    }
}

static void
paint_reference (const LsPainting *self, double top_ns)
{
  const LsScene *scene = self->scene;
  double time_ns = find_reference (&scene->frames->figures);
  double y_px = BASE_PX - to_height (time_ns, top_ns);
  g_autofree char *label = ls_format_duration (llround (time_ns));
  double width_px =
      ceil (ls_lettering_measure (self->lettering, LS_TEXT_SMALL, label, scene->width_px));

  ls_painting_set_color (self, self->theme->text, 0.45);
  cairo_rectangle (self->cr, scene->header_width_px, y_px, scene->viewport.width_px, 1);
  cairo_fill (self->cr);
  ls_painting_set_color (self, self->theme->background, 0.8);
  cairo_rectangle (self->cr, scene->width_px - width_px - 6, y_px - 14, width_px + 4, 13);
  cairo_fill (self->cr);
  ls_painting_write_aside (self, self->theme->muted_text, label, scene->width_px - 4, y_px - 7,
                           width_px + 1);
}

/* Of the verdicts that occur, as many as fit. */
static void
paint_legend (const LsPainting *self, double y_px)
{
  double x_px = LS_TEXT_MARGIN_PX;

  for (guint i = 1; i <= LS_N_BOUNDS; i++)
    {
      LsBound bound = i % LS_N_BOUNDS;
      double room_px = self->scene->header_width_px - x_px - SWATCH_PX - 6;
      gboolean fits =
          ls_lettering_measure (self->lettering, LS_TEXT_SMALL, _ (legend_names[bound]), room_px)
          < room_px;

      if (self->scene->frames->figures.counts[bound] == 0
          || room_px < (fits || bound == LS_BOUND_UNKNOWN ? SWATCH_PX : MIN_LEGEND_TEXT_PX))
        continue;
      cairo_rectangle (self->cr, x_px, y_px - 5, SWATCH_PX, SWATCH_PX);
      fill_with_tile (self, bound);
      x_px += SWATCH_PX + 3;
      x_px += ceil (ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text,
                                       !fits && bound == LS_BOUND_UNKNOWN ? "?"
                                                                          : _ (legend_names[bound]),
                                       x_px, y_px, room_px))
              + 7;
    }
}

static char *
dup_figures (const LsFrameSet *set)
{
  const LsFrameStats *stats = &set->figures.stats;

  if (isnan (stats->average_fps))
    return g_strdup (_ ("not measured"));
  if (set->stream->is_on_demand)
    return g_strdup_printf (_ ("On demand · p99 %.1f ms"), stats->p99_ms);
  return g_strdup_printf (_ ("%.1f FPS · p99 %.1f ms"), stats->average_fps, stats->p99_ms);
}

void
ls_paint_frame_strip (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  int n_columns = (int) scene->viewport.width_px;
  g_autofree guint *indexes = g_new0 (guint, n_columns);
  g_autofree char *figures = dup_figures (scene->frames);
  double top_ns = choose_frames (scene, indexes, n_columns);

  for (LsBound bound = LS_N_BOUNDS; bound-- > 0;)
    {
      trace_bars (self, indexes, bound, top_ns);
      fill_with_tile (self, bound);
    }
  if (!isnan (scene->frames->figures.stats.median_ms))
    paint_reference (self, top_ns);
  ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text, figures, LS_TEXT_MARGIN_PX, 25,
                     scene->header_width_px - 2 * LS_TEXT_MARGIN_PX);
  paint_legend (self, 39);
}
