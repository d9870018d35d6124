/* Shares a picture's height out among its parts. A part is measured by painting it where nothing
 * shows, so that the two can never disagree. */
#include <glib/gi18n.h>

#include "widgets/paint/painter.h"
#include "widgets/paint/picture/picture-private.h"

/* For each side. Below these heights, the timeline needs the room more. */
#define MIN_HEIGHT_FOR_CAPTIONS_PX 230
#define MIN_HEIGHT_FOR_LEGEND_PX 380
#define OPEN_PANE_PX 226
#define OPEN_LONE_PANE_PX 560
#define OPEN_GRAPH_PX 330
#define MAX_PANE_SHARE 0.4

typedef struct
{
  LsPicture *picture;
  const LsPictureOptions *options;
  LsSheet sheet;
  gboolean has_captions;
  gboolean has_legend;
  LsTimelines timelines; /* without a picture if there are none */
  GPtrArray *legend;
  const LsExhibit *exhibit;
  int pane_room_px;
  int footer_y_px;
} Composition;

typedef struct
{
  LsAnonymizer *anonymizer;
  GHashTable *known;
} Rewriter;

static const char *
rewrite (gpointer data, const char *text)
{
  Rewriter *self = data;
  char *result = g_hash_table_lookup (self->known, text);

  if (result == NULL)
    g_hash_table_insert (self->known, g_strdup (text),
                         result = ls_anonymizer_dup_text (self->anonymizer, text));
  return result;
}

static void
paint_heading (Composition *self)
{
  if (self->has_captions)
    ls_picture_paint_heading (self->picture, &self->sheet, !self->has_legend);
}

static void
paint_legend (Composition *self)
{
  if (self->legend != NULL)
    ls_legend_paint (self->legend, &self->sheet);
}

static void
paint_pane (Composition *self)
{
  const LsExhibitKind *kind =
      ls_exhibit_find_kind (ls_picture_is_pair (self->picture), self->options->pane);

  if (self->exhibit != NULL)
    ls_exhibit_paint (self->exhibit, self->exhibit->title ? self->exhibit->title : _ (kind->title),
                      &self->sheet, self->pane_room_px);
}

static void
paint_footer (Composition *self)
{
  if (self->has_captions)
    ls_picture_paint_footer (self->picture, &self->sheet);
}

static int
measure (Composition *self, void (*paint) (Composition *))
{
  self->sheet.y_px = 0;
  paint (self);
  return self->sheet.y_px;
}

static void
lay_out_timelines (Composition *self, int room_px, GCancellable *cancellable)
{
  if (!self->options->has_timeline)
    return;
  ls_timelines_lay_out (&self->timelines, self->picture, &self->sheet, self->options, room_px);
  self->legend = self->has_legend ? ls_legend_new (&self->timelines, cancellable) : NULL;
}

static int
measure_timelines (Composition *self)
{
  return self->timelines.picture
             ? ls_timelines_get_height (&self->timelines) + measure (self, paint_legend)
             : 0;
}

static int
share_open_height (Composition *self, GCancellable *cancellable)
{
  gboolean is_graph =
      self->exhibit != NULL && (self->exhibit->outline == NULL || self->exhibit->overlay != NULL);

  self->pane_room_px =
      !self->options->has_timeline ? OPEN_LONE_PANE_PX : (is_graph ? OPEN_GRAPH_PX : OPEN_PANE_PX);
  lay_out_timelines (self, 0, cancellable);
  return measure_timelines (self) + measure (self, paint_pane);
}

/* The pane gets what the lanes leave, and the lanes then what the pane does. */
static void
share_fixed_height (Composition *self, int room_px, GCancellable *cancellable)
{
  int legend_px = self->has_legend ? LS_LEGEND_USUAL_HEIGHT_PX : 0;

  self->pane_room_px = (int) (room_px * MAX_PANE_SHARE);
  lay_out_timelines (self, MAX (room_px - measure (self, paint_pane) - legend_px, 1), cancellable);
  self->pane_room_px = MAX (room_px - measure_timelines (self), self->pane_room_px);
  if (self->timelines.picture != NULL)
    ls_timelines_set_height (&self->timelines,
                             room_px - measure (self, paint_pane) - measure (self, paint_legend));
}

/* Returns the picture's height. */
static int
lay_out (Composition *self, GCancellable *cancellable)
{
  const LsPictureOptions *options = self->options;
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 1, 1);
  int height_px = options->height_px;
  int heading_px;
  int footer_px;

  self->sheet.painting.cr = cairo_create (nowhere);
  self->has_captions = height_px == 0
                       || height_px >= MIN_HEIGHT_FOR_CAPTIONS_PX
                                           + ((int) self->picture->n_sides - 1) * LS_LANES_TOP_PX;
  self->has_legend =
      height_px == 0 || height_px >= MIN_HEIGHT_FOR_LEGEND_PX * (int) self->picture->n_sides;
  heading_px = measure (self, paint_heading);
  footer_px = measure (self, paint_footer);
  if (height_px == 0)
    height_px = heading_px + share_open_height (self, cancellable) + footer_px;
  else
    share_fixed_height (self, height_px - heading_px - footer_px, cancellable);
  self->footer_y_px = height_px - footer_px;
  cairo_destroy (self->sheet.painting.cr);
  cairo_surface_destroy (nowhere);
  return height_px;
}

static void
paint (Composition *self, int height_px)
{
  LsSheet *sheet = &self->sheet;

  sheet->y_px = 0;
  ls_painting_fill (&sheet->painting, sheet->painting.theme->background, 0, 0, sheet->width_px,
                    height_px);
  paint_heading (self);
  if (self->timelines.picture != NULL)
    ls_timelines_paint (&self->timelines, sheet);
  paint_legend (self);
  paint_pane (self);
  sheet->y_px = self->footer_y_px;
  paint_footer (self);
  /* An edge, for a page of the same colour. */
  ls_painting_set_color (&sheet->painting, sheet->painting.theme->border, 1);
  cairo_set_line_width (sheet->painting.cr, 1);
  cairo_rectangle (sheet->painting.cr, 0.5, 0.5, sheet->width_px - 1, height_px - 1);
  cairo_stroke (sheet->painting.cr);
}

void
ls_picture_compose (LsPicture *self, const LsPictureOptions *options, LsAnonymizer *anonymizer,
                    LsCanvasFunc create, gpointer data, GCancellable *cancellable)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  Rewriter rewriter = { anonymizer, known };
  LsPainting painting = { .theme = ls_theme_get (options->is_dark),
                          .scale = options->scale,
                          .lettering = ls_lettering_new (LS_DEFAULT_FONT_FAMILY) };
  Composition composition = { self,
                              options,
                              { painting, options->width_px, .rewrite = anonymizer ? rewrite : NULL,
                                .rewrite_data = &rewriter } };
  int height_px;

  ls_lettering_set_rewriter (painting.lettering, composition.sheet.rewrite, &rewriter);
  composition.exhibit =
      options->pane ? ls_picture_ensure_exhibit (self, options->pane, cancellable) : NULL;
  height_px = lay_out (&composition, cancellable);
  composition.sheet.painting.cr = create (height_px, data);
  if (!g_cancellable_is_cancelled (cancellable))
    paint (&composition, height_px);
  ls_timelines_clear (&composition.timelines);
  g_clear_pointer (&composition.legend, g_ptr_array_unref);
  ls_lettering_free (painting.lettering);
}
