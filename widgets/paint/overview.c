/* Paints the strip that shows the whole capture: its frames or how busy GPU and CPU are, and where
 * the view is.
 */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"
#include "widgets/paint/emphasis.h"

#define PLOT_MARGIN_PX 3
#define MIN_WINDOW_PX 4
#define MARK_HEIGHT_PX 9
#define LEGEND_WIDTH_PX 44

/* The mean over the buckets that column @x touches. */
static double
sample (const LsActivitySeries *series, int x, int n_columns)
{
  int first = x * LS_ACTIVITY_BUCKETS / n_columns;
  int end = MAX ((x + 1) * LS_ACTIVITY_BUCKETS / n_columns, first + 1);
  double sum = 0;

  for (int bucket = first; bucket < end; bucket++)
    sum += series->busy[bucket];
  return sum / (end - first);
}

static int
find_column (const LsScene *scene, gint64 time_ns)
{
  LsViewport overview = ls_scene_get_overview (scene);

  return (int) lround (ls_viewport_to_x (&overview, time_ns));
}

static void
paint_series (const LsPainting *self, const LsActivitySeries *series, const char *title,
              LsColor color, LsBand band)
{
  const LsScene *scene = self->scene;
  int left_px = find_column (scene, 0);
  int n_columns = ls_range_length (scene->overview_extent) > 0
                      ? find_column (scene, scene->capture->duration_ns) - left_px
                      : (int) scene->viewport.width_px;
  int height_px = band.height_px - PLOT_MARGIN_PX;
  double right_px = scene->header_width_px - LS_TEXT_MARGIN_PX;
  double middle_px = band.y_px + PLOT_MARGIN_PX + height_px / 2.0;
  int run_start = 0;
  double run_px = 0;

  /* Whole pixels, in runs of one height, take Cairo's fast path. */
  for (int x = 0; x <= n_columns; x++)
    {
      double bar_px = x < n_columns
                          ? ceil (sample (series, x, n_columns) / MAX (series->peak, 1) * height_px)
                          : -1;

      if (bar_px == run_px)
        continue;
      cairo_rectangle (self->cr, scene->header_width_px + left_px + run_start,
                       band.y_px + band.height_px - run_px, x - run_start, run_px);
      run_start = x;
      run_px = bar_px;
    }
  ls_painting_set_color (self, ls_color_blend (self->theme->background, color, LS_OPAQUE * 3 / 4),
                         1);
  cairo_fill (self->cr);

  ls_painting_fill (self, color, right_px - 8, floor (middle_px) - 4, 8, 8);
  ls_painting_write_aside (self, self->theme->muted_text, title, right_px - 13, middle_px,
                           LEGEND_WIDTH_PX);
}

static void
paint_activity (const LsPainting *self)
{
  const LsActivity *activity = self->scene->activity;
  gboolean has_both = activity->gpu.is_measured && activity->cpu.is_measured;
  LsBand band = { 0, (LS_OVERVIEW_HEIGHT_PX - 2) / (has_both ? 2 : 1) };

  if (!activity->gpu.is_measured && !activity->cpu.is_measured)
    ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text,
                       _ ("Not measured: the capture has no CPU or GPU work"),
                       self->scene->header_width_px + LS_TEXT_MARGIN_PX,
                       LS_OVERVIEW_HEIGHT_PX / 2.0, self->scene->viewport.width_px);
  if (activity->gpu.is_measured)
    {
      paint_series (self, &activity->gpu, _ ("GPU"), self->theme->gpu, band);
      band.y_px += band.height_px;
    }
  if (activity->cpu.is_measured)
    paint_series (self, &activity->cpu, _ ("CPU"), self->theme->cpu, band);
}

static void
trace_range (const LsPainting *self, LsRange range, double y_px, double height_px)
{
  LsViewport overview = ls_scene_get_overview (self->scene);
  double width_px =
      MAX (floor (ls_viewport_to_x (&overview, overview.start_ns + ls_range_length (range))),
           MIN_WINDOW_PX);
  double x_px =
      MIN (floor (ls_viewport_to_x (&overview, range.start_ns)), overview.width_px - width_px);

  cairo_rectangle (self->cr, self->scene->header_width_px + x_px, y_px, width_px, height_px);
}

