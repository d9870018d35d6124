#include "app/record-window/live-plot.h"

#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/paint/lettering.h"
#include "widgets/paint/painting.h"

#define MIN_WIDTH_PX 130
#define HEIGHT_PX 92
#define HEADING_PX 24
#define MARGIN_PX 8
#define GAP_PX 8
#define SCALE_Y_PX (HEADING_PX + 7)
#define HEADROOM 1.3
#define FAINT 0.35
/* One long stall would flatten all other frames, so it is cut off at this many usual ones. */
#define MAX_FRAME_SCALE 4
#define NS_PER_SECOND G_GINT64_CONSTANT (1000000000)
/* A slow program ends no frame in some readings. */
#define FRESH_NS (2 * NS_PER_SECOND)

struct _LsLivePlot
{
  GtkWidget parent_instance;
  LsLiveFigure figure;
  GArray *readings;
  LsLettering *lettering;
};

G_DEFINE_FINAL_TYPE (LsLivePlot, ls_live_plot, GTK_TYPE_WIDGET)

typedef struct
{
  cairo_t *cr;
  const LsTheme *theme;
  double width_px;
  double height_px;
  gint64 end_ns;
  double top; /* the value at the upper edge */
} Canvas;

static const LsLiveReading *
get_reading (LsLivePlot *self, guint index)
{
  return &g_array_index (self->readings, LsLiveReading, index);
}

static gboolean
shows_frames (LsLivePlot *self)
{
  return self->figure == LS_LIVE_MEAN_FRAME_NS;
}

static const char *
get_title (LsLivePlot *self)
{
  switch (self->figure)
    {
    case LS_LIVE_CPU_PER_MILLE:
      return _ ("CPU");
    case LS_LIVE_GPU_PER_MILLE:
      return _ ("GPU");
    case LS_LIVE_RESIDENT_BYTES:
      return _ ("Memory");
    default:
      return _ ("Frame Time");
    }
}

static char *
dup_latest_words (LsLivePlot *self)
{
  const LsLiveReading *last = get_reading (self, self->readings->len - 1);

  for (const LsLiveReading *reading = last; reading > get_reading (self, 0); reading--)
    if (reading->figures[self->figure] != LS_LIVE_UNMEASURED
        && last->figures[LS_LIVE_TIME_NS] - reading->figures[LS_LIVE_TIME_NS] < FRESH_NS)
      return ls_live_reading_dup_words (reading, self->figure);
  return ls_live_reading_dup_words (last, self->figure);
}

static int
compare_values (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* Of the readings that have @figure; 0 if none has. */
static gint64
find_quantile (LsLivePlot *self, LsLiveFigure figure, double share)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (gint64));

  for (guint i = 0; i < self->readings->len; i++)
    if (get_reading (self, i)->figures[figure] != LS_LIVE_UNMEASURED)
      g_array_append_val (values, get_reading (self, i)->figures[figure]);
  g_array_sort (values, compare_values);
  return values->len > 0 ? g_array_index (values, gint64, (guint) (share * (values->len - 1))) : 0;
}

/* The value that the line across the plot stands for. */
static gint64
find_scale (LsLivePlot *self)
{
  static const double usual = 0.8;
  gint64 most = find_quantile (self, self->figure, 1);

  if (shows_frames (self))
    return (gint64) MIN ((double) find_quantile (self, LS_LIVE_WORST_FRAME_NS, 1),
                         MAX_FRAME_SCALE * (double) find_quantile (self, self->figure, usual));
  /* Whole cores, where a little over one is still one. */
  if (self->figure != LS_LIVE_RESIDENT_BYTES && most > 0)
    return MAX ((gint64) ((double) most / LS_PER_MILLE + usual), 1) * LS_PER_MILLE;
  return most;
}

static void
set_color (const Canvas *canvas, LsColor color, double opacity)
{
  ls_painting_set_color (&(LsPainting){ .cr = canvas->cr }, color, opacity);
}