/* Veils what is out of view and frames the rest. */
static void
paint_window (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  LsRange range = ls_viewport_get_range (&scene->viewport);

  if (scene->viewport.start_ns <= 0
      && (double) scene->viewport.start_ns + scene->viewport.span_ns
             >= (double) scene->capture->duration_ns)
    return;
  /* In a pair, the view may reach beyond the capture. */
  range = (LsRange){ CLAMP (range.start_ns, 0, scene->capture->duration_ns),
                     CLAMP (range.end_ns, 0, scene->capture->duration_ns + 1) };
  cairo_save (self->cr);
  cairo_rectangle (self->cr, scene->header_width_px, 0, scene->viewport.width_px,
                   LS_OVERVIEW_HEIGHT_PX);
  trace_range (self, range, 0, LS_OVERVIEW_HEIGHT_PX);
  cairo_set_fill_rule (self->cr, CAIRO_FILL_RULE_EVEN_ODD);
  ls_painting_set_color (self, self->theme->background,
                         ls_scene_shows_frames (scene) ? 0.25 : 0.55);
  cairo_fill (self->cr);
  trace_range (self, range, 1, LS_OVERVIEW_HEIGHT_PX - 3);
  cairo_set_line_width (self->cr, 2);
  ls_painting_set_color (self, self->theme->text, 0.7);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

/* Ticks that hang from the top edge: a dark outline around yellow, at least three pixels wide. */
static void
paint_found (const LsPainting *self)
{
  guint n_columns = (guint) self->scene->viewport.width_px;
  LsColor outline = self->theme->is_dark ? self->theme->background : self->theme->text;

  for (int outline_px = 1; outline_px >= 0; outline_px--)
    {
      for (guint left = 0, right = 1; left < n_columns; left = right++)
        if (ls_matches_starts_in_part (self->scene->found, left, n_columns))
          {
            while (right < n_columns
                   && ls_matches_starts_in_part (self->scene->found, right, n_columns))
              right++;
            cairo_rectangle (self->cr, self->scene->header_width_px + (double) left - outline_px, 0,
                             right - left + 2 * outline_px, MARK_HEIGHT_PX + outline_px);
          }
      ls_painting_set_color (
          self,
          outline_px > 0 ? outline : ls_theme_get_found_color (self->theme, !self->theme->is_dark),
          1);
      cairo_fill (self->cr);
    }
}

/* The strip that is not shown is named beside the one that is, as a link. */
static void
paint_title (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  gboolean shows_frames = ls_scene_shows_frames (scene);
  g_autofree char *duration = ls_format_duration (scene->capture->duration_ns);
  double right_px =
      scene->header_width_px - LS_TEXT_MARGIN_PX - (shows_frames ? 0 : LEGEND_WIDTH_PX);
  const char *offer = shows_frames ? _ ("Show activity") : _ ("Show frames");
  double y_px = shows_frames ? 10 : 14;
  double x_px = 2 * LS_TEXT_MARGIN_PX
                + ls_painting_write (self, LS_TEXT_BOLD, self->theme->text,
                                     shows_frames ? _ ("Frames") : _ ("Activity"),
                                     LS_TEXT_MARGIN_PX, y_px, right_px - LS_TEXT_MARGIN_PX);

  if (ls_scene_has_frames (scene) && !scene->is_still
      && ls_lettering_measure (self->lettering, LS_TEXT_SMALL, offer, right_px - x_px)
             <= right_px - x_px)
    ls_painting_write (self, LS_TEXT_SMALL, self->theme->accent, offer, x_px, y_px + 1,
                       right_px - x_px);
  if (!shows_frames)
    ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text, duration, LS_TEXT_MARGIN_PX,
                       34, right_px - LS_TEXT_MARGIN_PX);
}

void
ls_paint_overview (const LsPainting *self)
{
  const LsScene *scene = self->scene;

  ls_painting_fill (self, self->theme->background, 0, 0, scene->width_px, LS_OVERVIEW_HEIGHT_PX);
  paint_title (self);
  if (ls_scene_shows_frames (scene))
    ls_paint_frame_strip (self);
  else
    paint_activity (self);
  paint_window (self);
  if (scene->found != NULL)
    paint_found (self);
  if (ls_range_length (scene->selection) > 0)
    {
      trace_range (self, scene->selection, 0, LS_OVERVIEW_HEIGHT_PX);
      ls_painting_set_color (self, self->theme->accent, 0.22);
      cairo_fill (self->cr);
    }
  ls_painting_fill (self, self->theme->border, 0, LS_OVERVIEW_HEIGHT_PX - 1, scene->width_px, 1);
}