static double
place_time (const Canvas *canvas, gint64 time_ns)
{
  double age = (double) (canvas->end_ns - time_ns) / (LS_LIVE_KEPT_SECONDS * NS_PER_SECOND);

  return round (canvas->width_px * (1 - age));
}

static double
place_value (const Canvas *canvas, gint64 value)
{
  return round (canvas->height_px
                - (canvas->height_px - HEADING_PX) * MIN ((double) value / canvas->top, 1));
}

static void
paint_bar (const Canvas *canvas, LsRange span, gint64 value)
{
  double left_px = place_time (canvas, span.start_ns);
  double top_px = place_value (canvas, value);

  cairo_rectangle (canvas->cr, left_px, top_px, place_time (canvas, span.end_ns) - left_px,
                   canvas->height_px - top_px);
  cairo_fill (canvas->cr);
}

static LsColor
choose_color (LsLivePlot *self, const LsTheme *theme, const LsLiveReading *reading)
{
  if (shows_frames (self))
    return ls_theme_get_bound_color (theme, ls_live_reading_get_bound (reading));
  if (self->figure == LS_LIVE_RESIDENT_BYTES)
    return theme->counter;
  return self->figure == LS_LIVE_CPU_PER_MILLE ? theme->cpu : theme->gpu;
}

static void
paint_bars (LsLivePlot *self, const Canvas *canvas)
{
  for (guint i = 1; i < self->readings->len; i++)
    {
      const LsLiveReading *reading = get_reading (self, i);
      gint64 value = reading->figures[self->figure];
      LsRange span = { get_reading (self, i - 1)->figures[LS_LIVE_TIME_NS],
                       reading->figures[LS_LIVE_TIME_NS] };
      LsColor color = choose_color (self, canvas->theme, reading);

      if (value == LS_LIVE_UNMEASURED)
        continue;
      if (shows_frames (self))
        {
          /* A long frame reaches back over the readings in which none ended. */
          for (guint j = i - 1;
               j > 0 && get_reading (self, j)->figures[self->figure] == LS_LIVE_UNMEASURED
               && span.end_ns - span.start_ns < value;
               j--)
            span.start_ns = get_reading (self, j - 1)->figures[LS_LIVE_TIME_NS];
          set_color (canvas, color, FAINT);
          paint_bar (canvas, span, reading->figures[LS_LIVE_WORST_FRAME_NS]);
        }
      set_color (canvas, color, 1);
      paint_bar (canvas, span, value);
    }
}

static double
write_text (LsLivePlot *self, const Canvas *canvas, LsTextStyle style, const char *text,
            double x_px)
{
  return x_px + GAP_PX
         + ls_lettering_draw (self->lettering, canvas->cr, style, text, x_px,
                              style == LS_TEXT_SMALL ? SCALE_Y_PX : HEADING_PX / 2.0 + 1,
                              canvas->width_px - x_px - MARGIN_PX);
}

static void
paint_scale (LsLivePlot *self, const Canvas *canvas, gint64 scale)
{
  LsLiveFigure figure = shows_frames (self) ? LS_LIVE_WORST_FRAME_NS : self->figure;
  LsLiveReading reading = { 0 };
  g_autofree char *words = NULL;

  reading.figures[figure] = scale;
  words = ls_live_reading_dup_words (&reading, figure);
  set_color (canvas, canvas->theme->border, 1);
  cairo_rectangle (canvas->cr, 0, place_value (canvas, scale) - 1, canvas->width_px, 1);
  cairo_fill (canvas->cr);
  set_color (canvas, canvas->theme->muted_text, 1);
  write_text (self, canvas, LS_TEXT_SMALL, words, MARGIN_PX);
}

static void
paint_verdict (LsLivePlot *self, const Canvas *canvas)
{
  static const double dot_px = 5;
  const LsLiveReading *last = get_reading (self, self->readings->len - 1);
  const char *title = ls_live_reading_get_verdict_title (last);
  double x_px = canvas->width_px - MARGIN_PX - 1
                - ls_lettering_measure (self->lettering, LS_TEXT_BOLD, title, canvas->width_px);

  set_color (canvas, canvas->theme->text, 1);
  write_text (self, canvas, LS_TEXT_BOLD, title, x_px);
  set_color (canvas, choose_color (self, canvas->theme, last), 1);
  cairo_arc (canvas->cr, x_px - 2 * dot_px, HEADING_PX / 2.0 + 1, dot_px, 0, 2 * G_PI);
  cairo_fill (canvas->cr);
}

static void
paint_readings (LsLivePlot *self, Canvas *canvas, double x_px)
{
  g_autofree char *words = dup_latest_words (self);
  gint64 scale = find_scale (self);

  set_color (canvas, canvas->theme->text, 1);
  write_text (self, canvas, LS_TEXT_BOLD, words, x_px);
  if (shows_frames (self))
    paint_verdict (self, canvas);
  if (scale == 0)
    return;
  canvas->end_ns = get_reading (self, self->readings->len - 1)->figures[LS_LIVE_TIME_NS];
  canvas->top = HEADROOM * (double) scale;
  paint_bars (self, canvas);
  paint_scale (self, canvas, scale);
}

static void
ls_live_plot_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsLivePlot *self = LS_LIVE_PLOT (widget);
  Canvas canvas = { NULL,
                    ls_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ())),
                    gtk_widget_get_width (widget), gtk_widget_get_height (widget) };
  double x_px;

  if (self->lettering == NULL)
    self->lettering = ls_lettering_new (pango_font_description_get_family (
        pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  canvas.cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) canvas.width_px, (float) canvas.height_px));
  set_color (&canvas, canvas.theme->background, 1);
  cairo_paint (canvas.cr);
  set_color (&canvas, canvas.theme->muted_text, 1);
  x_px = write_text (self, &canvas, LS_TEXT_REGULAR, get_title (self), MARGIN_PX);
  if (self->readings != NULL && self->readings->len > 0)
    paint_readings (self, &canvas, x_px);
  cairo_destroy (canvas.cr);
}

void
ls_live_plot_set_readings (LsLivePlot *self, GArray *readings)
{
  g_autofree char *words = NULL;
  g_autofree char *description = NULL;

  g_array_ref (readings);
  g_clear_pointer (&self->readings, g_array_unref);
  self->readings = readings;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (readings->len == 0)
    return;
  words = dup_latest_words (self);
  description =
      g_strjoin ("; ", words,
                 shows_frames (self)
                     ? ls_live_reading_get_verdict_title (get_reading (self, readings->len - 1))
                     : NULL,
                 NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

static const char *
get_explanation (LsLivePlot *self)
{
  switch (self->figure)
    {
    case LS_LIVE_CPU_PER_MILLE:
      /* xgettext:no-c-format */
      return _ ("The CPU time of the program and all that it started. 100 % is one core.");
    case LS_LIVE_GPU_PER_MILLE:
      return _ ("The share of the time in which the GPU works for the program");
    case LS_LIVE_RESIDENT_BYTES:
      return _ ("The resident memory of the program and all that it started");
    default:
      return _ ("The mean frame time of the last 30 seconds, in the colour of its verdict. The "
                "slowest frames are paler.");
    }
}

GtkWidget *
ls_live_plot_new (LsLiveFigure figure)
{
  LsLivePlot *self =
      g_object_new (LS_TYPE_LIVE_PLOT, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE, NULL);

  self->figure = figure;
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH_PX, HEIGHT_PX);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), get_explanation (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  get_title (self), -1);
  return GTK_WIDGET (self);
}

static void
ls_live_plot_finalize (GObject *object)
{
  LsLivePlot *self = LS_LIVE_PLOT (object);

  g_clear_pointer (&self->readings, g_array_unref);
  g_clear_pointer (&self->lettering, ls_lettering_free);
  G_OBJECT_CLASS (ls_live_plot_parent_class)->finalize (object);
}

static void
ls_live_plot_class_init (LsLivePlotClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_live_plot_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = ls_live_plot_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "liveplot");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
ls_live_plot_init (LsLivePlot *self)
{
}
